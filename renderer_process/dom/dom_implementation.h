#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/dom/document.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-domimplementation
class DomImplementation final : public ScriptObject {
 public:
  explicit DomImplementation(Document& document) : document_(&document) {}

  std::string_view InterfaceName() const override { return "DOMImplementation"; }
  void Trace(Visitor* visitor) const override;

  DomResult<DocumentType*> CreateDocumentType(DomString name, DomString public_id, DomString system_id);
  DomResult<Document*> CreateDocument(const Nullable<Atom>& namespace_uri, Atom qualified_name,
                                      std::optional<DocumentType*> doctype);
  Document& CreateHtmlDocument(std::optional<DomString> title);
  // The standard defines it as always true.
  bool HasFeature() const { return true; }

 private:
  Member<Document> document_;
};

}  // namespace bulkhead::dom
