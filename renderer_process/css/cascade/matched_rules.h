#pragma once

#include <cstdint>
#include <vector>

#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/sheets/container_query.h"

namespace bulkhead::css {

// An origin or a layer in the low half, and in the high half the tree that an author's rule is from. A higher one wins,
// but among important declarations a lower one does. https://drafts.csswg.org/css-cascade-5/#cascade-context
using CascadeLevel = uint32_t;
inline constexpr CascadeLevel kUserAgentLevel = 0;
inline constexpr CascadeLevel kPresentationalHintLevel = 1;
inline constexpr CascadeLevel kFirstAuthorLevel = 2;
inline constexpr CascadeLevel kLastAuthorLevel = 0xfffe;
// Trees are numbered from the innermost, the element's own shadow tree, outwards.
inline constexpr CascadeLevel kTreeStep = 1 << 16;
inline constexpr CascadeLevel kOwnTree = 0x8000 * kTreeStep;
inline constexpr CascadeLevel kStyleAttributeLevel = kOwnTree + kLastAuthorLevel + 1;

struct MatchedBlock {
  bool operator==(const MatchedBlock&) const = default;

  BlockPtr block;
  CascadeLevel level;
  PseudoElement pseudo = PseudoElement::kNone;
  ContainerQueryPtr condition = nullptr;
};

// All that an element's styles depend on, besides its parent's style. Elements that agree in it share one.
struct MatchedRules : RefCounted<MatchedRules> {
  bool operator==(const MatchedRules&) const = default;

  std::vector<MatchedBlock> blocks;     // From the weakest to the strongest.
  Atom language;                        // Its own lang attribute.
  std::optional<SizeF> container_size;  // If layout has measured it as a query container.
  bool is_in_top_layer = false;
};
using MatchPtr = RefPtr<const MatchedRules>;

}  // namespace bulkhead::css
