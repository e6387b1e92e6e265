#pragma once

#include <cstdint>
#include <iterator>
#include <memory>
#include <unordered_map>
#include <vector>

#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::dom {

// One target's listeners, in the order in which they were added. A dispatch walks the list itself and not a copy, so
// what is removed meanwhile leaves a gap. The gaps are closed once they are half of the list.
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
  void Add(Entry entry) {
    if (places_) places_->emplace(KeyOf(entry.type, *entry.listener), size());
    entries_.push_back(std::move(entry));
  }

  template <typename Predicate>
  Entry* Find(const Atom& type, Predicate matches) {
    for (Entry& entry : entries_) {
      if (entry.type == type && entry.listener && matches(entry)) return &entry;
    }
    return nullptr;
  }

  // The same, where `matches` accepts only what equals `listener`. It is quick however long the list is.
  template <typename Predicate>
  Entry* Find(const Atom& type, const EventListener& listener, Predicate matches) {
    constexpr size_t kLongList = 64;
    if (size() < kLongList) return Find(type, matches);
    if (!places_) {
      places_ = std::make_unique<std::unordered_multimap<size_t, size_t>>();
      for (size_t index = 0; index < size(); ++index) {
        if (entries_[index].listener) places_->emplace(KeyOf(entries_[index].type, *entries_[index].listener), index);
      }
    }
    for (auto [place, last] = places_->equal_range(KeyOf(type, listener)); place != last;) {
      Entry& entry = entries_[place->second];
      if (entry.listener && entry.type == type && matches(entry)) return &entry;
      place = entry.listener ? std::next(place) : places_->erase(place);
    }
    return nullptr;
  }

  void Remove(Entry& entry) {
    entry.listener = nullptr;
    ++gaps_;
    CloseGaps();
  }

  void BeginWalk() { ++walks_; }
  void EndWalk() {
    --walks_;
    CloseGaps();
  }

 private:
  static size_t KeyOf(const Atom& type, const EventListener& listener) { return type.Hash() ^ listener.Hash(); }

  void CloseGaps() {
    if (walks_ > 0 || gaps_ * 2 <= size()) return;
    std::erase_if(entries_, [](const Entry& entry) { return !entry.listener; });
    gaps_ = 0;
    places_.reset();
  }

  std::vector<Entry> entries_;
  uint32_t walks_ = 0;
  uint32_t gaps_ = 0;
  std::unique_ptr<std::unordered_multimap<size_t, size_t>> places_;  // Of the entries, by their keys.
};

}  // namespace bulkhead::dom
