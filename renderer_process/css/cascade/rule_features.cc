#include "renderer_process/css/cascade/rule_features.h"

#include <algorithm>

namespace bulkhead::css {

void RuleFeatures::Add(const ComplexSelector& selector, const SelectorKeys& keys, KeyMask subject_keys) {
  Subject subject = {.keys = keys, .mask = subject_keys};
  AddComplex(selector, {.self = true}, subject);
  longest_sibling_chain_ = std::max(longest_sibling_chain_, subject.sibling_steps);
}

// An element that becomes a root or a limit changes the rules of all that is inside it.
void RuleFeatures::Add(const RuleScope& scope, const SelectorKeys& keys) {
  if (scope.outer) Add(*scope.outer, keys);
  for (const SelectorList* list : {scope.roots.get(), scope.limits.get()}) {
    for (size_t i = 0; list && i < list->size(); ++i) {
      Subject subject = {.keys = keys, .mask = kEveryKey};
      AddComplex((*list)[i], {.self = true, .descendants = kEveryKey}, subject);
      longest_sibling_chain_ = std::max(longest_sibling_chain_, subject.sibling_steps);
    }
  }
}

void RuleFeatures::AddComplex(const ComplexSelector& selector, Invalidation reach, Subject& subject) {
  // All that a relative selector tests lies below or after its anchor, which then passes the change on.
  const bool is_relative = selector.parts.back().kind == SimpleSelector::Kind::kHasAnchor;
  for (const SimpleSelector& part : selector.parts) {
    AddPart(part, reach, subject);
    if (part.combinator == Combinator::kNone || is_relative) continue;
    if (part.combinator == Combinator::kNextSibling) ++subject.sibling_steps;
    if (IsSiblingCombinator(part.combinator)) position_ |= reach;
    if (reach.has_anchors || reach.all_siblings) {
      // As in :has(:is(a b)), where `a` may be inside the anchor, or be it, or be above it.
      reach |= {.self = true, .later_siblings = true, .descendants = kEveryKey};
    } else if (IsSiblingCombinator(part.combinator)) {
      reach = {.later_siblings = true};
    } else {
      reach = {.descendants = subject.mask};
    }
  }
}

void RuleFeatures::AddPart(const SimpleSelector& part, const Invalidation& reach, Subject& subject) {
  using enum SimpleSelector::Kind;
  Invalidation of_arguments = reach;
  switch (part.kind) {
    case kId:
    case kClass:
    case kAttribute: (part.has_namespace ? namespaced_attribute_ : by_key_[subject.keys.OfPart(part)]) |= reach; break;
    case kHostContext: of_arguments |= {.self = true, .descendants = kEveryKey}; break;
    case kState:
      if (part.state < dom::ElementState::kValid) break;
      [[fallthrough]];
    case kHas:
      uses_has_ = true;
      position_ |= reach;
      of_arguments = {.has_anchors = true};
      break;
    case kNth:
    case kEmpty:
      position_ |= reach;
      of_arguments.all_siblings = true;
      counts_filtered_siblings_ |= part.arguments != nullptr;
      break;
    default: break;
  }
  if (!part.arguments) return;
  for (const ComplexSelector& argument : *part.arguments) AddComplex(argument, of_arguments, subject);
}

}  // namespace bulkhead::css
