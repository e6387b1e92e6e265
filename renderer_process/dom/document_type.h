#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/node.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-documenttype
class DocumentType final : public Node {
 public:
  DocumentType(Document& document, DomString name, DomString public_id, DomString system_id)
      : Node(NodeType::kDocumentType, &document),
        name_(std::move(name)),
        public_id_(std::move(public_id)),
        system_id_(std::move(system_id)) {}

  static bool IsInstance(const Node& node) { return node.IsDocumentType(); }
  std::string_view InterfaceName() const override { return "DocumentType"; }
  DomString NodeName() const override { return name_; }
  Node& CloneSelf(Document& document) const override {
    return *Make<DocumentType>(document, name_, public_id_, system_id_);
  }

  const DomString& Name() const { return name_; }
  const DomString& PublicId() const { return public_id_; }
  const DomString& SystemId() const { return system_id_; }

 private:
  DomString name_;
  DomString public_id_;
  DomString system_id_;
};

}  // namespace bulkhead::dom
