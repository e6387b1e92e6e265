#include "renderer_process/dom/xpath/xpath_evaluation.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom::xpath {
namespace {

Node* ParentInXpath(const Node& node) { return Is<Attr>(&node) ? As<Attr>(&node)->OwnerElement() : node.Parent(); }

// In an HTML document a name without a prefix means an HTML element, in any letter case.
// https://html.spec.whatwg.org/#interactions-with-xpath-and-xslt
bool PassesTest(const Step& step, const Node& node) {
  switch (step.test) {
    case Step::Test::kNode: return !node.IsDocumentType();
    case Step::Test::kText: return node.IsText();
    case Step::Test::kComment: return node.Type() == NodeType::kComment;
    case Step::Test::kInstruction:
      return node.Type() == NodeType::kProcessingInstruction &&
             (step.name.empty() || node.NodeName() == step.name.View());
    case Step::Test::kName: break;
  }
  const auto* element = As<Element>(&node);
  if (!element || (step.name.empty() && step.namespace_uri.empty())) return element != nullptr;
  if (step.namespace_uri.empty() && node.NodeDocument().IsHtmlDocument())
    return element->IsHtml(step.name.ToAsciiLower());
  return (step.name.empty() || element->LocalName() == step.name) &&
         element->NamespaceUri().value_or(Atom()) == step.namespace_uri;
}

// An Attr node is made only for an attribute that passes.
void AppendAttributes(const Step& step, Element& element, NodeSet& out) {
  const Atom name = element.IsHtml() && element.NodeDocument().IsHtmlDocument() ? step.name.ToAsciiLower() : step.name;
  for (uint32_t index = 0; index < element.Attributes().size(); ++index) {
    const Attribute& attribute = element.Attributes()[index];
    const bool is_any =
        name.empty() && step.namespace_uri.empty() && ClassifyNamespace(attribute.namespace_uri) != Namespace::kXmlns;
    const bool passes =
        is_any || (attribute.namespace_uri == step.namespace_uri && (name.empty() || attribute.LocalName() == name));
    if (passes && step.test <= Step::Test::kNode) out.push_back(element.AttributeMap().Item(index));
  }
}

// In the order of the axis.
NodeSet NodesOnAxis(const Step& step, Axis axis, Node& from) {
  NodeSet nodes;
  const auto walk = [&](Node* node, const auto& advance) {
    for (; node; node = advance(*node)) {
      if (PassesTest(step, *node)) nodes.push_back(node);
    }
  };
  const auto next_sibling = [](Node& node) { return node.NextSibling(); };
  Node& in_tree = Is<Attr>(&from) && ParentInXpath(from) ? *ParentInXpath(from) : from;
  switch (axis) {
    case Axis::kAttribute:
      if (from.IsElement()) AppendAttributes(step, static_cast<Element&>(from), nodes);
      break;
    case Axis::kChild: walk(from.FirstChild(), next_sibling); break;
    case Axis::kFollowingSibling: walk(from.NextSibling(), next_sibling); break;
    case Axis::kPrecedingSibling:
      walk(from.PreviousSibling(), [](Node& node) { return node.PreviousSibling(); });
      break;
    case Axis::kSelf:
    case Axis::kParent: walk(axis == Axis::kSelf ? &from : ParentInXpath(from), [](Node&) { return nullptr; }); break;
    case Axis::kAncestor:
    case Axis::kAncestorOrSelf: walk(axis == Axis::kAncestor ? ParentInXpath(from) : &from, ParentInXpath); break;
    case Axis::kDescendant:
    case Axis::kDescendantOrSelf:
      walk(axis == Axis::kDescendant ? from.FirstChild() : &from, [&](Node& node) { return NextInTree(node, &from); });
      break;
    case Axis::kFollowing:
      walk((&in_tree == &from ? NextSkippingChildren : NextInTree)(in_tree, nullptr),
           [](Node& node) { return NextInTree(node, nullptr); });
      break;
    case Axis::kPreceding:
      walk(&in_tree == &in_tree.Root() ? nullptr : &in_tree.Root(), [&](Node& node) {
        Node* next = NextInTree(node, nullptr);
        return next == &in_tree ? nullptr : next;
      });
      std::erase_if(nodes, [&](const Node* node) { return node->Contains(&in_tree); });
      std::ranges::reverse(nodes);
      break;
  }
  return nodes;
}

void Filter(NodeSet& nodes, std::span<const Expression> predicates) {
  for (const Expression& predicate : predicates) {
    NodeSet kept;
    for (size_t index = 0; index < nodes.size(); ++index) {
      const Value value = Evaluate(predicate, {nodes[index], index + 1, nodes.size()});
      const auto* position = std::get_if<double>(&value);
      if (position ? *position == static_cast<double>(index + 1) : ToBoolean(value)) kept.push_back(nodes[index]);
    }
    nodes = std::move(kept);
  }
}

NodeSet EvaluateNodes(const Expression& expression, const Context& context) {
  Value value = Evaluate(expression, context);
  return std::holds_alternative<NodeSet>(value) ? std::get<NodeSet>(std::move(value)) : NodeSet();
}

NodeSet FollowSteps(NodeSet nodes, std::span<const Step> steps) {
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    // `//a` is all the descendants of that name, unless a predicate counts them among their siblings.
    const bool is_shortcut = step->axis == Axis::kDescendantOrSelf && step->test == Step::Test::kNode &&
                             step->predicates.empty() && step + 1 != steps.end() && step[1].axis == Axis::kChild &&
                             step[1].predicates.empty();
    if (is_shortcut) ++step;
    NodeSet reached;
    for (Node* from : nodes) {
      NodeSet found = NodesOnAxis(*step, is_shortcut ? Axis::kDescendant : step->axis, *from);
      Filter(found, step->predicates);
      if (step->axis >= Axis::kParent) std::ranges::reverse(found);
      reached.append_range(found);
    }
    if (nodes.size() > 1 && step->axis != Axis::kAttribute && step->axis != Axis::kSelf) SortInDocumentOrder(reached);
    nodes = std::move(reached);
  }
  return nodes;
}

// A set compares as any one of its nodes does. https://www.w3.org/TR/1999/REC-xpath-19991116/#booleans
bool Compare(Expression::Kind kind, const Value& left, const Value& right) {
  using enum Expression::Kind;
  const bool has_boolean = std::holds_alternative<bool>(left) || std::holds_alternative<bool>(right);
  if (const auto* nodes = std::get_if<NodeSet>(&left)) {
    return has_boolean ? Compare(kind, !nodes->empty(), right) : std::ranges::any_of(*nodes, [&](const Node* node) {
      return Compare(kind, StringValueOf(*node), right);
    });
  }
  if (const auto* nodes = std::get_if<NodeSet>(&right)) {
    return has_boolean ? Compare(kind, left, !nodes->empty()) : std::ranges::any_of(*nodes, [&](const Node* node) {
      return Compare(kind, left, StringValueOf(*node));
    });
  }
  if (kind <= kNotEqual) {
    const bool has_number = std::holds_alternative<double>(left) || std::holds_alternative<double>(right);
    const bool is_equal = has_boolean  ? ToBoolean(left) == ToBoolean(right)
                          : has_number ? ToNumber(left) == ToNumber(right)
                                       : left == right;
    return is_equal == (kind == kEqual);
  }
  const std::partial_ordering order = ToNumber(left) <=> ToNumber(right);
  return kind == kLess ? order < 0 : kind == kAtMost ? order <= 0 : kind == kGreater ? order > 0 : order >= 0;
}

}  // namespace

Value Evaluate(const Expression& expression, const Context& context) {
  using enum Expression::Kind;
  const std::span<const Expression> operands = expression.operands;
  const auto number = [&](size_t index) { return ToNumber(Evaluate(operands[index], context)); };
  const auto holds = [&](const Expression& operand) { return ToBoolean(Evaluate(operand, context)); };
  switch (expression.kind) {
    case kOr: return std::ranges::any_of(operands, holds);
    case kAnd: return std::ranges::all_of(operands, holds);
    case kAdd: return number(0) + number(1);
    case kSubtract: return number(0) - number(1);
    case kMultiply: return number(0) * number(1);
    case kDivide: return number(0) / number(1);
    case kModulo: return std::fmod(number(0), number(1));
    case kNegate: return -number(0);
    case kString: return expression.text;
    case kNumber: return expression.number;
    case kContext: return NodeSet{context.node};
    case kRoot: return NodeSet{&(ParentInXpath(*context.node) ? ParentInXpath(*context.node) : context.node)->Root()};
    case kPath: return FollowSteps(EvaluateNodes(operands[0], context), expression.steps);
    case kFilter: {
      NodeSet nodes = EvaluateNodes(operands[0], context);
      Filter(nodes, operands.subspan(1));
      return nodes;
    }
    case kUnion: {
      NodeSet nodes;
      for (const Expression& operand : operands) nodes.append_range(EvaluateNodes(operand, context));
      SortInDocumentOrder(nodes);
      return nodes;
    }
    case kFunction: {
      std::vector<Value> arguments;
      for (const Expression& operand : operands) arguments.push_back(Evaluate(operand, context));
      return CallFunction(expression.text, std::move(arguments), context);
    }
    default: return Compare(expression.kind, Evaluate(operands[0], context), Evaluate(operands[1], context));
  }
}

}  // namespace bulkhead::dom::xpath
