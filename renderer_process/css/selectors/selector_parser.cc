// https://drafts.csswg.org/selectors-4/#grammar
#include "renderer_process/css/selectors/selector_parser.h"

#include <algorithm>

#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css {
namespace {

using Kind = SimpleSelector::Kind;

constexpr uint32_t kTypeSpecificity = 1;
constexpr uint32_t kClassSpecificity = 1 << 10;
constexpr uint32_t kIdSpecificity = 1 << 20;
// Nesting can double a selector's size at each level, and matching recurses on each compound.
constexpr uint32_t kMaxSelectorWeight = 4096;

// https://html.spec.whatwg.org/#case-sensitivity-of-selectors
constexpr std::string_view kCaselessAttributes =
    "type accept accept-charset align alink axis bgcolor charset checked clear codetype color compact declare defer "
    "dir direction disabled enctype face frame hreflang http-equiv lang language link media method multiple nohref "
    "noresize noshade nowrap readonly rel rev rules scope scrolling selected shape target text valign valuetype vlink";

// In the order of dom::ElementState.
constexpr std::string_view kStatePseudoClasses =
    "link|any-link|-webkit-any-link checked indeterminate default disabled enabled required optional read-write "
    "placeholder-shown open focus focus-within focus-visible hover active target modal popover-open valid "
    "invalid in-range out-of-range user-valid user-invalid";
// No element can be in these states.
constexpr std::string_view kUnreachablePseudoClasses =
    "visited autofill -webkit-autofill fullscreen -webkit-full-screen "
    "picture-in-picture window-inactive";
// These are never generated. Nor is any other whose name starts with -webkit-.
constexpr std::string_view kUngeneratedPseudoElements =
    "selection cue target-text details-content spelling-error "
    "grammar-error view-transition highlight";

uint32_t AddSpecificity(uint32_t a, uint32_t b) {
  uint32_t sum = 0;
  for (const int shift : {0, 10, 20}) sum |= std::min((a >> shift & 1023) + (b >> shift & 1023), 1023u) << shift;
  return sum;
}

// Replaces an :is(), :where() or & that holds one selector with that selector's parts, where the rule index and the
// ancestor filter can see them. One with combinators fits only at the left end.
std::vector<SimpleSelector> WithSingleArgumentsInlined(std::vector<SimpleSelector> parts) {
  if (!std::ranges::contains(parts, Kind::kIs, &SimpleSelector::kind)) return parts;
  std::vector<SimpleSelector> result;
  std::span<const SimpleSelector> left_end;
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const auto combines = [](const SimpleSelector& one) { return one.combinator != Combinator::kNone; };
    const bool has_one = part->kind == Kind::kIs && part->arguments->size() == 1 &&
                         part->arguments->front().pseudo == PseudoElement::kNone;
    const std::span<const SimpleSelector> inner =
        has_one ? part->arguments->front().parts : std::span<const SimpleSelector>();
    if (has_one && std::ranges::none_of(inner, combines)) {
      result.append_range(inner);
      result.back().combinator = part->combinator;
    } else if (has_one && left_end.empty() && std::none_of(part, parts.end(), combines)) {
      left_end = inner;
    } else {
      result.push_back(*part);
    }
  }
  result.append_range(left_end);
  for (SimpleSelector& part : result) part.is_last = false;
  return result;
}

SelectorSubject SubjectOf(std::span<const SimpleSelector> parts) {
  const auto is_host = [](const ComplexSelector& choice) { return choice.subject == SelectorSubject::kHost; };
  for (const SimpleSelector& part : parts) {
    if (part.kind == Kind::kHost || part.kind == Kind::kHostContext) return SelectorSubject::kHost;
    if (part.kind == Kind::kIs && !part.arguments->empty() && std::ranges::all_of(*part.arguments, is_host))
      return SelectorSubject::kHost;
    if (part.combinator == Combinator::kSlot) return SelectorSubject::kSlotted;
    if (part.combinator == Combinator::kPartHost) return SelectorSubject::kPart;
    if (part.combinator != Combinator::kNone) break;
  }
  return SelectorSubject::kOwnTree;
}

enum class ListForm : uint8_t {
  kTopLevel,   // May end in a pseudo-element.
  kStrict,     // :not()
  kForgiving,  // :is() drops what it cannot parse.
  kRelative,   // :has()
};

class SelectorParser {
 public:
  explicit SelectorParser(const SelectorScope& scope) : scope_(scope) {}

  SelectorListPtr List(TokenStream stream, ListForm form) {
    auto list = std::make_shared<SelectorList>();
    for (const TokenStream& part : stream.SplitAtCommas()) {
      if (Builder builder = {.form = form}; Complex(part, builder)) {
        list->push_back(std::move(builder.selector));
      } else if (form != ListForm::kForgiving) {
        return nullptr;
      }
    }
    return list;
  }

 private:
  // Parts are gathered from left to right, and turned round at the end.
  struct Builder {
    void Add(SimpleSelector part, uint32_t specificity) {
      uint32_t of_arguments = 0;
      for (size_t i = 0; part.arguments && i < part.arguments->size(); ++i) {
        of_arguments = std::max(of_arguments, (*part.arguments)[i].specificity);
        selector.weight = std::min(selector.weight + (*part.arguments)[i].weight, kMaxSelectorWeight);
      }
      if (counts_arguments) specificity = AddSpecificity(specificity, of_arguments);
      counts_arguments = true;
      selector.specificity = AddSpecificity(selector.specificity, specificity);
      ++selector.weight;
      selector.parts.push_back(std::move(part));
    }

    ListForm form;
    ComplexSelector selector = {};
    bool after_pseudo_element = false;
    bool counts_arguments = true;  // False for the :where() that is about to be added.
  };

  static Combinator ConsumeCombinator(TokenStream& stream) {
    const bool spaced = stream.SkipWhitespace();
    if (stream.TakeDelim('>')) return Combinator::kChild;
    if (stream.TakeDelim('+')) return Combinator::kNextSibling;
    if (stream.TakeDelim('~')) return Combinator::kLaterSibling;
    return spaced ? Combinator::kDescendant : Combinator::kNone;
  }

  SimpleSelector NestingSelector() const {
    return {.kind = scope_.parent_rule ? Kind::kIs : Kind::kScope, .arguments = scope_.parent_rule};
  }

  bool MentionsParent(TokenStream stream) const {
    for (const Token* token = stream.begin(); token != stream.end(); ++token) {
      const bool is_scope = token != stream.begin() && token->IsIdent("scope") && token[-1].IsDelim(':');
      if (token->IsDelim('&') || (is_scope && scope_.parent_is_scope)) return true;
    }
    return false;
  }

  bool Complex(TokenStream stream, Builder& builder) {
    const bool is_nested = builder.form == ListForm::kTopLevel && scope_.parent_rule;
    const bool has_ampersand = is_nested && MentionsParent(stream);
    Combinator combinator = ConsumeCombinator(stream);
    if (builder.form == ListForm::kRelative || (is_nested && (combinator != Combinator::kNone || !has_ampersand))) {
      builder.Add(is_nested ? NestingSelector() : SimpleSelector{.kind = Kind::kHasAnchor}, 0);
      if (combinator == Combinator::kNone) combinator = Combinator::kDescendant;
    } else if (combinator != Combinator::kNone) {
      return false;
    }

    std::vector<SimpleSelector>& parts = builder.selector.parts;
    while (true) {
      // Reversing each compound, and then the whole, leaves the parts of a compound in their written order.
      const auto start = std::ssize(parts);
      const bool crosses = combinator == Combinator::kSlot || combinator == Combinator::kPartHost;
      if (!(crosses ? ShadowCompound(stream, builder) : Compound(stream, builder))) return false;
      parts.back().combinator = combinator;
      std::reverse(parts.begin() + start, parts.end());
      if (stream.AtEnd()) break;
      combinator = ShadowCombinatorAt(stream);
      if (combinator == Combinator::kNone) combinator = ConsumeCombinator(stream);
      if (combinator == Combinator::kNone || builder.after_pseudo_element || crosses) return false;
    }
    std::ranges::reverse(parts);
    if (builder.selector.weight >= kMaxSelectorWeight) return false;
    parts = WithSingleArgumentsInlined(std::move(parts));
    parts.back().is_last = true;
    builder.selector.subject = SubjectOf(parts);
    return true;
  }

  // ::slotted() and ::part() are matched as combinators, since they lead to another element.
  static Combinator ShadowCombinatorAt(TokenStream stream) {
    if (!stream.NextRaw().IsDelim(':') || !stream.NextRaw().IsDelim(':')) return Combinator::kNone;
    if (stream.Peek().IsFunction("slotted")) return Combinator::kSlot;
    return stream.Peek().IsFunction("part") ? Combinator::kPartHost : Combinator::kNone;
  }

  bool ShadowCompound(TokenStream& stream, Builder& builder) {
    stream.NextRaw();
    stream.NextRaw();
    const Token& function = stream.NextRaw();
    TokenStream arguments = TokenStream::ContentsOf(function);
    if (builder.form != ListForm::kTopLevel || arguments.AtEnd()) return false;
    builder.Add({}, kTypeSpecificity);
    if (function.IsFunction("slotted")) {
      const SelectorListPtr list = List(std::exchange(arguments, {}), ListForm::kStrict);
      const auto combines = [](const SimpleSelector& part) { return part.combinator != Combinator::kNone; };
      if (!list || list->size() != 1 || std::ranges::any_of(list->front().parts, combines)) return false;
      builder.Add({.kind = Kind::kIs, .arguments = list}, 0);
    }
    while (const Token* name = arguments.Take(TokenType::kIdent)) builder.Add(Named(Kind::kPart, name->value), 0);
    const size_t first_state = builder.selector.parts.size();
    while (stream.Peek().IsDelim(':')) {
      if (!Subclass(stream, builder)) return false;
    }
    // A pseudo-element may follow either, but only a part has states, and neither shows its place in its tree.
    for (const SimpleSelector& part : std::span(builder.selector.parts).subspan(first_state)) {
      const bool is_pseudo_element =
          builder.after_pseudo_element && (part.kind == Kind::kUniversal || part.kind == Kind::kNever);
      if (function.IsFunction("slotted") ? !is_pseudo_element : part.kind == Kind::kHas || part.kind == Kind::kNth)
        return false;
    }
    return arguments.AtEnd();
  }

  bool Compound(TokenStream& stream, Builder& builder) {
    const Token* start = stream.begin();
    const size_t parts_before = builder.selector.parts.size();
    if (!TypeSelector(stream, builder)) return false;
    while (!stream.AtEnd()) {
      const Token& token = stream.Peek();
      if ((!token.IsDelim(':') && builder.after_pseudo_element) || ShadowCombinatorAt(stream) != Combinator::kNone)
        break;
      if (token.type != TokenType::kHash && token.type != TokenType::kSquareBrackets && !token.IsDelim('.') &&
          !token.IsDelim(':') && !token.IsDelim('&')) {
        break;
      }
      if (!Subclass(stream, builder)) return false;
    }
    if (builder.selector.parts.size() == parts_before) builder.Add({}, 0);
    return stream.begin() != start || ShadowCombinatorAt(stream) != Combinator::kNone;
  }

  struct NamePrefix {
    bool is_written = false;
    bool is_known = true;
    std::optional<Atom> url = std::nullopt;  // Absent for `*|`.
  };

  // https://drafts.csswg.org/selectors-4/#typedef-ns-prefix
  NamePrefix ConsumePrefix(TokenStream& stream) const {
    TokenStream rest = stream;
    const Token& prefix = rest.Peek();
    if (prefix.type == TokenType::kIdent || prefix.IsDelim('*')) rest.NextRaw();
    if (!rest.NextRaw().IsDelim('|') || rest.Peek().IsDelim('=')) return {};
    stream = rest;
    if (prefix.IsDelim('*')) return {.is_written = true};
    if (prefix.IsDelim('|')) return {.is_written = true, .url = Atom()};
    const std::optional<Atom> url = LookUpNamespace(prefix.value);
    return {.is_written = true, .is_known = url.has_value(), .url = url};
  }

  std::optional<Atom> LookUpNamespace(std::string_view prefix) const {
    if (!scope_.namespaces) return std::nullopt;
    const auto found = scope_.namespaces->find(prefix);
    return found == scope_.namespaces->end() ? std::nullopt : std::optional(found->second);
  }

  static SimpleSelector Named(Kind kind, std::string_view name) {
    SimpleSelector part = {.kind = kind, .name = Atom::FromUtf8(name)};
    part.lower_name = std::ranges::any_of(name, IsAsciiUpper) ? part.name.ToAsciiLower() : part.name;
    return part;
  }

  bool TypeSelector(TokenStream& stream, Builder& builder) const {
    const Token* start = stream.begin();
    const NamePrefix prefix = ConsumePrefix(stream);
    if (stream.Peek().type == TokenType::kIdent) {
      builder.Add(Named(Kind::kType, stream.NextRaw().value), kTypeSpecificity);
    } else if (stream.Peek().IsDelim('*')) {
      stream.NextRaw();
    } else if (prefix.is_written) {
      return false;
    }
    // In an argument, the default namespace holds only for a name that is written.
    const bool takes_default = builder.form == ListForm::kTopLevel || stream.begin() != start;
    if (const std::optional<Atom> url = prefix.is_written || !takes_default ? prefix.url : LookUpNamespace("")) {
      builder.Add({.kind = Kind::kNamespace, .name = *url}, 0);
    }
    return prefix.is_known;
  }

  bool Subclass(TokenStream& stream, Builder& builder) {
    const Token& token = stream.NextRaw();
    if (token.type == TokenType::kSquareBrackets) return AttributeSelector(TokenStream::ContentsOf(token), builder);
    if (token.type == TokenType::kHash) {
      builder.Add(Named(Kind::kId, token.value), kIdSpecificity);
      return token.is_id;
    }
    if (token.IsDelim('&')) {
      builder.Add(NestingSelector(), 0);
      return true;
    }
    const bool two_colons = token.IsDelim(':') && stream.Peek().IsDelim(':');
    if (two_colons) stream.NextRaw();
    const Token& name = stream.NextRaw();
    if (token.IsDelim('.')) {
      builder.Add(Named(Kind::kClass, name.value), kClassSpecificity);
      return name.type == TokenType::kIdent;
    }
    if (name.type != TokenType::kIdent && name.type != TokenType::kFunction) return false;
    if (two_colons || IndexOfName("before after first-line first-letter", name.value)) {
      return PseudoElementSelector(name, builder);
    }
    if (builder.after_pseudo_element) {
      // What may follow a pseudo-element is a state of it, and none is ever in one.
      builder.Add({.kind = Kind::kNever}, kClassSpecificity);
      return true;
    }
    const std::string lower = ToAsciiLower(name.value);
    return name.OpensBlock() ? FunctionalPseudoClass(lower, TokenStream::ContentsOf(name), builder)
                             : PseudoClass(lower, builder);
  }

  // https://drafts.csswg.org/selectors-4/#attribute-selectors
  bool AttributeSelector(TokenStream stream, Builder& builder) const {
    const NamePrefix prefix = ConsumePrefix(stream);
    const Token* name = stream.Take(TokenType::kIdent);
    if (!name || !prefix.is_known) return false;
    SimpleSelector part = Named(Kind::kAttribute, name->value);
    part.has_namespace = prefix.is_written && prefix.url != Atom();
    part.attribute_namespace = prefix.url.value_or(Atom());
    if (!stream.AtEnd()) {
      const Token& sign = stream.NextRaw();
      const size_t test = sign.type == TokenType::kDelim ? std::string_view("=~|^$*").find(sign.value) : SIZE_MAX;
      if (test == SIZE_MAX || (test > 0 && !stream.NextRaw().IsDelim('='))) return false;
      stream.SkipWhitespace();
      const Token& value = stream.Next();
      if (value.type != TokenType::kIdent && value.type != TokenType::kString) return false;
      part.test = static_cast<AttributeTest>(test + 1);
      part.value = DomString::FromUtf8(value.value);
      const std::optional<size_t> modifier = ConsumeOneOf(stream, "i s");
      part.ignores_case = modifier == 0;
      part.ignores_case_in_html = !modifier && IndexOfName(kCaselessAttributes, name->value);
    }
    builder.Add(std::move(part), kClassSpecificity);
    return stream.AtEnd();
  }

  static bool PseudoElementSelector(const Token& name, Builder& builder) {
    if (builder.form != ListForm::kTopLevel) return false;
    const std::optional<size_t> generated = IndexOfName(
        "before after marker placeholder|-webkit-input-placeholder backdrop "
        "file-selector-button|-webkit-file-upload-button first-letter first-line -webkit-slider-runnable-track "
        "-webkit-slider-thumb -webkit-progress-bar -webkit-progress-value -webkit-scrollbar -webkit-scrollbar-thumb "
        "-webkit-scrollbar-track -webkit-scrollbar-corner",
        name.value);
    const bool is_generated = generated && !name.OpensBlock() && !builder.after_pseudo_element;
    if (is_generated) builder.selector.pseudo = static_cast<PseudoElement>(*generated + 1);
    builder.Add({.kind = is_generated ? Kind::kUniversal : Kind::kNever}, kTypeSpecificity);
    builder.after_pseudo_element = true;
    return generated || IndexOfName(kUngeneratedPseudoElements, name.value) ||
           StartsWithIgnoringAsciiCase(name.value, "-webkit-");
  }

  bool PseudoClass(std::string_view name, Builder& builder) const {
    static constexpr Kind kPlainKinds[] = {Kind::kRoot, Kind::kScope, Kind::kEmpty, Kind::kDefined, Kind::kHost};
    SimpleSelector part = {.kind = Kind::kNever};
    if (const auto edge =
            IndexOfName("first-child last-child only-child first-of-type last-of-type only-of-type", name)) {
      part = {.kind = Kind::kNth, .from_end = *edge % 3 == 1, .of_type = *edge >= 3, .nth = {0, 1}};
      if (name.starts_with("only")) {
        builder.Add(part, 0);
        part.from_end = true;
      }
    } else if (const auto plain = IndexOfName("root scope empty defined host", name)) {
      part.kind = kPlainKinds[*plain];
    } else if (const auto state = IndexOfName(kStatePseudoClasses, name)) {
      part = {.kind = Kind::kState, .state = static_cast<dom::ElementState>(*state)};
    } else if (name == "read-only") {
      part = {.kind = Kind::kNotState, .state = dom::ElementState::kReadWrite};
    } else if (!IndexOfName(kUnreachablePseudoClasses, name)) {
      return false;
    }
    builder.Add(std::move(part), kClassSpecificity);
    return true;
  }

  bool FunctionalPseudoClass(std::string_view name, TokenStream arguments, Builder& builder) {
    SimpleSelector part = {.kind = Kind::kIs};
    if (const auto nth = IndexOfName("nth-child nth-last-child nth-of-type nth-last-of-type", name)) {
      const std::optional<AnPlusB> formula = ConsumeAnPlusB(arguments);
      if (!formula) return false;
      part = {.kind = Kind::kNth, .from_end = *nth % 2 == 1, .of_type = *nth >= 2, .nth = *formula};
      if (!part.of_type && arguments.TakeIdent("of")) part.arguments = List(arguments, ListForm::kStrict);
      if (!part.arguments && !(arguments.AtEnd() && !arguments.begin()[-1].IsIdent("of"))) return false;
    } else if (name == "lang" || name == "dir") {
      const Token& value = arguments.Next();
      const bool is_string = name == "lang" && value.type == TokenType::kString;
      if (!arguments.AtEnd() || (value.type != TokenType::kIdent && !is_string)) return false;
      part = {.kind = name == "lang" ? Kind::kLang : Kind::kDir, .value = DomString::FromUtf8(value.value)};
    } else if (name == "state") {
      const Token& state = arguments.Next();
      if (!arguments.AtEnd() || state.type != TokenType::kIdent) return false;
      part = Named(Kind::kCustomState, state.value);
    } else if (name == "host" || name == "host-context") {
      part = {.kind = name == "host" ? Kind::kHost : Kind::kHostContext,
              .arguments = List(arguments, ListForm::kStrict)};
      if (!part.arguments || part.arguments->size() != 1) return false;
    } else {
      if (name == "is" || name == "where" || name == "-webkit-any") {
        part.arguments = List(arguments, ListForm::kForgiving);
      } else if (name == "not") {
        part = {.kind = Kind::kNot, .arguments = List(arguments, ListForm::kStrict)};
      } else if (name == "has" && !std::exchange(inside_has_, true)) {
        part = {.kind = Kind::kHas, .arguments = List(arguments, ListForm::kRelative)};
        inside_has_ = false;
      }
      if (!part.arguments) return false;
      builder.counts_arguments = name != "where";
      builder.Add(std::move(part), 0);
      return true;
    }
    builder.Add(std::move(part), kClassSpecificity);
    return true;
  }

  const SelectorScope& scope_;
  bool inside_has_ = false;
};

}  // namespace

SelectorListPtr ParseSelectorList(TokenStream stream, const SelectorScope& scope) {
  return SelectorParser(scope).List(stream, ListForm::kTopLevel);
}

}  // namespace bulkhead::css
