#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// The <a>, <b>, <i> and similar elements that have not been closed, which reopen after a block has cut them off.
// https://html.spec.whatwg.org/#the-list-of-active-formatting-elements
class FormattingList {
 public:
  struct Entry {
    // What a new element for it is a copy of.
    dom::Element& Model() const { return original ? *original : *element; }

    Member<dom::Element> element;             // Null for a marker, which keeps formatting from leaking into a cell.
    size_t stack_hint = 0;                    // Where it was last seen among the open elements.
    Member<dom::Element> original = nullptr;  // An inert copy from before any script could change it.
  };

  void Trace(Visitor* visitor) const;

  size_t size() const { return entries_.size(); }
  Entry& operator[](size_t index) { return entries_[index]; }

  void Push(dom::Element& element, size_t stack_index);
  void PushMarker() { entries_.emplace_back(); }
  void ClearToLastMarker();
  void Insert(size_t index, const Entry& entry) { entries_.insert(entries_.begin() + index, entry); }
  // The standard keeps each token. We keep nothing until a script is about to run.
  void KeepOriginals();
  void Erase(size_t index) { entries_.erase(entries_.begin() + index); }

  std::optional<size_t> IndexOf(const dom::Element& element) const;
  // Looks no further back than the last marker.
  std::optional<size_t> IndexOfLast(const Atom& local_name) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace bulkhead::html
