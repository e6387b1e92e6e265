#pragma once

#include <cstdint>
#include <vector>

#include "renderer_process/css/properties/declaration.h"

namespace bulkhead::css {

// An origin or a layer. A higher one wins, but among important declarations a lower one does.
using CascadeLevel = uint16_t;
inline constexpr CascadeLevel kUserAgentLevel = 0;
inline constexpr CascadeLevel kPresentationalHintLevel = 1;
inline constexpr CascadeLevel kFirstAuthorLevel = 2;
inline constexpr CascadeLevel kStyleAttributeLevel = 0xffff;

struct MatchedBlock {
  bool operator==(const MatchedBlock&) const = default;

  BlockPtr block;
  CascadeLevel level;
  PseudoElement pseudo = PseudoElement::kNone;
};

// All that an element's styles depend on, besides its parent's style. Elements that agree in it share one.
struct MatchedRules : RefCounted<MatchedRules> {
  bool operator==(const MatchedRules&) const = default;

  std::vector<MatchedBlock> blocks;  // From the weakest to the strongest.
  Atom language;                     // Its own lang attribute.
};
using MatchPtr = RefPtr<const MatchedRules>;

}  // namespace bulkhead::css
