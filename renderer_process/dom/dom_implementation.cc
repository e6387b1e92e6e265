#include "renderer_process/dom/dom_implementation.h"

#include <utility>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {

void DomImplementation::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
}

DomResult<DocumentType*> DomImplementation::CreateDocumentType(DomString name, DomString public_id,
                                                               DomString system_id) {
  if (!IsValidDoctypeName(name)) return InvalidName(Atom(name));
  return Make<DocumentType>(*document_, std::move(name), std::move(public_id), std::move(system_id));
}

DomResult<Document*> DomImplementation::CreateDocument(const Nullable<Atom>& namespace_uri, Atom qualified_name,
                                                       std::optional<DocumentType*> doctype) {
  const Namespace name_space = ClassifyNamespace(namespace_uri.value_or(Atom()));
  const char* content_type = name_space == Namespace::kHtml  ? "application/xhtml+xml"
                             : name_space == Namespace::kSvg ? "image/svg+xml"
                                                             : "application/xml";
  Document& document = document_->NewDocument({.is_html = false, .content_type = content_type});
  if (!qualified_name.empty()) {
    const DomResult<Element*> root = document.CreateElementNs(namespace_uri, qualified_name);
    if (!root) return std::unexpected(root.error());
    TreeMutation::Insert(**root, document, nullptr);
  }
  if (doctype && *doctype) TreeMutation::Insert(**doctype, document, document.FirstChild());
  return &document;
}

Document& DomImplementation::CreateHtmlDocument(std::optional<DomString> title) {
  Document& document = document_->NewDocument({});
  const auto append = [](Node& parent, Node& child) -> Node& {
    TreeMutation::Insert(child, parent, nullptr);
    return child;
  };
  append(document, *Make<DocumentType>(document, "html", DomString(), DomString()));
  Node& root = append(document, document.NewElement("html"_name));
  Node& head = append(root, document.NewElement("head"_name));
  if (title) append(append(head, document.NewElement("title"_name)), document.CreateTextNode(*std::move(title)));
  append(root, document.NewElement("body"_name));
  return document;
}

}  // namespace bulkhead::dom
