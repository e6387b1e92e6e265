#include "renderer_process/html/parser/formatting_list.h"

#include "renderer_process/dom/document.h"

namespace bulkhead::html {

void FormattingList::Trace(Visitor* visitor) const {
  for (const Entry& entry : entries_) {
    visitor->Trace(entry.element);
    visitor->Trace(entry.original);
  }
}

void FormattingList::Push(dom::Element& element, size_t stack_index) {
  // The "Noah's Ark" clause: at most three of a kind. We also keep no more than can nest.
  constexpr size_t kMostSinceMarker = 512;
  int alike = 0;
  for (size_t index = size(); index-- > 0;) {
    if (!entries_[index].element) break;
    const dom::Element& other = entries_[index].Model();
    if (size() - index == kMostSinceMarker ||
        (other.LocalName() == element.LocalName() && other.HasSameAttributes(element) && ++alike == 3)) {
      Erase(index);
      break;
    }
  }
  entries_.push_back({&element, stack_index});
}

void FormattingList::KeepOriginals() {
  for (Entry& entry : entries_) {
    if (entry.element && !entry.original)
      entry.original =
          dom::As<dom::Element>(&entry.element->CloneSelf(entry.element->NodeDocument().TemplateDocument()));
  }
}

void FormattingList::ClearToLastMarker() {
  while (!entries_.empty() && entries_.back().element) entries_.pop_back();
  if (!entries_.empty()) entries_.pop_back();
}

std::optional<size_t> FormattingList::IndexOf(const dom::Element& element) const {
  for (size_t index = size(); index-- > 0;) {
    if (entries_[index].element == &element) return index;
  }
  return std::nullopt;
}

std::optional<size_t> FormattingList::IndexOfLast(const Atom& local_name) const {
  for (size_t index = size(); index-- > 0;) {
    if (!entries_[index].element) break;
    if (entries_[index].element->LocalName() == local_name) return index;
  }
  return std::nullopt;
}

}  // namespace bulkhead::html
