#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "renderer_process/dom/node.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-characterdata
class CharacterData : public Node {
 public:
  static bool IsInstance(const Node& node) { return node.IsCharacterData(); }

  const DomString& Data() const { return data_; }
  void SetData(DomString data);
  uint32_t Length() const { return static_cast<uint32_t>(data_.size()); }
  DomResult<DomString> SubstringData(uint32_t offset, uint32_t count) const;
  void AppendData(DomStringView data);
  DomResult<void> InsertData(uint32_t offset, DomStringView data) { return ReplaceData(offset, 0, data); }
  DomResult<void> DeleteData(uint32_t offset, uint32_t count) { return ReplaceData(offset, count, {}); }
  DomResult<void> ReplaceData(uint32_t offset, uint32_t count, DomStringView data);

  Nullable<DomString> NodeValue() const override { return data_; }
  void SetNodeValue(const Nullable<DomString>& value) override;

 protected:
  CharacterData(NodeType type, Document& document, DomString data) : Node(type, &document), data_(std::move(data)) {}

 private:
  void Store(DomString data, uint32_t offset, uint32_t removed);

  DomString data_;
};

class Text : public CharacterData {
 public:
  Text(Document& document, DomString data) : CharacterData(NodeType::kText, document, std::move(data)) {}

  static bool IsInstance(const Node& node) { return node.IsText(); }
  std::string_view InterfaceName() const override { return "Text"; }
  DomString NodeName() const override;
  Node& CloneSelf(Document& document) const override;

  DomResult<Text*> SplitText(uint32_t offset);
  DomString WholeText() const;

 protected:
  Text(NodeType type, Document& document, DomString data) : CharacterData(type, document, std::move(data)) {}
};

class CdataSection final : public Text {
 public:
  CdataSection(Document& document, DomString data) : Text(NodeType::kCdataSection, document, std::move(data)) {}
  static bool IsInstance(const Node& node) { return node.Type() == NodeType::kCdataSection; }
  std::string_view InterfaceName() const override { return "CDATASection"; }
  DomString NodeName() const override { return "#cdata-section"; }
  Node& CloneSelf(Document& document) const override { return *Make<CdataSection>(document, Data()); }
};

class Comment final : public CharacterData {
 public:
  Comment(Document& document, DomString data) : CharacterData(NodeType::kComment, document, std::move(data)) {}

  static bool IsInstance(const Node& node) { return node.Type() == NodeType::kComment; }
  std::string_view InterfaceName() const override { return "Comment"; }
  DomString NodeName() const override;
  Node& CloneSelf(Document& document) const override;
};

class ProcessingInstruction final : public CharacterData {
 public:
  ProcessingInstruction(Document& document, DomString target, DomString data)
      : CharacterData(NodeType::kProcessingInstruction, document, std::move(data)), target_(std::move(target)) {}

  static bool IsInstance(const Node& node) { return node.Type() == NodeType::kProcessingInstruction; }
  std::string_view InterfaceName() const override { return "ProcessingInstruction"; }
  DomString NodeName() const override { return target_; }
  Node& CloneSelf(Document& document) const override;

  const DomString& Target() const { return target_; }

 private:
  DomString target_;
};

}  // namespace bulkhead::dom
