// https://dom.spec.whatwg.org/#interface-document and https://html.spec.whatwg.org/#the-document-object
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/frame_interfaces.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/dom_implementation.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/web/events/create_event.h"
#include "renderer_process/web/frame_client.h"
#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

// A string in its place is ignored.
bool FromV8(CallSite& site, Value value, dom::ElementCreationOptions& out) {
  return !value->IsObject() || Dictionary(site, value).Read("is", out.is).Ok();
}

namespace {

using dom::Document;
using dom::DomImplementation;
using html::HtmlDocument;

Document& NewXmlDocument(web::ScriptRealm& realm) {
  return realm.GetDocument().NewDocument({.is_html = false, .content_type = "application/xml", .is_plain = true});
}

// A null name is the empty one, but an undefined one is "undefined".
DomResult<Document*> CreateXmlDocument(DomImplementation& implementation, const Nullable<Atom>& namespace_uri,
                                       Value name, std::optional<dom::DocumentType*> doctype) {
  CallSite site(v8::Isolate::GetCurrent());
  Atom qualified_name;
  if (!name->IsNull() && !FromV8(site, name, qualified_name)) return nullptr;
  return implementation.CreateDocument(namespace_uri, qualified_name, doctype);
}

Document& ParseHtmlUnsafe(DomString markup) { return html::ParseDocument(markup, {}, /*allows_shadow_roots=*/true); }

html::DomParser& NewDomParser(web::ScriptRealm& realm) { return *Make<html::DomParser>(realm.GetDocument()); }

DomResult<dom::Event*> CreateLegacyEvent(Document&, DomStringView name) { return web::CreateEvent(name); }

// Null unless the document is in a frame.
const web::FrameController* ControllerOf(Document& document) {
  auto* window = document.Host() ? static_cast<web::Window*>(document.Host()->GetWindow()) : nullptr;
  return window && !window->IsDetached() ? window->Client()->Controller() : nullptr;
}
bool HasFocus(Document& document) {
  return ControllerOf(document) ? ControllerOf(document)->HasFocus() : document.Host() != nullptr;
}
bool IsHidden(Document& document) {
  return ControllerOf(document) ? ControllerOf(document)->IsHidden() : !document.Host();
}
std::string_view VisibilityState(Document& document) { return IsHidden(document) ? "hidden" : "visible"; }

template <KnownName kAttribute>
DomString GetBodyColor(Document& document) {
  return document.Body() ? document.Body()->AttributeValue(kAttribute) : DomString();
}

template <KnownName kAttribute>
void SetBodyColor(Document& document, DomString color) {
  if (document.Body()) document.Body()->SetAttributeValue(kAttribute, std::move(color));
}

// clang-format off
constexpr Interface kDocumentInterfaces[] = {
    {"Document", "Node", kClass<Document>, {
        Constructor<NewXmlDocument>(),
        Static<ParseHtmlUnsafe>("parseHTMLUnsafe"),
        Readonly<&Document::Implementation>("implementation"),
        Readonly<&Document::UrlString>("URL"),
        Readonly<&Document::UrlString>("documentURI"),
        Readonly<&Document::CompatMode>("compatMode"),
        Readonly<&Document::CharacterSet>("characterSet"),
        Readonly<&Document::CharacterSet>("charset"),
        Readonly<&Document::CharacterSet>("inputEncoding"),
        Readonly<&Document::ContentType>("contentType"),
        Readonly<&Document::Doctype>("doctype"),
        Readonly<&Document::DocumentElement>("documentElement"),
        Method<&Document::GetElementById>("getElementById"),
        Method<&Document::CreateElement>("createElement"),
        Method<&Document::CreateElementNs>("createElementNS"),
        Method<&Document::CreateDocumentFragment>("createDocumentFragment"),
        Method<&Document::CreateTextNode>("createTextNode"),
        Method<&Document::CreateCdataSection>("createCDATASection"),
        Method<&Document::CreateComment>("createComment"),
        Method<&Document::CreateProcessingInstruction>("createProcessingInstruction"),
        Method<&Document::CreateAttribute>("createAttribute"),
        Method<&Document::CreateAttributeNs>("createAttributeNS"),
        Method<&Document::ImportNode>("importNode"),
        Method<&Document::AdoptNode>("adoptNode"),
        Method<CreateLegacyEvent>("createEvent"),
        Readonly<&HtmlDocument::Referrer>("referrer"),
        Attribute<&HtmlDocument::Cookie, &HtmlDocument::SetCookie>("cookie"),
        Readonly<&HtmlDocument::ReadyState>("readyState"),
        Attribute<&HtmlDocument::Title, &HtmlDocument::SetTitle>("title"),
        Attribute<&Document::Body, &HtmlDocument::SetBody>("body"),
        Attribute<&HtmlDocument::Dir, &HtmlDocument::SetDir>("dir"),
        Attribute<GetBodyColor<"text"_name>, SetBodyColor<"text"_name>>("fgColor", kNullIsEmpty),
        Attribute<GetBodyColor<"bgcolor"_name>, SetBodyColor<"bgcolor"_name>>("bgColor", kNullIsEmpty),
        Attribute<GetBodyColor<"link"_name>, SetBodyColor<"link"_name>>("linkColor", kNullIsEmpty),
        Readonly<&HtmlDocument::Head>("head"),
        Readonly<&HtmlDocument::Images>("images"),
        Readonly<&HtmlDocument::Embeds>("embeds"),
        Readonly<&HtmlDocument::Embeds>("plugins"),
        Readonly<&HtmlDocument::Links>("links"),
        Readonly<&HtmlDocument::Anchors>("anchors"),
        Readonly<&HtmlDocument::Forms>("forms"),
        Readonly<&HtmlDocument::Scripts>("scripts"),
        Method<&HtmlDocument::GetElementsByName>("getElementsByName"),
        Readonly<&HtmlDocument::CurrentScript>("currentScript"),
        Readonly<&HtmlDocument::ActiveElement>("activeElement"),
        Special(AddDocumentFrameMembers),
        Method<HasFocus>("hasFocus"),
        Readonly<IsHidden>("hidden"),
        Readonly<VisibilityState>("visibilityState"),
        EventHandler("onreadystatechange"),
        EventHandler("onvisibilitychange"),
        Special(AddParentNode),
        Special(AddElementQueries),
        Special(AddDocumentView),
        Special(AddDocumentFonts),
        Special(AddDocumentCssomView),
        Special(AddDocumentAnimations),
        Special(AddStyleSheets),

        Special(AddDocumentEditing),
Special(AddDocumentRanges),
Special(AddXPathEvaluator),
        Special(AddGlobalEventHandlers),
    }},
    // A departure: `document.foo` yields to members. Letting it hide them would slow every use of `document`.
    {"HTMLDocument", "Document", kParentClass, {NamedGetter<&HtmlDocument::NamedItem>()}},
    {"XMLDocument", "Document", kParentClass, {}},
    {"DOMImplementation", kNoParent, kClass<DomImplementation>, {
        Method<&DomImplementation::CreateDocumentType>("createDocumentType"),
        Method<CreateXmlDocument>("createDocument"),
        Method<&DomImplementation::CreateHtmlDocument>("createHTMLDocument"),
        Method<&DomImplementation::HasFeature>("hasFeature"),
    }},
    {"DOMParser", kNoParent, kClass<html::DomParser>, {
        Constructor<NewDomParser>(),
        Method<&html::DomParser::ParseFromString>("parseFromString"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable DocumentInterfaces() { return kDocumentInterfaces; }

}  // namespace bulkhead::bindings
