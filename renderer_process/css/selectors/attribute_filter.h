#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>

#include "renderer_process/css/selectors/selector.h"

namespace bulkhead::css {

// A Bloom filter of the pairs of neighbouring characters in one element's attributes. Every test of a value needs that
// value somewhere in the attribute, so this rejects most selectors such as `[class*=icon-home]` without a search.
class AttributeFilter {
 public:
  struct Needs {
    const Atom* name = nullptr;  // Null if the selector's subject has no such test.
    std::array<uint16_t, 4> pairs = {};
  };

  static Needs NeedsOf(const ComplexSelector& selector) {
    for (const SimpleSelector& part : selector.parts) {
      const bool has_plain_name = part.name == part.lower_name && !part.has_namespace;
      if (part.kind == SimpleSelector::Kind::kAttribute && has_plain_name && part.value.size() >= 2) {
        // From the end, as values that belong together tend to start alike.
        const DomStringView value = part.value;
        Needs needs = {.name = &part.name};
        for (size_t i = 0, end = value.size(); i < needs.pairs.size(); ++i, end = std::max<size_t>(end - 1, 2))
          needs.pairs[i] = SlotOf(value[end - 2], value[end - 1]);
        return needs;
      }
      if (part.combinator != Combinator::kNone) break;
    }
    return {};
  }

  explicit AttributeFilter(const dom::Element& element) : element_(element) {}

  bool MayMeet(const Needs& needs) {
    if (!needs.name) return true;
    const auto is_added = [&](const Atom* name) { return *name == *needs.name; };
    if (std::none_of(added_.begin(), added_.begin() + added_count_, is_added)) {
      if (added_count_ == added_.size()) return true;
      Add(*needs.name);
    }
    return std::ranges::all_of(needs.pairs, [this](uint16_t slot) { return pairs_[slot]; });
  }

 private:
  static constexpr int kSlotBits = 10;
  // The two cases of a letter differ in one bit.
  static uint16_t SlotOf(uint32_t first, uint32_t second) {
    return static_cast<uint16_t>(((first | 0x20) << 16 | second | 0x20) * 0x9e3779b1 >> (32 - kSlotBits));
  }

  void Add(const Atom& name) {
    added_[added_count_++] = &name;
    const DomString* value = element_.FindAttribute(name);
    if (!value) return;
    value->View().Visit([this](auto characters) {
      for (size_t i = 1; i < characters.size(); ++i) pairs_[SlotOf(characters[i - 1], characters[i])] = true;
    });
  }

  const dom::Element& element_;
  std::bitset<1 << kSlotBits> pairs_;
  std::array<const Atom*, 4> added_ = {};
  size_t added_count_ = 0;
};

}  // namespace bulkhead::css
