#pragma once

#include <cstdint>
#include <unordered_map>

#include "renderer_process/css/selectors/selector_key.h"

namespace bulkhead::css {

// Which elements may match other rules once an element has changed in some way.
struct Invalidation {
  void operator|=(const Invalidation& other) {
    self |= other.self;
    later_siblings |= other.later_siblings;
    all_siblings |= other.all_siblings;
    has_anchors |= other.has_anchors;
    descendants |= other.descendants;
  }

  bool self = false;
  bool later_siblings = false;
  bool all_siblings = false;  // From :nth-child(... of ...).
  bool has_anchors = false;   // Those that test it with :has().
  KeyMask descendants = 0;    // Those with one of these types, ids or classes.
};

// What the selectors in use mention, and where. From `.dark .row a` it learns that a change to the class `dark`
// concerns only the `a` elements below, and it knows that a class which no selector mentions concerns nothing.
class RuleFeatures {
 public:
  // Each element that the selector matches has one of `subject_keys`.
  void Add(const ComplexSelector& selector, const SelectorKeys& keys, KeyMask subject_keys);
  void Add(const RuleScope& scope, const SelectorKeys& keys);

  // For a change to the id, class or attribute with this key.
  Invalidation ForKey(uint32_t key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? Invalidation{} : found->second;
  }
  // For a change to an attribute in a namespace.
  const Invalidation& ForNamespacedAttribute() const { return namespaced_attribute_; }
  // For an element whose place among its siblings has changed, or what :empty or :has() says of it.
  const Invalidation& ForPosition() const { return position_; }
  // How many siblings a chain of + can span.
  int LongestSiblingChain() const { return longest_sibling_chain_; }
  bool UsesHas() const { return uses_has_; }
  // Whether any selector has :nth-child(... of ...).
  bool CountsFilteredSiblings() const { return counts_filtered_siblings_; }

 private:
  struct Subject {
    const SelectorKeys& keys;
    KeyMask mask;
    int sibling_steps = 0;
  };

  // `reach` is what depends on the element that the selector's rightmost compound tests.
  void AddComplex(const ComplexSelector& selector, Invalidation reach, Subject& subject);
  void AddPart(const SimpleSelector& part, const Invalidation& reach, Subject& subject);

  std::unordered_map<uint32_t, Invalidation> by_key_;
  Invalidation namespaced_attribute_;
  Invalidation position_;
  int longest_sibling_chain_ = 0;
  bool uses_has_ = false;
  bool counts_filtered_siblings_ = false;
};

}  // namespace bulkhead::css
