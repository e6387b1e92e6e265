// HTMLElement, its SVG and MathML counterparts, and the elements of metadata and text.
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/html/custom/element_internals.h"
#include "renderer_process/html/elements/html_anchor_element.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/elements/html_style_element.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/elements/string_map.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/inner_text.h"

namespace bulkhead::bindings {
namespace {

using html::HtmlAnchorElement;
using html::HtmlElement;
using html::MarkupElement;

void ReplaceChildrenWithText(dom::Node& node, DomString text) { node.SetTextContent(std::move(text)); }

bool SupportsScriptType(std::string_view type) { return type == "classic" || type == "module" || type == "importmap"; }

// It is resolved against the document's own URL, not against itself.
std::string BaseHref(dom::Element& base) {
  const std::string href = base.AttributeValue("href"_name).ToUtf8();
  const std::optional<Url> url = Url::Parse(href, &base.NodeDocument().GetUrl());
  return url ? url->Href() : href;
}

template <auto kGetter, auto kSetter>
constexpr MemberSpec LinkPart(const char* name) {
  return Attribute<&HtmlAnchorElement::UrlPart<kGetter>, &HtmlAnchorElement::SetUrlPart<kSetter>>(name);
}

constexpr MemberSpec AsStringifier(MemberSpec member) {
  member.flags = kStringifier;
  return member;
}

dom::Element* OwnerSvgElement(dom::Element& element) {
  dom::Element* owner = element.ParentElement();
  while (html::IsSvg(owner) && owner->LocalName() != "svg"_name) owner = owner->ParentElement();
  return html::IsSvg(owner) ? owner : nullptr;
}

// clang-format off
// https://html.spec.whatwg.org/#htmlorsvgelement
constexpr MemberSpec kHtmlOrSvgElement[] = {
    Readonly<&MarkupElement::Dataset>("dataset"),
    Attribute<&MarkupElement::TabIndex, &MarkupElement::SetTabIndex>("tabIndex"),
    Special(AddFocus),
    Method<&MarkupElement::Blur>("blur"),
    Reflect("nonce"),
    ReflectBool("autofocus"),
    Special(AddInlineStyle),
    Special(AddGlobalEventHandlers),
};

// What <a> and <area> share. https://html.spec.whatwg.org/#htmlhyperlinkelementutils
constexpr MemberSpec kHyperlink[] = {
    AsStringifier(ReflectUrl("href")),
    Readonly<&HtmlAnchorElement::OriginText>("origin"),
    Attribute<&HtmlAnchorElement::Protocol, &HtmlAnchorElement::SetUrlPart<&Url::SetProtocol>>("protocol"),
    LinkPart<&Url::Username, &Url::SetUsername>("username"),
    LinkPart<&Url::Password, &Url::SetPassword>("password"),
    LinkPart<&Url::Host, &Url::SetHost>("host"),
    LinkPart<&Url::Hostname, &Url::SetHostname>("hostname"),
    LinkPart<&Url::Port, &Url::SetPort>("port"),
    LinkPart<&Url::Pathname, &Url::SetPathname>("pathname"),
    LinkPart<&Url::Search, &Url::SetSearch>("search"),
    LinkPart<&Url::Hash, &Url::SetHash>("hash"),
    ReflectTokens("relList", "rel"),
    Reflect("target"),
    Reflect("download"),
    Reflect("ping"),
    Reflect("rel"),
    Reflect("coords"),
    Reflect("shape"),
    ReflectReferrerPolicy(),
};

constexpr Interface kHtmlElementInterfaces[] = {
    {"HTMLElement", "Element", kClass<HtmlElement>, {
        Reflect("title"),
        Reflect("lang"),
        Reflect("accessKey"),
        ReflectBool("hidden"),
        ReflectEnum("inputMode", "inputmode", "||none|text|tel|url|email|numeric|decimal|search"),
        ReflectEnum("enterKeyHint", "enterkeyhint", "||enter|done|go|next|previous|search|send"),
        ReflectEnum("dir", "dir", "||ltr|rtl|auto"),
        Attribute<html::InnerText, html::SetInnerText>("innerText"),
        Attribute<html::InnerText, html::SetOuterText>("outerText"),
        Attribute<&HtmlElement::ContentEditable, &HtmlElement::SetContentEditable>("contentEditable"),
        Readonly<&HtmlElement::IsContentEditable>("isContentEditable"),
        Attribute<&HtmlElement::Draggable, &HtmlElement::SetDraggable>("draggable"),
        Method<&HtmlElement::Click>("click"),
        Method<html::HtmlCustomElement::AttachInternals>("attachInternals"),
        Attribute<&HtmlElement::Translate, &HtmlElement::SetTranslate>("translate"),
        Attribute<&HtmlElement::Spellcheck, &HtmlElement::SetSpellcheck>("spellcheck"),
        Special(AddPopover),
        Includes(kHtmlOrSvgElement),
        Special(AddHtmlElementCssomView),
    }},
    {"SVGElement", "Element", kParentClass, {Includes(kHtmlOrSvgElement), Readonly<OwnerSvgElement>("ownerSVGElement")}},
    {"MathMLElement", "Element", kParentClass, {Includes(kHtmlOrSvgElement)}},
    {"DOMStringMap", kNoParent, kClass<html::StringMap>, {
        NamedProperties<&html::StringMap::Get, &html::StringMap::Names, &html::StringMap::Set,
                        &html::StringMap::Delete>(),
    }},
    {"HTMLUnknownElement", "HTMLElement", kParentClass, {}},
    {"HTMLHtmlElement", "HTMLElement", kParentClass, {Reflect("version")}},
    {"HTMLHeadElement", "HTMLElement", kParentClass, {}},
    {"HTMLTitleElement", "HTMLElement", kParentClass, {
        Attribute<&dom::Node::ChildText, ReplaceChildrenWithText>("text"),
    }},
    {"HTMLBaseElement", "HTMLElement", kParentClass, {WithGetter<BaseHref>(Reflect("href")), Reflect("target")}},
    {"HTMLLinkElement", "HTMLElement", kParentClass, {
        ReflectUrl("href"),
        Reflect("rel"),
        ReflectEnum("as", "as", "||fetch|font|image|script|style|track"),
        Reflect("media"),
        Reflect("hreflang"),
        Reflect("type"),
        Reflect("charset"),
        Reflect("rev"),
        Reflect("target"),
        Reflect("integrity"),
        ReflectReferrerPolicy(),
        ReflectBool("disabled"),
        ReflectCrossOrigin(),
        ReflectTokens("relList", "rel"),
        Special(AddOwnedSheet),
    }},
    {"HTMLMetaElement", "HTMLElement", kParentClass, {
        Reflect("name"),
        Reflect("httpEquiv", "http-equiv"),
        Reflect("content"),
        Reflect("media"),
        Reflect("scheme"),
    }},
    {"HTMLStyleElement", "HTMLElement", kParentClass, {
        Attribute<&html::HtmlStyleElement::Disabled, &html::HtmlStyleElement::SetDisabled>("disabled"),
        Special(AddOwnedSheet),
        Reflect("media"),
        Reflect("type"),
    }},
    {"HTMLScriptElement", "HTMLElement", kParentClass, {
        ReflectUrl("src"),
        Reflect("type"),
        Reflect("charset"),
        Reflect("event"),
        Reflect("htmlFor", "for"),
        Reflect("integrity"),
        ReflectReferrerPolicy(),
        ReflectBool("defer"),
        ReflectBool("noModule"),
        Static<SupportsScriptType>("supports"),
        ReflectCrossOrigin(),
        Attribute<&html::HtmlScriptElement::Async, &html::HtmlScriptElement::SetAsync>("async"),
        Attribute<&dom::Node::ChildText, ReplaceChildrenWithText>("text"),
    }},
    {"HTMLTemplateElement", "HTMLElement", kParentClass, {
        Readonly<&html::HtmlTemplateElement::Content>("content"),
        ReflectEnum("shadowRootMode", "shadowrootmode", "||open|closed"),
        ReflectBool("shadowRootDelegatesFocus"),
        ReflectBool("shadowRootClonable"),
        ReflectBool("shadowRootSerializable"),
    }},
    {"HTMLBodyElement", "HTMLElement", kParentClass, {
        Reflect("text", nullptr, kNullIsEmpty),
        Reflect("link", nullptr, kNullIsEmpty),
        Reflect("vLink", nullptr, kNullIsEmpty),
        Reflect("aLink", nullptr, kNullIsEmpty),
        Reflect("bgColor", nullptr, kNullIsEmpty),
        Reflect("background"),
        Special(AddBodyEventHandlers),
    }},
    {"HTMLFrameSetElement", "HTMLElement", kParentClass, {
        Reflect("cols"),
        Reflect("rows"),
        Special(AddBodyEventHandlers),
    }},
    {"HTMLAnchorElement", "HTMLElement", kParentClass, {
        Includes(kHyperlink),
        Attribute<&dom::Node::DescendantText, ReplaceChildrenWithText>("text"),
        Reflect("name"),
        Reflect("hreflang"),
        Reflect("type"),
        Reflect("charset"),
        Reflect("rev"),
    }},
    {"HTMLAreaElement", "HTMLElement", kParentClass, {
        Includes(kHyperlink),
        Reflect("alt"),
        ReflectBool("noHref"),
    }},
    {"HTMLHeadingElement", "HTMLElement", kParentClass, {Reflect("align")}},
    {"HTMLParagraphElement", "HTMLElement", kParentClass, {Reflect("align")}},
    {"HTMLDivElement", "HTMLElement", kParentClass, {Reflect("align")}},
    {"HTMLSpanElement", "HTMLElement", kParentClass, {}},
    {"HTMLBRElement", "HTMLElement", kParentClass, {Reflect("clear")}},
    {"HTMLHRElement", "HTMLElement", kParentClass, {
        Reflect("align"),
        Reflect("color"),
        Reflect("size"),
        Reflect("width"),
        ReflectBool("noShade"),
    }},
    {"HTMLPreElement", "HTMLElement", kParentClass, {ReflectInt("width", "width", 0)}},
    {"HTMLQuoteElement", "HTMLElement", kParentClass, {ReflectUrl("cite")}},
    {"HTMLModElement", "HTMLElement", kParentClass, {ReflectUrl("cite"), Reflect("dateTime")}},
    {"HTMLOListElement", "HTMLElement", kParentClass, {
        ReflectInt("start", "start", 1),
        ReflectBool("reversed"),
        Reflect("type"),
        ReflectBool("compact"),
    }},
    {"HTMLUListElement", "HTMLElement", kParentClass, {Reflect("type"), ReflectBool("compact")}},
    {"HTMLLIElement", "HTMLElement", kParentClass, {ReflectInt("value", "value", 0), Reflect("type")}},
    {"HTMLDListElement", "HTMLElement", kParentClass, {ReflectBool("compact")}},
    {"HTMLMenuElement", "HTMLElement", kParentClass, {ReflectBool("compact")}},
    {"HTMLDirectoryElement", "HTMLElement", kParentClass, {ReflectBool("compact")}},
    {"HTMLDataElement", "HTMLElement", kParentClass, {Reflect("value")}},
    {"HTMLTimeElement", "HTMLElement", kParentClass, {Reflect("dateTime")}},
    {"HTMLFontElement", "HTMLElement", kParentClass, {
        Reflect("color", nullptr, kNullIsEmpty),
        Reflect("face"),
        Reflect("size"),
    }},
    {"HTMLDetailsElement", "HTMLElement", kParentClass, {Reflect("name"), ReflectBool("open")}},
    
    
    {"HTMLMarqueeElement", "HTMLElement", kParentClass, {
        Reflect("behavior"),
        Reflect("bgColor", nullptr, kNullIsEmpty),
        Reflect("direction"),
        Reflect("width"),
        Reflect("height"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable HtmlElementInterfaces() { return kHtmlElementInterfaces; }

}  // namespace bulkhead::bindings
