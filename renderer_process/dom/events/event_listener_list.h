#pragma once

#include <cstdint>
#include <vector>

#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::dom {

// One target's listeners, in the order in which they were added. A dispatch walks the list itself and not a copy, so
// what is removed meanwhile leaves a gap until the last dispatch is over.
class EventListenerList final : public GcObject {
 public:
  struct Entry {
    Atom type;
    Member<EventListener> listener;  // Null for a gap.
    ListenerOptions options;
    bool is_handler = false;
  };

  void Trace(Visitor* visitor) const override {
    for (const Entry& entry : entries_) visitor->Trace(entry.listener);
  }

  size_t size() const { return entries_.size(); }
  Entry& operator[](size_t index) { return entries_[index]; }
  void Add(Entry entry) { entries_.push_back(std::move(entry)); }

  template <typename Predicate>
  Entry* Find(const Atom& type, Predicate matches) {
    for (Entry& entry : entries_) {
      if (entry.type == type && entry.listener && matches(entry)) return &entry;
    }
    return nullptr;
  }

  void Remove(Entry& entry) {
    entry.listener = nullptr;
    has_gaps_ = true;
    CloseGaps();
  }

  void BeginWalk() { ++walks_; }
  void EndWalk() {
    --walks_;
    CloseGaps();
  }

 private:
  void CloseGaps() {
    if (walks_ > 0 || !has_gaps_) return;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.listener; });
    has_gaps_ = false;
  }

  std::vector<Entry> entries_;
  uint32_t walks_ = 0;
  bool has_gaps_ = false;
};

}  // namespace bulkhead::dom
