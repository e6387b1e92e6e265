#pragma once

#include "renderer_process/dom/xpath/xpath_functions.h"
#include "renderer_process/dom/xpath/xpath_syntax.h"

// https://dom.spec.whatwg.org/#xpath
namespace bulkhead::dom {

class XPathResult final : public ScriptObject {
 public:
  enum Type : uint16_t {
    kAny,
    kNumber,
    kString,
    kBoolean,
    kUnorderedIterator,
    kOrderedIterator,
    kUnorderedSnapshot,
    kOrderedSnapshot,
    kAnyNode,
    kFirstNode,
  };

  XPathResult(uint16_t type, xpath::Value value, Document& document);

  std::string_view InterfaceName() const override { return "XPathResult"; }
  void Trace(Visitor* visitor) const override;

  uint16_t ResultType() const { return type_; }
  // Each of these is for results of some types only.
  DomResult<double> NumberValue() const;
  DomResult<DomString> StringValue() const;
  DomResult<bool> BooleanValue() const;
  DomResult<Node*> SingleNodeValue() const;
  DomResult<uint32_t> SnapshotLength() const;
  DomResult<Node*> SnapshotItem(uint32_t index) const;
  DomResult<Node*> IterateNext();
  // Whether elements have come or gone since an iterator was made.
  bool IsInvalidIterator() const;

 private:
  DomResult<void> Require(Type first, Type last) const;
  Node* NodeAt(size_t index) const { return index < nodes_.size() ? nodes_[index].Get() : nullptr; }

  uint16_t type_;
  xpath::Value scalar_;
  std::vector<Member<Node>> nodes_;
  size_t next_ = 0;
  Member<Document> document_;
  uint64_t version_;
};

class XPathExpression final : public ScriptObject {
 public:
  explicit XPathExpression(xpath::Expression expression) : expression_(std::move(expression)) {}

  std::string_view InterfaceName() const override { return "XPathExpression"; }

  DomResult<XPathResult*> Evaluate(Node& context, std::optional<uint16_t> type) const;

 private:
  xpath::Expression expression_;
};

}  // namespace bulkhead::dom
