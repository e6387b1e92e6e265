#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::html {

// Markup repeats itself: the same few names, class lists and runs of indentation come again and again. This remembers
// one string or atom for each of a few slots, so that a repeat shares it, at the cost of one comparison.
template <typename String>
class StringCache {
 public:
  String Get(std::u16string_view text) {
    if (text.empty() || text.size() > kLongest) return String(text);
    const size_t hash = text.front() * 7 + text[text.size() / 2] * 3 + text.back() * 11 + text.size();
    Slot& slot = slots_[hash % slots_.size()];
    if (slot.latin1.size() != text.size() || !Equal(slot.latin1, text)) {
      slot.string = String(text);
      slot.latin1 = slot.string.View().IsLatin1() ? slot.string.View().Latin1Bytes() : std::string_view();
    }
    return slot.string;
  }

 private:
  static constexpr size_t kLongest = 48;

  struct Slot {
    String string;
    std::string_view latin1;
  };

  static bool Equal(std::string_view latin1, std::u16string_view text) {
    for (size_t at = 0; at < text.size(); ++at) {
      if (static_cast<unsigned char>(latin1[at]) != text[at]) return false;
    }
    return true;
  }

  std::array<Slot, 64> slots_;
};

}  // namespace bulkhead::html
