#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "renderer_process/css/selectors/selector_key.h"

namespace bulkhead::css {

// A Bloom filter of the types, ids and classes above the element that is being styled. It rejects most selectors such
// as `.sidebar a` without a walk up the tree.
class AncestorFilter {
 public:
  // Some of what a selector needs among its subject's ancestors. Zeros fill it up.
  using Needs = std::array<uint32_t, 3>;

  static Needs NeedsOf(const ComplexSelector& selector, const SelectorKeys& keys) {
    Needs needs = {};
    size_t count = 0;
    bool is_ancestor = false;
    for (const SimpleSelector& part : selector.parts) {
      const uint32_t key = part.kind == SimpleSelector::Kind::kAttribute ? 0 : keys.OfPart(part);
      if (is_ancestor && key != 0 && count < needs.size()) needs[count++] = key;
      if (part.combinator != Combinator::kNone) is_ancestor = !IsSiblingCombinator(part.combinator);
    }
    return needs;
  }

  bool MayMeet(const Needs& needs) const {
    return std::ranges::all_of(needs, [this](uint32_t key) { return key == 0 || counts_[SlotOf(key)] != 0; });
  }

  void Push(const dom::Element& ancestor, const SelectorKeys& keys) {
    starts_.push_back(slots_.size());
    keys.ForEachName(ancestor, [this](uint32_t key) { ++counts_[slots_.emplace_back(SlotOf(key))]; });
  }

  void Pop() {
    for (; slots_.size() > starts_.back(); slots_.pop_back()) --counts_[slots_.back()];
    starts_.pop_back();
  }

 private:
  static constexpr int kSlotBits = 11;
  static uint16_t SlotOf(uint32_t key) { return static_cast<uint16_t>(key * 0x9e3779b1 >> (32 - kSlotBits)); }

  std::array<uint32_t, 1 << kSlotBits> counts_ = {};
  std::vector<uint16_t> slots_;  // Those that each ancestor added, and where each one's start.
  std::vector<size_t> starts_;
};

}  // namespace bulkhead::css
