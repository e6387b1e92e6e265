#include "renderer_process/css/selectors/selector_matcher.h"

#include <algorithm>

#include "renderer_process/css/style_flags.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::css {
namespace {

bool PassesAttributeTest(AttributeTest test, DomStringView actual, DomStringView wanted) {
  switch (test) {
    case AttributeTest::kExists: return true;
    case AttributeTest::kEquals: return actual == wanted;
    case AttributeTest::kHasWord:
      return actual.Contains(wanted) && std::ranges::contains(SplitOnAsciiWhitespace(actual), wanted);
    case AttributeTest::kDashPrefix:
      return actual.StartsWith(wanted) && (actual.size() == wanted.size() || actual[wanted.size()] == '-');
    case AttributeTest::kPrefix: return !wanted.empty() && actual.StartsWith(wanted);
    case AttributeTest::kSuffix: return !wanted.empty() && actual.EndsWith(wanted);
    case AttributeTest::kSubstring: return !wanted.empty() && actual.Contains(wanted);
  }
  return false;
}

bool PassesIgnoringCase(AttributeTest test, DomStringView actual, DomStringView wanted) {
  if (test == AttributeTest::kEquals) return EqualsIgnoringAsciiCase(actual, wanted);
  return PassesAttributeTest(test, ToAsciiLower(actual), ToAsciiLower(wanted));
}

[[gnu::noinline]] bool MatchesAttribute(const SimpleSelector& part, const dom::Element& element, bool is_html) {
  const Atom& name = is_html ? part.lower_name : part.name;
  const bool ignores_case = part.ignores_case || (is_html && part.ignores_case_in_html && !part.has_namespace);
  return std::ranges::any_of(element.Attributes(), [&](const dom::Attribute& attribute) {
    const bool is_named = part.has_namespace
                              ? attribute.LocalName() == name && (part.attribute_namespace.empty() ||
                                                                  attribute.namespace_uri == part.attribute_namespace)
                              : attribute.name == name && attribute.namespace_uri.empty();
    return is_named &&
           (ignores_case ? PassesIgnoringCase : PassesAttributeTest)(part.test, attribute.value, part.value);
  });
}

// The value of an attribute on the element or the nearest ancestor that has it.
DomString InheritedAttribute(const dom::Element& element, const Atom& name) {
  for (const dom::Node* at = &element; at; at = dom::ParentOrHost(*at)) {
    if (const DomString* value = at->IsElement() ? dom::As<dom::Element>(at)->FindAttribute(name) : nullptr)
      return *value;
  }
  return {};
}

bool IsEmptyElement(const dom::Element& element) {
  for (const dom::Node& child : dom::ChildrenOf(element)) {
    if (child.IsElement() || (child.IsText() && dom::As<dom::Text>(&child)->Length() > 0)) return false;
  }
  return true;
}

}  // namespace

SelectorMatcher::SelectorMatcher(const dom::Node& scope)
    : scope_(scope.IsDocument() ? scope.FirstElementChild() : &scope),
      quirks_(scope.NodeDocument().InQuirksMode()),
      is_html_document_(scope.NodeDocument().IsHtmlDocument()) {
  if (const dom::ShadowRoot* root = dom::ContainingShadowRoot(scope)) tree_.host = root->Host();
}

SelectorMatcher SelectorMatcher::ForStyle(const dom::Document& document) {
  SelectorMatcher matcher(document);
  matcher.records_dependencies_ = true;
  return matcher;
}

bool SelectorMatcher::MatchesAny(const SelectorList& list, dom::Element& element) {
  return std::ranges::any_of(list, [&](const ComplexSelector& selector) {
    return selector.pseudo == PseudoElement::kNone && Matches(selector, element);
  });
}

SelectorMatcher::Outcome SelectorMatcher::MatchFrom(const SimpleSelector* part, dom::Element& element) {
  for (; MatchesPart(*part, element); ++part) {
    if (part->is_last) return Outcome::kMatches;
    if (part->combinator != Combinator::kNone) return MatchAcross(part->combinator, part + 1, element);
  }
  return Outcome::kFailsHere;
}

SelectorMatcher::Outcome SelectorMatcher::MatchAcross(Combinator combinator, const SimpleSelector* rest,
                                                      dom::Element& element) {
  if (combinator == Combinator::kLaterSibling) return MatchEarlierSibling(rest, element);
  if (combinator == Combinator::kNextSibling) {
    Depend(element.Parent(), kChildrenDependOnNeighbors);
    dom::Element* previous = element.PreviousElementSibling();
    return previous ? MatchFrom(rest, *previous) : Outcome::kFailsForEarlierSiblings;
  }
  if (combinator == Combinator::kSlot || combinator == Combinator::kPartHost) {
    dom::Element* other = combinator == Combinator::kSlot ? tree_.slot : tree_.part_host;
    return other ? MatchFrom(rest, *other) : Outcome::kFailsForAncestors;
  }
  for (dom::Element& ancestor : dom::AncestorElementsOf(element)) {
    const Outcome outcome = MatchFrom(rest, ancestor);
    if (outcome == Outcome::kMatches || outcome == Outcome::kFailsForAncestors) return outcome;
    if (combinator == Combinator::kChild) return Outcome::kFailsForEarlierSiblings;
  }
  return tree_.host && element.IsInShadowTree() && MatchesHost(rest) ? Outcome::kMatches : Outcome::kFailsForAncestors;
}

// Seen from inside, the host stands above the tree, and has no features but :host and :host-context().
// https://drafts.csswg.org/css-scoping/#host-element-in-tree
bool SelectorMatcher::MatchesHost(const SimpleSelector* part) {
  using enum SimpleSelector::Kind;
  const auto matches_host = [this](const ComplexSelector& choice) { return MatchesHost(choice.parts.data()); };
  for (bool names_host = false; part->combinator == Combinator::kNone; ++part) {
    if (part->kind == kHost || part->kind == kHostContext) {
      if (!MatchesHostArguments(*part)) return false;
    } else if (part->kind == kIs ? std::ranges::none_of(*part->arguments, matches_host) : part->kind != kUniversal) {
      return false;
    }
    names_host |= part->kind != kUniversal;
    if (part->is_last) return names_host;
  }
  return false;
}

bool SelectorMatcher::MatchesHostArguments(const SimpleSelector& part) {
  if (!part.arguments) return true;
  const Tree inside = std::exchange(tree_, {});
  bool matches = false;
  for (dom::Node* at = inside.host; at && !matches;
       at = part.kind == SimpleSelector::Kind::kHostContext ? dom::ParentOrHost(*at) : nullptr) {
    matches = at->IsElement() && MatchesAny(*part.arguments, static_cast<dom::Element&>(*at));
  }
  tree_ = inside;
  return matches;
}

SelectorMatcher::Outcome SelectorMatcher::MatchEarlierSibling(const SimpleSelector* rest, dom::Element& element) {
  Depend(element.Parent(), kChildrenDependOnEarlierSiblings);
  auto& [last_start, last_outcome] = sibling_searches_[{rest, element.Parent()}];
  Outcome outcome = Outcome::kFailsHere;
  for (dom::Element* at = &element; outcome == Outcome::kFailsHere;) {
    // Inside :has() the answer is another for each anchor.
    if (at == last_start && !has_anchor_) {
      outcome = last_outcome;
    } else {
      at = at->PreviousElementSibling();
      outcome = at ? MatchFrom(rest, *at) : Outcome::kFailsForEarlierSiblings;
    }
  }
  last_start = &element;
  return last_outcome = outcome;
}

// Ids and classes ignore letter case in quirks mode.
inline bool SelectorMatcher::HasName(const Atom& actual, const SimpleSelector& part) const {
  return actual == part.name || (quirks_ && EqualsIgnoringAsciiCase(actual.View(), part.name.View()));
}

[[gnu::always_inline]] inline bool SelectorMatcher::MatchesPart(const SimpleSelector& part, dom::Element& element) {
  using enum SimpleSelector::Kind;
  const bool is_html = is_html_document_ && element.IsHtml();
  switch (part.kind) {
    case kUniversal: return true;
    case kType: return element.LocalName() == (is_html ? part.lower_name : part.name);
    case kId: return HasName(element.Id(), part);
    case kClass: return std::ranges::any_of(element.Classes(), [&](const Atom& name) { return HasName(name, part); });
    case kAttribute: return MatchesAttribute(part, element, is_html);
    default: return MatchesRarePart(part, element);
  }
}

bool SelectorMatcher::MatchesRarePart(const SimpleSelector& part, dom::Element& element) {
  using enum SimpleSelector::Kind;
  switch (part.kind) {
    case kNamespace: return element.NamespaceUri().value_or(Atom()) == part.name;
    case kIs: return MatchesAny(*part.arguments, element);
    case kNot: return !MatchesAny(*part.arguments, element);
    case kHas:
      return std::ranges::any_of(*part.arguments, [&](const ComplexSelector& one) { return MatchesHas(one, element); });
    case kHasAnchor: return &element == has_anchor_;
    case kNth: return MatchesNth(part, element);
    case kState:
      // A form is as valid as its controls.
      if (part.state >= dom::ElementState::kValid && element.HasChildNodes()) Depend(&element, kDependsOnDescendants);
      return element.HasState(part.state);
    case kNotState: return !element.HasState(part.state);
    case kRoot: return element.Parent() && element.Parent()->IsDocument();
    case kScope: return &element == scope_;
    case kEmpty: Depend(&element, kDependsOnEmptiness); return IsEmptyElement(element);
    case kDefined: return dom::IsDefined(element);
    case kCustomState: return dom::HasCustomState(element, part.name);
    case kPart: return std::ranges::contains(tree_.part_names, part.name);
    case kLang:
      return PassesIgnoringCase(AttributeTest::kDashPrefix, InheritedAttribute(element, "lang"_name), part.value);
    case kDir: {
      if (element.Has("dir"_name) || element.IsHtml("bdi"_name)) Depend(&element, kDependsOnDescendants);
      const bool is_rtl = element.HasState(dom::ElementState::kRightToLeft);
      return EqualsIgnoringAsciiCase(part.value, is_rtl ? DomStringView("rtl") : DomStringView("ltr"));
    }
    default: return false;
  }
}

// https://drafts.csswg.org/selectors-4/#relational
bool SelectorMatcher::MatchesHas(const ComplexSelector& relative, dom::Element& anchor) {
  if (const auto known = has_results_.find({&relative, &anchor}); known != has_results_.end()) return known->second;
  const bool found = SearchFromAnchor(relative, anchor);
  return has_results_[{&relative, &anchor}] = found;
}

bool SelectorMatcher::SearchFromAnchor(const ComplexSelector& relative, dom::Element& anchor) {
  // The subject is a child or a later sibling of the anchor, as the first combinator says, or else inside one.
  const Combinator first = relative.parts[relative.parts.size() - 2].combinator;
  const auto count = [&](Combinator combinator) {
    return std::ranges::count(relative.parts, combinator, &SimpleSelector::combinator);
  };
  const bool starts_beside = IsSiblingCombinator(first);
  const bool goes_deeper = count(Combinator::kDescendant) > 0 || count(Combinator::kChild) > (starts_beside ? 0 : 1);
  const bool has_bound = first == Combinator::kNextSibling && count(Combinator::kLaterSibling) == 0;
  starts_beside ? Depend(anchor.Parent(), kChildrenDependOnCousins) : Depend(&anchor, kDependsOnDescendants);

  const dom::Element* outer_anchor = std::exchange(has_anchor_, &anchor);
  bool found = false;
  auto steps_left = has_bound ? count(Combinator::kNextSibling) : PTRDIFF_MAX;
  dom::Element* top = starts_beside ? anchor.NextElementSibling() : anchor.FirstElementChild();
  for (; top && steps_left > 0; top = top->NextElementSibling(), --steps_left) {
    for (dom::Element* at = top; at && !found; at = goes_deeper ? dom::NextElementInTree(*at, top) : nullptr) {
      found = Matches(relative, *at);
    }
    if (found) break;
  }
  has_anchor_ = outer_anchor;
  // After a lone `~`, the siblings that were passed would each find the same, so a list is searched only once.
  if (first == Combinator::kLaterSibling && count(first) == 1 && count(Combinator::kNextSibling) == 0) {
    for (dom::Element* passed = anchor.NextElementSibling(); passed != top; passed = passed->NextElementSibling())
      has_results_[{&relative, passed}] = found;
  }
  return found;
}

bool SelectorMatcher::MatchesNth(const SimpleSelector& part, dom::Element& element) {
  if (part.nth.a == 0 && part.nth.b == 1 && !part.of_type && !part.arguments) {
    Depend(element.Parent(), kChildrenDependOnNeighbors);
    return !(part.from_end ? element.NextElementSibling() : element.PreviousElementSibling());
  }
  Depend(element.Parent(), part.from_end ? kChildrenDependOnLaterSiblings : kChildrenDependOnEarlierSiblings);
  return (!part.arguments || MatchesAny(*part.arguments, element)) && part.nth.Matches(PositionOf(part, element));
}

// Counts from 1. Once a few counts have been long, all the siblings are numbered, so that a list costs linear time.
int SelectorMatcher::PositionOf(const SimpleSelector& part, dom::Element& element) {
  constexpr int kLongCount = 16;
  constexpr int kFewLongCounts = 8;
  const auto toward_edge = part.from_end ? &dom::Node::NextElementSibling : &dom::Node::PreviousElementSibling;
  const auto counts = [&](dom::Element& sibling) {
    if (part.arguments) return MatchesAny(*part.arguments, sibling);
    return !part.of_type || (sibling.LocalName() == element.LocalName() &&
                             sibling.NamespaceUri().value_or(Atom()) == element.NamespaceUri().value_or(Atom()));
  };
  auto& known = positions_[{part.arguments.get(), part.from_end * 2 + part.of_type}];
  if (const auto found = known.find(&element); found != known.end()) return found->second;

  int position = 1;
  int steps = 0;
  dom::Element* sibling = (element.*toward_edge)();
  for (; sibling; sibling = (sibling->*toward_edge)()) {
    if (++steps == kLongCount && ++long_counts_ > kFewLongCounts) break;
    position += counts(*sibling);
  }
  if (!sibling) return position;

  const auto from_edge = part.from_end ? &dom::Node::PreviousElementSibling : &dom::Node::NextElementSibling;
  sibling = part.from_end ? element.Parent()->LastElementChild() : element.Parent()->FirstElementChild();
  for (position = 0; sibling; sibling = (sibling->*from_edge)()) {
    if (counts(*sibling)) known[sibling] = ++position;
  }
  return known[&element];
}

void SelectorMatcher::Depend(dom::Node* node, uint16_t flag) const {
  if (records_dependencies_ && node) AddStyleFlag(*node, flag);
}

}  // namespace bulkhead::css
