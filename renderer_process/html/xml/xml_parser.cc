#include "renderer_process/html/xml/xml_parser.h"

#include <unordered_set>
#include <utility>

#include "base/trace_event.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/html_script_element.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/xml/xml_serializer.h"
#include "renderer_process/html/xml/xml_style_sheets.h"
#include "renderer_process/html/xml/xml_tree_builder.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {
namespace {

// In slices, so that few tokens wait at any time.
std::expected<void, std::string> BuildXml(XmlReader& reader, std::string_view bytes, dom::Node& root) {
  constexpr size_t kSlice = 16 * 1024;
  XmlTreeBuilder& builder = *Make<XmlTreeBuilder>(root);
  for (size_t at = 0; at <= bytes.size(); at += kSlice) {
    reader.Feed(bytes.substr(at, kSlice), /*at_end=*/at + kSlice > bytes.size());
    while (std::optional<XmlToken> token = reader.Next()) {
      if (token->type == XmlToken::Type::kError) return std::unexpected(token->text.ToUtf8());
      builder.Process(*token);
    }
  }
  return {};
}

// A start tag that declares every prefix which `context` knows.
std::string ContextStartTag(const dom::Element& context) {
  std::string tag = "<context";
  std::unordered_set<Atom> declared = {"xml"_name, "xmlns"_name};
  const auto declare = [&](const Atom& prefix, DomStringView uri) {
    if (!declared.insert(prefix).second || uri.empty()) return;
    tag.append(prefix.empty() ? " xmlns" : " xmlns:").append(prefix.ToUtf8());
    tag.append("=\"").append(EscapeXmlAttribute(uri).ToUtf8()).append("\"");
  };
  for (const dom::Element* element = &context; element; element = element->ParentElement()) {
    if (element->NamespaceUri()) declare(element->Prefix().value_or(Atom()), element->NamespaceUri()->View());
    for (const dom::Attribute& attribute : element->Attributes()) {
      if (dom::ClassifyNamespace(attribute.namespace_uri) == dom::Namespace::kXmlns)
        declare(attribute.Prefix().empty() ? Atom() : attribute.LocalName(), attribute.value);
    }
  }
  return tag + '>';
}

}  // namespace

std::expected<void, std::string> ParseXml(std::string_view bytes, dom::Document& document, const char* encoding) {
  XmlReader reader(encoding);
  return BuildXml(reader, bytes, document);
}

DomResult<dom::DocumentFragment*> ParseXmlFragment(dom::Element& context, DomStringView markup) {
  dom::Document& owner = context.NodeDocument();
  dom::DocumentFragment& fragment =
      (context.IsHtml("template"_name) ? owner.TemplateDocument() : owner).CreateDocumentFragment();
  XmlReader reader;
  reader.Feed(ContextStartTag(context), /*at_end=*/false);
  if (const std::optional<XmlToken> start = reader.Next(); !start || start->type == XmlToken::Type::kError)
    return Fail(DomError::kSyntax, "The namespaces of the markup's context cannot be written in XML.");
  const std::expected<void, std::string> built = BuildXml(reader, markup.ToUtf8() + "</context>", fragment);
  if (!built)
    return Fail(DomError::kSyntax,
                "The markup is not well-formed XML:" + built.error().substr(built.error().find(':') + 1));
  return &fragment;
}

XmlParser::XmlParser(HtmlDocument& document) : document_(&document), builder_(Make<XmlTreeBuilder>(document)) {
  FollowXmlStyleSheets(document);
}

void XmlParser::Trace(Visitor* visitor) const {
  DocumentParser::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(builder_);
}

void XmlParser::Append(DomStringView text) {
  if (stopped_) return;
  reader_.Feed(text.ToUtf8(), /*at_end=*/false);
  Resume();
}

void XmlParser::Finish() {
  if (stopped_ || std::exchange(input_ended_, true)) return;
  reader_.Feed({}, /*at_end=*/true);
  Resume();
}

void XmlParser::Abort() {
  stopped_ = true;
  blocking_script_ = nullptr;
}

void XmlParser::Resume() {
  if (stopped_ || std::exchange(running_, true)) return;
  const trace::Scope traced("loading", "parse XML");
  while (!stopped_ && Step()) {
  }
  running_ = false;
  if (stopped_ || IsBlocked() || !input_ended_) return;
  Abort();
  // An SVG's title has no steps of its own.
  document_->TitleElementChanged();
  document_->DidFinishParsing();
}

bool XmlParser::Step() {
  if (IsBlocked()) {
    if (!blocking_script_->IsReady() || document_->HasStyleSheetBlockingScripts()) return false;
    blocking_script_.Release()->Execute();
    return true;
  }
  std::optional<XmlToken> token = reader_.Next();
  if (!token) return false;
  if (token->type == XmlToken::Type::kError) ShowError(token->text);
  if (token->name.local_name == "script"_name) script_position_ = token->position;
  if (dom::Element* script = builder_->Process(*token); script && document_->ScriptingEnabled()) {
    scheduler::EventLoop::Current().PerformMicrotaskCheckpoint();
    if (!stopped_) ScriptLoaderOf(*script).Prepare(this, script_position_);
  }
  return true;
}

void XmlParser::ShowError(const DomString& message) {
  input_ended_ = true;
  HtmlDocument& document = *document_;
  const DomString text = Concatenate("This document is not well-formed XML: ", message);
  if (document.Host()) document.Host()->Warn(text.ToUtf8());
  dom::Element& error = document.NewElement("parsererror"_name);
  error.SetAttributeValue(
      "style"_name,
      "display: block; margin: 1em; border: 2px solid #c77; padding: 1em; background: #fdd; color: black;");
  error.SetTextContent(text);
  dom::Element* parent = document.Body() ? document.Body() : document.DocumentElement();
  // An SVG would not show it.
  if (!parent || IsSvg(parent)) {
    dom::Element& root = document.NewElement("html"_name);
    if (parent) dom::TreeMutation::Insert(*parent, root, nullptr);
    dom::TreeMutation::Insert(root, document, nullptr);
    parent = &root;
  }
  dom::TreeMutation::Insert(error, *parent, parent->FirstChild());
}

}  // namespace bulkhead::html
