#include "renderer_process/dom/xpath/xpath_result.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/xpath/xpath_evaluation.h"

namespace bulkhead::dom {

XPathResult::XPathResult(uint16_t type, xpath::Value value, Document& document)
    : type_(type),
      document_(&document),
      version_(document.CollectionVersion(/*connected=*/true, /*reads_attributes=*/false)) {
  if (type == kNumber) scalar_ = xpath::ToNumber(value);
  if (type == kString) scalar_ = xpath::ToString(value);
  if (type == kBoolean) scalar_ = xpath::ToBoolean(value);
  if (const auto* nodes = std::get_if<xpath::NodeSet>(&value); nodes && type > kBoolean)
    nodes_.assign(nodes->begin(), nodes->end());
}

void XPathResult::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  TraceAll(visitor, nodes_);
  visitor->Trace(document_);
}

DomResult<void> XPathResult::Require(Type first, Type last) const {
  if (type_ < first || type_ > last) return Fail(DomError::kTypeError, "The result is of another type.");
  return {};
}

DomResult<double> XPathResult::NumberValue() const {
  return Require(kNumber, kNumber).transform([this] { return xpath::ToNumber(scalar_); });
}

DomResult<DomString> XPathResult::StringValue() const {
  return Require(kString, kString).transform([this] { return DomString(DomStringView(xpath::ToString(scalar_))); });
}

DomResult<bool> XPathResult::BooleanValue() const {
  return Require(kBoolean, kBoolean).transform([this] { return xpath::ToBoolean(scalar_); });
}

DomResult<Node*> XPathResult::SingleNodeValue() const {
  return Require(kAnyNode, kFirstNode).transform([this] { return NodeAt(0); });
}

DomResult<uint32_t> XPathResult::SnapshotLength() const {
  return Require(kUnorderedSnapshot, kOrderedSnapshot).transform([this] {
    return static_cast<uint32_t>(nodes_.size());
  });
}

DomResult<Node*> XPathResult::SnapshotItem(uint32_t index) const {
  return Require(kUnorderedSnapshot, kOrderedSnapshot).transform([&] { return NodeAt(index); });
}

DomResult<Node*> XPathResult::IterateNext() {
  if (IsInvalidIterator()) return Fail(DomError::kInvalidState, "The document has changed since the result was made.");
  return Require(kUnorderedIterator, kOrderedIterator).transform([this] { return NodeAt(next_++); });
}

bool XPathResult::IsInvalidIterator() const {
  return Require(kUnorderedIterator, kOrderedIterator) &&
         document_->CollectionVersion(/*connected=*/true, /*reads_attributes=*/false) != version_;
}

DomResult<XPathResult*> XPathExpression::Evaluate(Node& context, std::optional<uint16_t> type) const {
  // In the order of xpath::Value.
  constexpr uint16_t kNaturalTypes[] = {XPathResult::kUnorderedIterator, XPathResult::kBoolean, XPathResult::kNumber,
                                        XPathResult::kString};
  if (type > XPathResult::kFirstNode) return Fail(DomError::kNotSupported, "That is no type of result.");
  xpath::Value value = xpath::Evaluate(expression_, {&context});
  const uint16_t wanted = type > XPathResult::kAny ? *type : kNaturalTypes[value.index()];
  if (wanted > XPathResult::kBoolean && !std::holds_alternative<xpath::NodeSet>(value))
    return Fail(DomError::kTypeError, "The result is not a set of nodes.");
  return Make<XPathResult>(wanted, std::move(value), context.NodeDocument());
}

}  // namespace bulkhead::dom
