#include "renderer_process/dom/xpath/xpath_syntax.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "renderer_process/dom/xpath/xpath_functions.h"

namespace bulkhead::dom::xpath {
namespace {

using Kind = Expression::Kind;

constexpr int kMaxDepth = 128;

constexpr std::u16string_view kAxisNames[] = {
    u"child",     u"attribute", u"self",     u"descendant",       u"descendant-or-self", u"following-sibling",
    u"following", u"parent",    u"ancestor", u"ancestor-or-self", u"preceding-sibling",  u"preceding"};
constexpr std::u16string_view kNodeTypes[] = {u"node", u"text", u"comment", u"processing-instruction"};

struct Operator {
  std::u16string_view sign;
  Kind kind;
  int precedence;
};

// A sign comes before any that starts it.
constexpr Operator kOperators[] = {
    {u"or", Kind::kOr, 1},      {u"and", Kind::kAnd, 2},    {u"=", Kind::kEqual, 3},    {u"!=", Kind::kNotEqual, 3},
    {u"<=", Kind::kAtMost, 4},  {u"<", Kind::kLess, 4},     {u">=", Kind::kAtLeast, 4}, {u">", Kind::kGreater, 4},
    {u"+", Kind::kAdd, 5},      {u"-", Kind::kSubtract, 5}, {u"*", Kind::kMultiply, 6}, {u"div", Kind::kDivide, 6},
    {u"mod", Kind::kModulo, 6}, {u"|", Kind::kUnion, 7},
};
constexpr int kUnaryPrecedence = 7;

bool StartsName(char16_t c) { return IsAsciiAlpha(c) || c == '_' || c >= 0x80; }

// After an error it goes on with nothing left to read, so that no caller has to check.
class Parser {
 public:
  Parser(std::u16string_view text, const std::function<Atom(const Atom&)>& resolve) : rest_(text), resolve_(resolve) {}

  DomResult<Expression> Run() {
    const std::string whole = DomStringView(rest_).ToUtf8();
    Expression expression = Binary(0);
    if (Peek() != 0) Refuse();
    if (error_)
      return Fail(*error_, "The string '" + whole +
                               (error_ == DomError::kSyntax ? "' is not a valid XPath expression."
                                                            : "' has an unknown prefix."));
    return expression;
  }

 private:
  void Refuse(DomError::Kind kind = DomError::kSyntax) {
    if (!error_) error_ = kind;
    rest_ = {};
  }

  char16_t Peek() {
    while (!rest_.empty() && IsAsciiWhitespace(rest_.front())) rest_.remove_prefix(1);
    return rest_.empty() ? 0 : rest_.front();
  }

  bool Take(std::u16string_view sign) {
    if (Peek() == 0 || !rest_.starts_with(sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  void Expect(std::u16string_view sign) {
    if (!Take(sign)) Refuse();
  }

  std::u16string_view TakeWhile(bool (*belongs)(char16_t)) {
    const size_t length = std::ranges::find_if_not(rest_, belongs) - rest_.begin();
    return std::exchange(rest_, rest_.substr(length)).substr(0, length);
  }

  std::u16string_view TakeName() {
    return StartsName(Peek())
               ? TakeWhile([](char16_t c) { return StartsName(c) || IsAsciiDigit(c) || c == '-' || c == '.'; })
               : u"";
  }

  std::u16string TakeLiteral() {
    const size_t end = rest_.find(Peek(), 1);
    if (end != std::u16string_view::npos)
      return std::u16string(std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1));
    Refuse();
    return {};
  }

  static Expression Combine(Kind kind, Expression first) {
    Expression combined = {kind};
    combined.operands.push_back(std::move(first));
    return combined;
  }

  Expression Binary(int least_precedence) {
    const int outer_depth = depth_;
    if (++depth_ > kMaxDepth) Refuse();
    Expression left = Take(u"-") ? Combine(Kind::kNegate, Binary(kUnaryPrecedence)) : Path();
    while (Peek() != 0) {
      const auto* found =
          std::ranges::find_if(kOperators, [&](const Operator& one) { return rest_.starts_with(one.sign); });
      if (found == std::end(kOperators) || found->precedence < least_precedence) break;
      Take(found->sign);
      // A long list of alternatives stays one level deep.
      const bool is_list = left.kind == found->kind && (found->kind <= Kind::kAnd || found->kind == Kind::kUnion);
      if (!is_list && ++depth_ > kMaxDepth) Refuse();
      if (!is_list) left = Combine(found->kind, std::move(left));
      left.operands.push_back(Binary(found->precedence + 1));
    }
    depth_ = outer_depth;
    return left;
  }

  void Predicates(std::vector<Expression>& out) {
    while (Take(u"[")) {
      out.push_back(Binary(0));
      Expect(u"]");
    }
  }

  // Absent if a location path comes next.
  std::optional<Expression> Primary() {
    const char16_t next = Peek();
    if (next == '"' || next == '\'') return Expression{.kind = Kind::kString, .text = TakeLiteral()};
    if (IsAsciiDigit(next) || (next == '.' && rest_.size() > 1 && IsAsciiDigit(rest_[1]))) {
      return Expression{
          .kind = Kind::kNumber,
          .number = ToNumber(std::u16string(TakeWhile([](char16_t c) { return IsAsciiDigit(c) || c == '.'; })))};
    }
    if (Take(u"(")) {
      Expression inner = Binary(0);
      Expect(u")");
      return inner;
    }
    const std::u16string_view start = rest_;
    Expression call = {.kind = Kind::kFunction, .text = std::u16string(TakeName())};
    if (std::ranges::contains(kNodeTypes, call.text) || !Take(u"(")) {
      rest_ = start;
      return std::nullopt;
    }
    for (bool more = Peek() != ')'; more; more = Take(u",")) call.operands.push_back(Binary(0));
    Expect(u")");
    if (!IsKnownFunction(call.text, call.operands.size())) Refuse();
    return call;
  }

  Expression Path() {
    Expression path = Combine(Kind::kPath, {Peek() == '/' ? Kind::kRoot : Kind::kContext});
    if (std::optional<Expression> primary = Primary()) {
      path.operands[0] = Peek() == '[' ? Combine(Kind::kFilter, *std::move(primary)) : *std::move(primary);
      if (Peek() == '[') Predicates(path.operands[0].operands);
      if (Peek() != '/') return std::move(path.operands[0]);
    } else if (Peek() != '/') {
      path.steps.push_back(ParseStep());
    }
    while (Peek() == '/') {
      if (Take(u"//")) {
        path.steps.push_back({Axis::kDescendantOrSelf});
      } else if (Take(u"/") && path.steps.empty() && path.operands[0].kind == Kind::kRoot && !StartsName(Peek()) &&
                 !std::u16string_view(u"*@.").contains(Peek())) {
        break;
      }
      path.steps.push_back(ParseStep());
    }
    return path;
  }

  Step ParseStep() {
    if (Take(u"..")) return {Axis::kParent};
    if (Take(u".")) return {Axis::kSelf};
    Step step = {Take(u"@") ? Axis::kAttribute : Axis::kChild, Step::Test::kName};
    std::u16string_view name = TakeName();
    if (step.axis == Axis::kChild && Take(u"::")) {
      const auto* axis = std::ranges::find(kAxisNames, name);
      axis == std::end(kAxisNames) ? Refuse() : void(step.axis = static_cast<Axis>(axis - std::begin(kAxisNames)));
      name = TakeName();
    }
    if (!name.empty() && Take(u":")) {
      step.namespace_uri = resolve_(Atom(DomStringView(name)));
      if (step.namespace_uri.empty()) Refuse(DomError::kNamespace);
      name = TakeName();
    }
    if (const auto* type = std::ranges::find(kNodeTypes, name); type != std::end(kNodeTypes) && Take(u"(")) {
      step.test = static_cast<Step::Test>(type - std::begin(kNodeTypes) + 1);
      if (step.test == Step::Test::kInstruction && Peek() != ')') step.name = Atom(DomStringView(TakeLiteral()));
      Expect(u")");
    } else {
      name.empty() ? Expect(u"*") : void(step.name = Atom(DomStringView(name)));
    }
    Predicates(step.predicates);
    return step;
  }

  std::u16string_view rest_;
  const std::function<Atom(const Atom&)>& resolve_;
  std::optional<DomError::Kind> error_;
  int depth_ = 0;
};

}  // namespace

DomResult<Expression> Parse(std::u16string_view text, const std::function<Atom(const Atom&)>& resolve) {
  return Parser(text, resolve).Run();
}

}  // namespace bulkhead::dom::xpath
