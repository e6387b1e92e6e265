#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "browser_process/navigation/navigation_request.h"

namespace bulkhead::browser {

// What back and forward move through, for all the frames of a tab. Each frame has its own entries, and each entry that
// is pushed starts a new step of the whole tab. At a step, a frame shows its last entry that is not later.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history-infrastructure
class SessionHistory {
 public:
  // As in Chromium. Past it, the oldest step is forgotten.
  static constexpr size_t kMaxSteps = 50;

  struct Entry {
    NavigationRequest request;
    NavigationId document;   // The first that showed it. A step between entries that share it stays in the document.
    std::string state = {};  // history.state, serialized.
    std::string title = {};
    std::optional<PointF> scroll = {};
    bool is_scroll_manual = false;
    int id = 0;
    int step = 0;
  };

  // How a frame is known again when its parent's document is made anew.
  struct Nesting {
    NavigationId parent_document;
    size_t index = 0;  // Among the frames that this has made.
    std::string first_url = {};

    bool operator==(const Nesting&) const = default;
  };

  // These return the entry's id. Pushing drops all that is ahead. A frame's first entry makes no step.
  int Push(FrameId frame, Entry entry);
  int Replace(FrameId frame, int old_id, Entry entry);
  // The frame has gone, and so do its entries, unless they are shelved.
  void Forget(FrameId frame);

  // A frame that goes with its parent's document leaves its steps, for as long as that document has an entry.
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#nested-history
  void Shelve(FrameId frame, Nesting nesting) { shelved_.insert_or_assign(frame, std::move(nesting)); }
  // Gives those entries to the frame that takes its place. Returns the one to show, if there are any.
  const Entry* Restore(FrameId frame, const Nesting& nesting);
  bool HasSteps(FrameId frame) const { return entries_.contains(frame) && entries_.at(frame).size() > 1; }

  Entry* Find(FrameId frame, int id);
  // Null if the frame has none.
  const Entry* EntryAt(FrameId frame, int step) const;

  // In order. history.length is their number.
  std::vector<int> Steps() const;
  size_t CurrentIndex() const;
  void SetCurrentStep(int step) { current_step_ = step; }

 private:
  void DropOldestStep(int next_oldest);
  void DropOrphans();

  std::map<FrameId, std::vector<Entry>> entries_;
  std::map<FrameId, Nesting> shelved_;
  int first_step_ = 0;
  int current_step_ = 0;
  int last_id_ = 0;
};

}  // namespace bulkhead::browser
