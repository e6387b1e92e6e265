#include "renderer_process/html/xml/xml_tree_builder.h"

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/elements/markup_element.h"
#include "renderer_process/html/parser/element_creation.h"

namespace bulkhead::html {

dom::Element* XmlTreeBuilder::Process(XmlToken& token) {
  using enum XmlToken::Type;
  dom::Document& document = Container().NodeDocument();
  const DomString& name = token.name.local_name.String();
  switch (token.type) {
    case kStartTag: Open(token); break;
    case kEndTag: return Close();
    case kText: Append(document.CreateTextNode(token.text)); break;
    case kCdata: Append(*Make<dom::CdataSection>(document, token.text)); break;
    case kComment: Append(document.CreateComment(token.text)); break;
    case kInstruction: Append(*Make<dom::ProcessingInstruction>(document, name, token.text)); break;
    case kDoctype: Append(*Make<dom::DocumentType>(document, name, token.text, token.system_id)); break;
    case kError: break;
  }
  return nullptr;
}

dom::Node& XmlTreeBuilder::Container() const {
  const auto* holder = dom::As<HtmlTemplateElement>(open_.back().Get());
  return holder ? holder->Content() : *open_.back();
}

// A script may have given the document another root already.
void XmlTreeBuilder::Append(dom::Node& node) {
  dom::Node& parent = Container();
  if (parent.IsDocument() && !node.IsCharacterData() && parent.FirstElementChild()) return;
  dom::TreeMutation::Insert(node, parent, nullptr);
}

void XmlTreeBuilder::Open(XmlToken& token) {
  const bool in_fragment = open_.front()->IsDocumentFragment();
  dom::Element& element =
      CreateParsedElement(Container().NodeDocument(), token.name.local_name,
                          dom::ClassifyNamespace(token.name.namespace_uri), token.attributes, in_fragment);
  element.CompleteName(token.name);
  if (auto* markup = dom::As<MarkupElement>(&element)) markup->BeginParsing(in_fragment);
  if (element.IsCustom()) {
    const dom::ReactionScope reactions;
    if (!element.Contains(&Container())) Append(element);
  } else {
    Append(element);
  }
  open_.emplace_back(&element);
}

dom::Element* XmlTreeBuilder::Close() {
  // A fragment's context has an end tag too.
  if (open_.size() == 1) return nullptr;
  auto* element = dom::As<MarkupElement>(open_.back().Get());
  open_.pop_back();
  if (!element) return nullptr;
  element->FinishParsing();
  return element->LocalName() == "script"_name && element->GetNamespace() != dom::Namespace::kMathMl ? element
                                                                                                     : nullptr;
}

}  // namespace bulkhead::html
