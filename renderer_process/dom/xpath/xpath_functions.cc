#include "renderer_process/dom/xpath/xpath_functions.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

#include "base/ascii.h"
#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom::xpath {
namespace {

using Arguments = std::span<const Value>;

Node* FirstNodeOf(const Value& value) {
  const auto* nodes = std::get_if<NodeSet>(&value);
  return nodes && !nodes->empty() ? nodes->front() : nullptr;
}

// An element's or an attribute's, by the member of each that gives it.
template <auto kOfElement, auto kOfAttribute>
Value NameOfFirst(Arguments arguments, const Context&) {
  const Node* node = FirstNodeOf(arguments[0]);
  Nullable<Atom> name;
  if (const auto* element = As<Element>(node)) name = (element->*kOfElement)();
  if (const auto* attribute = As<Attr>(node)) name = (attribute->*kOfAttribute)();
  return name.value_or(Atom()).String().ToUtf16();
}

double RoundHalfUp(double number) { return std::floor(number + 0.5); }

Value Substring(Arguments arguments, const Context&) {
  const double first = RoundHalfUp(ToNumber(arguments[1]));
  const double past = arguments.size() > 2 ? first + RoundHalfUp(ToNumber(arguments[2])) : INFINITY;
  std::u16string part;
  for (double position = 1; const char16_t unit : ToString(arguments[0])) {
    if (position >= first && position < past) part += unit;
    ++position;
  }
  return part;
}

template <bool kAfter>
Value SubstringBeside(Arguments arguments, const Context&) {
  const std::u16string text = ToString(arguments[0]);
  const std::u16string mark = ToString(arguments[1]);
  const size_t at = text.find(mark);
  if (at == std::u16string::npos) return std::u16string();
  return kAfter ? text.substr(at + mark.size()) : text.substr(0, at);
}

Value NormalizeSpace(Arguments arguments, const Context&) {
  const std::u16string text = ToString(arguments[0]);
  std::u16string joined;
  for (const DomStringView word : SplitOnAsciiWhitespace(DomStringView(text)))
    joined.append(joined.empty() ? u"" : u" ").append(word.ToUtf16());
  return joined;
}

Value Translate(Arguments arguments, const Context&) {
  const std::u16string from = ToString(arguments[1]);
  const std::u16string to = ToString(arguments[2]);
  std::u16string translated;
  for (const char16_t unit : ToString(arguments[0])) {
    const size_t at = from.find(unit);
    if (at == std::u16string::npos || at < to.size()) translated += at == std::u16string::npos ? unit : to[at];
  }
  return translated;
}

Value Concat(Arguments arguments, const Context&) {
  std::u16string joined;
  for (const Value& argument : arguments) joined += ToString(argument);
  return joined;
}

const NodeSet& NodesOrNone(const Value& value) {
  static const NodeSet none;
  return std::holds_alternative<NodeSet>(value) ? std::get<NodeSet>(value) : none;
}

Value Sum(Arguments arguments, const Context&) {
  double sum = 0;
  for (const Node* node : NodesOrNone(arguments[0])) sum += ToNumber(StringValueOf(*node));
  return sum;
}

Value ElementsWithIds(Arguments arguments, const Context& context) {
  std::u16string ids = ToString(arguments[0]);
  for (const Node* node : NodesOrNone(arguments[0])) ids.append(u" ").append(StringValueOf(*node));
  NodeSet found;
  for (const Atom& id : ParseOrderedSet(DomString(DomStringView(ids)))) {
    if (Element* element = ElementByIdInTreeOf(*context.node, id)) found.push_back(element);
  }
  SortInDocumentOrder(found);
  return found;
}

Value HasLanguage(Arguments arguments, const Context& context) {
  for (const Node* at = context.node; at; at = at->Parent()) {
    const Nullable<DomString> language =
        at->IsElement() ? As<Element>(at)->GetAttributeNs(NamespaceUri(Namespace::kXml), "lang"_name)
                        : Nullable<DomString>();
    if (language)
      return (ToAsciiLower(*language).ToUtf16() + u'-')
          .starts_with(ToAsciiLower(DomStringView(ToString(arguments[0]))).ToUtf16() + u'-');
  }
  return false;
}

// One that may take no argument or one takes the context node in its place.
struct Function {
  std::u16string_view name;
  size_t least;
  size_t most;
  Value (*call)(Arguments arguments, const Context& context);
};

constexpr Function kFunctions[] = {
    {u"contains", 2, 2, [](Arguments a, const Context&) -> Value { return ToString(a[0]).contains(ToString(a[1])); }},
    {u"normalize-space", 0, 1, NormalizeSpace},
    {u"starts-with", 2, 2,
     [](Arguments a, const Context&) -> Value { return ToString(a[0]).starts_with(ToString(a[1])); }},
    {u"not", 1, 1, [](Arguments a, const Context&) -> Value { return !ToBoolean(a[0]); }},
    {u"last", 0, 0, [](Arguments, const Context& context) -> Value { return static_cast<double>(context.size); }},
    {u"position", 0, 0,
     [](Arguments, const Context& context) -> Value { return static_cast<double>(context.position); }},
    {u"count", 1, 1,
     [](Arguments a, const Context&) -> Value { return static_cast<double>(NodesOrNone(a[0]).size()); }},
    {u"id", 1, 1, ElementsWithIds},
    {u"local-name", 0, 1, NameOfFirst<&Element::LocalName, &Attr::LocalName>},
    {u"namespace-uri", 0, 1, NameOfFirst<&Element::NamespaceUri, &Attr::NamespaceUri>},
    {u"name", 0, 1, NameOfFirst<&Element::QualifiedName, &Attr::Name>},
    {u"string", 0, 1, [](Arguments a, const Context&) -> Value { return ToString(a[0]); }},
    {u"concat", 2, SIZE_MAX, Concat},
    {u"substring-before", 2, 2, SubstringBeside<false>},
    {u"substring-after", 2, 2, SubstringBeside<true>},
    {u"substring", 2, 3, Substring},
    {u"string-length", 0, 1,
     [](Arguments a, const Context&) -> Value { return static_cast<double>(ToString(a[0]).size()); }},
    {u"translate", 3, 3, Translate},
    {u"boolean", 1, 1, [](Arguments a, const Context&) -> Value { return ToBoolean(a[0]); }},
    {u"true", 0, 0, [](Arguments, const Context&) -> Value { return true; }},
    {u"false", 0, 0, [](Arguments, const Context&) -> Value { return false; }},
    {u"lang", 1, 1, HasLanguage},
    {u"number", 0, 1, [](Arguments a, const Context&) -> Value { return ToNumber(a[0]); }},
    {u"sum", 1, 1, Sum},
    {u"floor", 1, 1, [](Arguments a, const Context&) -> Value { return std::floor(ToNumber(a[0])); }},
    {u"ceiling", 1, 1, [](Arguments a, const Context&) -> Value { return std::ceil(ToNumber(a[0])); }},
    {u"round", 1, 1, [](Arguments a, const Context&) -> Value { return RoundHalfUp(ToNumber(a[0])); }},
};

std::u16string NumberAsString(double number) {
  if (std::isnan(number)) return u"NaN";
  if (std::isinf(number)) return number > 0 ? u"Infinity" : u"-Infinity";
  char digits[400];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), number + 0.0, std::chars_format::fixed).ptr};
}

}  // namespace

std::u16string StringValueOf(const Node& node) {
  return (node.IsDocument() ? node.DescendantText() : node.TextContent().value_or(DomString())).ToUtf16();
}

std::u16string ToString(const Value& value) {
  if (const auto* text = std::get_if<std::u16string>(&value)) return *text;
  if (const auto* number = std::get_if<double>(&value)) return NumberAsString(*number);
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? u"true" : u"false";
  return FirstNodeOf(value) ? StringValueOf(*FirstNodeOf(value)) : u"";
}

double ToNumber(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  const std::string text = TrimAsciiWhitespace(DomStringView(ToString(value))).ToUtf8();
  double number = NAN;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed).ptr;
  return end == text.data() + text.size() && std::isfinite(number) ? number : NAN;
}

bool ToBoolean(const Value& value) {
  if (const auto* text = std::get_if<std::u16string>(&value)) return !text->empty();
  if (const auto* number = std::get_if<double>(&value)) return *number != 0 && !std::isnan(*number);
  return std::holds_alternative<bool>(value) ? std::get<bool>(value) : FirstNodeOf(value) != nullptr;
}

// Comparing two nodes can take as long as a walk of their tree, so many are numbered in one walk.
void SortInDocumentOrder(NodeSet& nodes) {
  if (nodes.size() < 2) return;
  const auto owner_of = [](Node* node) -> Node* {
    return Is<Attr>(node) && As<Attr>(node)->OwnerElement() ? As<Attr>(node)->OwnerElement() : node;
  };
  std::unordered_map<const Node*, size_t> places;
  for (Node* node : nodes) places[owner_of(node)] = 0;
  for (size_t place = 0; const Node& node : InclusiveDescendantsOf(owner_of(nodes.front())->Root())) {
    if (const auto found = places.find(&node); found != places.end()) found->second = ++place;
  }
  std::ranges::sort(nodes, [&](Node* a, Node* b) {
    return owner_of(a) == owner_of(b) ? a->Precedes(*b) : places[owner_of(a)] < places[owner_of(b)];
  });
  nodes.erase(std::ranges::unique(nodes).begin(), nodes.end());
}

bool IsKnownFunction(std::u16string_view name, size_t argument_count) {
  const auto* function = std::ranges::find(kFunctions, name, &Function::name);
  return function != std::end(kFunctions) && argument_count >= function->least && argument_count <= function->most;
}

Value CallFunction(std::u16string_view name, std::vector<Value> arguments, const Context& context) {
  if (arguments.empty()) arguments.emplace_back(NodeSet{context.node});
  return std::ranges::find(kFunctions, name, &Function::name)->call(arguments, context);
}

}  // namespace bulkhead::dom::xpath
