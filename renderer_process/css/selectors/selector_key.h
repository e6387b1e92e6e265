// A key is the hash of a type, id, class or attribute name. Rules are filed under keys, the ancestor filter counts
// them, and invalidation looks them up. Two names may share a key, which only costs a needless test.
#pragma once

#include <cstdint>

#include "renderer_process/css/selectors/selector.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::css {

// Where names match in any letter case, the key is that of the name in lower case.
class SelectorKeys {
 public:
  explicit SelectorKeys(bool quirks) : quirks_(quirks) {}

  uint32_t OfId(const Atom& id) const { return HashOfName(id, quirks_) * 3; }
  uint32_t OfClass(const Atom& name) const { return HashOfName(name, quirks_) * 5; }
  static uint32_t OfAttribute(const Atom& name, const dom::Element& owner) {
    return HashOfName(name, KeepsCase(owner)) * 7;
  }

  // 0 for a kind of selector that has no key.
  uint32_t OfPart(const SimpleSelector& part) const {
    const Atom& name = quirks_ ? part.lower_name : part.name;
    switch (part.kind) {
      case SimpleSelector::Kind::kType: return part.lower_name.Hash();
      case SimpleSelector::Kind::kId: return name.Hash() * 3;
      case SimpleSelector::Kind::kClass: return name.Hash() * 5;
      case SimpleSelector::Kind::kAttribute: return part.has_namespace ? 0 : part.lower_name.Hash() * 7;
      default: return 0;
    }
  }

  // The keys of the element's type, id and classes.
  void ForEachName(const dom::Element& element, const auto& visit) const {
    visit(HashOfName(element.LocalName(), KeepsCase(element)));
    if (!element.Id().empty()) visit(OfId(element.Id()));
    for (const Atom& name : element.Classes()) visit(OfClass(name));
  }

 private:
  static bool KeepsCase(const dom::Element& element) {
    return !element.IsHtml() || !element.NodeDocument().IsHtmlDocument();
  }
  static uint32_t HashOfName(const Atom& name, bool folds) { return folds ? name.ToAsciiLower().Hash() : name.Hash(); }

  bool quirks_;
};

// A set of keys in one word: each key is one of its 64 bits.
using KeyMask = uint64_t;
inline constexpr KeyMask kEveryKey = ~KeyMask{0};
inline KeyMask MaskOfKey(uint32_t key) { return KeyMask{1} << (key * 0x9e3779b1 >> 26); }

// The part of a selector's subject that the fewest elements are likely to match. Null if none has a key.
inline const SimpleSelector* RarestSubjectPart(const ComplexSelector& selector) {
  using enum SimpleSelector::Kind;
  for (const SimpleSelector::Kind kind : {kId, kClass, kType, kAttribute}) {
    for (const SimpleSelector& part : selector.parts) {
      if (part.kind == kind && !part.has_namespace) return &part;
      if (part.combinator != Combinator::kNone) break;
    }
  }
  return nullptr;
}

}  // namespace bulkhead::css
