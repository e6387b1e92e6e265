#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// The categories that the tree builder sorts elements into, as bits.
enum ElementTrait : uint16_t {
  kSpecial = 1 << 0,
  kEndsScope = 1 << 1,
  kEndsListItemScope = 1 << 2,
  kEndsButtonScope = 1 << 3,
  kEndsTableScope = 1 << 4,
  kImpliedEndTag = 1 << 5,
  kHeading = 1 << 6,
  kFostersContent = 1 << 7,  // What is misplaced in it moves in front of the table.
  kForeign = 1 << 8,
  kMathMlTextIntegrationPoint = 1 << 9,
  kHtmlIntegrationPoint = 1 << 10,
  kWatchesParser = 1 << 11,  // It gets MarkupElement::BeginParsing() and FinishParsing().
};

// https://html.spec.whatwg.org/#has-an-element-in-scope and its variants, as the traits that end each.
enum class Scope : uint16_t {
  kDefault = kEndsScope,
  kListItem = kEndsScope | kEndsListItemScope,
  kButton = kEndsScope | kEndsButtonScope,
  kTable = kEndsTableScope,
};

enum class Search : uint8_t {
  kName,
  kScope,
  kListItemScope,
  kButtonScope,
  kTableScope,
  kEndTag,
  kForeignEndTag,
  kOther
};

// An element with what the tree builder asks of it, so that a search of the stack never visits the nodes.
struct OpenElement {
  explicit OpenElement(dom::Element& node);
  bool Has(uint16_t any_of) const { return (traits & any_of) != 0; }

  Member<dom::Element> element;
  KnownName tag;  // Empty for any element but an HTML one.
  uint16_t traits;
  uint32_t serial = 0;  // No lower than that of any element below it.
};

// https://html.spec.whatwg.org/#the-stack-of-open-elements; index 0 is <html>.
class OpenElements {
 public:
  void Trace(Visitor* visitor) const;

  size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  const OpenElement& operator[](size_t index) const { return entries_[index]; }
  const OpenElement& Current() const { return entries_.back(); }

  void Push(const OpenElement& entry) {
    ++Tally(entry.tag);
    entries_.push_back(entry);
    entries_.back().serial = ++last_serial_;
  }
  void Pop();
  void PopToSize(size_t size);
  // Pops the innermost such element too.
  void PopThrough(KnownName tag);
  // Pops until the current node is one of `tags`, <template> or <html>.
  void ClearBackTo(std::initializer_list<KnownName> tags);
  void GenerateImpliedEndTags(KnownName except = {});
  void Insert(size_t index, const OpenElement& entry);
  void Erase(size_t index);
  // `element` has the name of the one that it replaces.
  void Replace(size_t index, dom::Element& element) { entries_[index].element = &element; }

  std::optional<size_t> IndexOf(const dom::Element& element) const;
  std::optional<size_t> IndexOfLast(KnownName tag) const;
  bool Contains(KnownName tag) const { return IndexOfLast(tag).has_value(); }
  bool HasInScope(KnownName tag, Scope scope = Scope::kDefault) const;
  bool IsInScope(size_t index) const;

  // The index of the innermost element that `ends` the search, or else 0. `search` and `name` must together decide
  // what `ends` says. A long search is remembered, so that repeating it costs only what has been opened since.
  size_t FindInnermost(Search search, const Atom& name, const auto& ends) const {
    constexpr size_t kShortSearch = 32;
    size_t index = size() - 1;
    for (size_t steps = 0; steps < kShortSearch; ++steps, --index) {
      if (index == 0 || ends(entries_[index])) return index;
    }
    Answer& last = answers_[name][std::to_underlying(search)];
    const bool still_holds = last.index < size() && entries_[last.index].serial <= last.serial;
    while (index > 0 && !ends(entries_[index]))
      index = still_holds && entries_[index].serial <= last.serial ? last.index : index - 1;
    last = {index, last_serial_};
    return index;
  }

 private:
  struct Answer {
    size_t index = 0;
    uint32_t serial = 0;
  };

  void RenewFrom(size_t index);
  uint32_t& Tally(KnownName tag) const { return tallies_[tag.hash % tallies_.size()]; }

  std::vector<OpenElement> entries_;
  uint32_t last_serial_ = 0;
  mutable std::unordered_map<Atom, std::array<Answer, std::to_underlying(Search::kOther) + 1>> answers_;
  // Nearly every start tag asks whether some element is open. Counting them by name answers "no" without a search,
  // so deep nesting costs linear time.
  mutable std::array<uint32_t, 256> tallies_ = {};
};

}  // namespace bulkhead::html
