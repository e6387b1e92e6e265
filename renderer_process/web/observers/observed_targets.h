#pragma once

#include <algorithm>
#include <list>
#include <unordered_map>

#include "renderer_process/web/observers/layout_observers.h"

namespace bulkhead::web {

// An observer's targets, in the order in which they were added, each with what was last reported of it.
template <typename State>
class ObservedTargets {
 public:
  struct Entry {
    WeakMember<dom::Element> target;
    const dom::Element* address;
    State state;
  };

  void Trace(Visitor* visitor) const {
    for (const Entry& entry : entries_) visitor->Trace(entry.target);
  }

  State* Find(const dom::Element& target) {
    const auto found = places_.find(&target);
    return found == places_.end() || !found->second->target ? nullptr : &found->second->state;
  }

  // `document` is the observer's.
  void Add(dom::Element& target, State state, GcObject& observer, dom::Document& document) {
    Remove(target, observer);
    places_.emplace(&target, entries_.insert(entries_.end(), {&target, &target, state}));
    LayoutObservers::Attach(target, observer, document);
  }

  void Remove(dom::Element& target, GcObject& observer) {
    if (const auto place = places_.extract(&target)) entries_.erase(place.mapped());
    LayoutObservers::Detach(target, observer);
  }

  void Clear(GcObject& observer) {
    for (const Entry& entry : Living()) LayoutObservers::Detach(*entry.target, observer);
    entries_.clear();
    places_.clear();
  }

  // A target may still be collected while the caller allocates.
  std::list<Entry>& Living() {
    entries_.remove_if([this](const Entry& entry) { return !entry.target && places_.erase(entry.address) > 0; });
    return entries_;
  }

 private:
  std::list<Entry> entries_;
  std::unordered_map<const dom::Element*, typename std::list<Entry>::iterator> places_;
};

}  // namespace bulkhead::web
