#include "browser_process/tabs/session_history.h"

#include <algorithm>
#include <set>
#include <utility>

namespace bulkhead::browser {

int SessionHistory::Push(FrameId frame, Entry entry) {
  entry.id = ++last_id_;
  if (entries_.contains(frame)) {
    for (auto& [id, entries] : entries_) {
      std::erase_if(entries, [this](const Entry& other) { return other.step > current_step_; });
    }
    entry.step = ++current_step_;
  }
  entries_[frame].push_back(std::move(entry));
  if (const std::vector<int> steps = Steps(); steps.size() > kMaxSteps) DropOldestStep(steps[1]);
  DropOrphans();
  return last_id_;
}

int SessionHistory::Replace(FrameId frame, int old_id, Entry entry) {
  Entry* old = Find(frame, old_id);
  if (!old) return Push(frame, std::move(entry));
  entry.id = ++last_id_;
  entry.step = old->step;
  *old = std::move(entry);
  DropOrphans();
  return last_id_;
}

void SessionHistory::Forget(FrameId frame) {
  if (shelved_.contains(frame)) return;
  entries_.erase(frame);
  DropOrphans();
}

const SessionHistory::Entry* SessionHistory::Restore(FrameId frame, const Nesting& nesting) {
  const auto found = std::ranges::find_if(shelved_, [&nesting](const auto& shelf) { return shelf.second == nesting; });
  if (found == shelved_.end()) return nullptr;
  auto old = entries_.extract(shelved_.extract(found).key());
  if (!old) return nullptr;
  entries_[frame] = std::move(old.mapped());
  return EntryAt(frame, current_step_);
}

void SessionHistory::DropOrphans() {
  for (size_t count = 0; std::exchange(count, shelved_.size()) != shelved_.size();) {
    std::set<NavigationId> documents;
    for (const auto& [frame, entries] : entries_) {
      for (const Entry& entry : entries) documents.insert(entry.document);
    }
    for (auto next = shelved_.begin(); next != shelved_.end();) {
      const auto shelf = next++;
      if (!documents.contains(shelf->second.parent_document)) entries_.erase(shelved_.extract(shelf).key());
    }
  }
}

void SessionHistory::DropOldestStep(int next_oldest) {
  first_step_ = next_oldest;
  for (auto& [id, entries] : entries_) {
    while (entries.size() > 1 && entries[1].step <= first_step_) entries.erase(entries.begin());
  }
}

SessionHistory::Entry* SessionHistory::Find(FrameId frame, int id) {
  const auto entries = entries_.find(frame);
  if (entries == entries_.end()) return nullptr;
  const auto found = std::ranges::find(entries->second, id, &Entry::id);
  return found == entries->second.end() ? nullptr : &*found;
}

const SessionHistory::Entry* SessionHistory::EntryAt(FrameId frame, int step) const {
  const auto entries = entries_.find(frame);
  if (entries == entries_.end()) return nullptr;
  const Entry* latest = nullptr;
  for (const Entry& entry : entries->second) {
    if (entry.step <= step) latest = &entry;
  }
  return latest;
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#getting-all-used-history-steps
std::vector<int> SessionHistory::Steps() const {
  std::vector<int> steps = {first_step_};
  for (const auto& [id, entries] : entries_) {
    for (const Entry& entry : entries) {
      if (entry.step > first_step_) steps.push_back(entry.step);
    }
  }
  std::ranges::sort(steps);
  return steps;
}

// The current step may have gone with its frame.
size_t SessionHistory::CurrentIndex() const {
  return std::ranges::count_if(Steps(), [this](int step) { return step > first_step_ && step <= current_step_; });
}

}  // namespace bulkhead::browser
