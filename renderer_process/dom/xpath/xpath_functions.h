#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/dom/node.h"

// XPath's values, their conversions, and its core function library.
namespace bulkhead::dom::xpath {

// In document order, each once. The tree keeps them alive, as it cannot change during an evaluation.
using NodeSet = std::vector<Node*>;
using Value = std::variant<NodeSet, bool, double, std::u16string>;

struct Context {
  Node* node;
  size_t position = 1;
  size_t size = 1;
};

std::u16string StringValueOf(const Node& node);
std::u16string ToString(const Value& value);
double ToNumber(const Value& value);
bool ToBoolean(const Value& value);
void SortInDocumentOrder(NodeSet& nodes);

bool IsKnownFunction(std::u16string_view name, size_t argument_count);
Value CallFunction(std::u16string_view name, std::vector<Value> arguments, const Context& context);

}  // namespace bulkhead::dom::xpath
