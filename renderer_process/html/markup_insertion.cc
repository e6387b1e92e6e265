#include "renderer_process/html/markup_insertion.h"

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/parent_node.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/html/xml/xml_parser.h"

namespace bulkhead::html {
namespace {

std::unexpected<DomError> NoParentElement() {
  return Fail(DomError::kNoModificationAllowed, "The element's parent is missing or is a document.");
}

DomResult<dom::DocumentFragment*> ParseInside(dom::Node& parent, DomStringView markup) {
  dom::Element* context = dom::As<dom::Element>(&parent);
  return ParseMarkup(context ? *context : parent.NodeDocument().NewElement("body"_name), markup);
}

dom::Element& ContextOf(dom::Node& node) {
  return static_cast<dom::Element&>(node.IsShadowRoot() ? *dom::ParentOrHost(node) : node);
}

void ReplaceContent(dom::Node& node, dom::DocumentFragment* fragment) {
  const auto* holder = dom::As<HtmlTemplateElement>(&node);
  dom::TreeMutation::ReplaceAll(fragment, holder ? holder->Content() : node);
}

}  // namespace

DomResult<dom::DocumentFragment*> ParseMarkup(dom::Element& context, DomStringView markup) {
  if (!context.NodeDocument().IsHtmlDocument()) return ParseXmlFragment(context, markup);
  return &ParseFragment(context, markup);
}

DomResult<void> SetInnerHtml(dom::Node& node, const Nullable<DomString>& markup) {
  const DomStringView text = markup ? markup->View() : DomStringView();
  // Emptying an element is common, and needs no parser. Only <html> gets children from nothing.
  const bool empties = text.empty() && !ContextOf(node).IsHtml("html"_name);
  return (empties ? nullptr : ParseMarkup(ContextOf(node), text)).transform([&](dom::DocumentFragment* fragment) {
    ReplaceContent(node, fragment);
  });
}

void SetHtmlUnsafe(dom::Node& node, DomString markup) {
  ReplaceContent(node, &ParseFragment(ContextOf(node), markup, /*allows_shadow_roots=*/true));
}

DomResult<void> SetOuterHtml(dom::Element& element, const Nullable<DomString>& markup) {
  if (!element.Parent()) return {};
  if (element.Parent()->IsDocument()) return NoParentElement();
  return ParseInside(*element.Parent(), markup.value_or(DomString())).transform([&](dom::DocumentFragment* fragment) {
    dom::TreeMutation::Replace(element, *fragment);
  });
}

DomResult<void> InsertAdjacentHtml(dom::Element& element, DomString where, DomString markup) {
  return dom::ParseAdjacentPosition(element, where).and_then([&](dom::AdjacentPosition position) -> DomResult<void> {
    if (!position.parent || position.parent->IsDocument()) return NoParentElement();
    dom::Node& context =
        dom::IsHtml(position.parent, "html"_name) ? static_cast<dom::Node&>(element.NodeDocument()) : *position.parent;
    return ParseInside(context, markup).transform([&](dom::DocumentFragment* fragment) {
      dom::TreeMutation::Insert(*fragment, *position.parent, position.before);
    });
  });
}

DomParser::DomParser(dom::Document& document) : document_(&document) {}

void DomParser::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
}

DomResult<dom::Document*> DomParser::ParseFromString(DomString markup, DomString type) {
  if (type == "text/html") return &ParseDocument(markup, {.url = document_->GetUrl()});
  if (type == "text/xml" || type == "application/xml" || type == "application/xhtml+xml" || type == "image/svg+xml") {
    // https://html.spec.whatwg.org/#dom-domparser-parsefromstring
    dom::Document& document =
        document_->NewDocument({.is_html = false, .content_type = type.ToUtf8(), .url = document_->GetUrl()});
    const std::expected<void, std::string> parsed = ParseXml(markup.ToUtf8(), document, "UTF-8");
    if (parsed) return &document;
    while (document.FirstChild()) std::ignore = document.RemoveChild(*document.FirstChild());
    dom::Element& error = document.NewElement(
        {Atom::FromUtf8("http://www.mozilla.org/newlayout/xml/parsererror.xml"), {}, "parsererror"_name});
    dom::TreeMutation::Insert(document.CreateTextNode(DomString::FromUtf8(parsed.error())), error, nullptr);
    dom::TreeMutation::Insert(error, document, nullptr);
    return &document;
  }
  return Fail(DomError::kTypeError, "'" + type.ToUtf8() + "' is not a type that DOMParser knows.");
}

}  // namespace bulkhead::html
