#pragma once

#include <deque>
#include <memory>
#include <string>

#include "browser_process/devtools/call.h"
#include "browser_process/tabs/dialog.h"

namespace bulkhead::browser::devtools {

class InspectedTab;

// The dialogs of one tab that wait for a client's answer. Each of its renderers may have one, and clients see the
// first.
class DialogQueue {
 public:
  explicit DialogQueue(InspectedTab& tab) : tab_(tab) {}

  bool IsEmpty() const { return waiting_.empty(); }
  // Whether any client would hear of one.
  bool IsWatched() const;
  void Add(std::unique_ptr<Dialog> dialog, const std::string& frame_id, const std::string& url);
  // Without a text, a prompt gets its default.
  void AnswerFirst(bool accepts, const std::optional<std::string>& text);
  void DismissAll();

 private:
  struct Waiting {
    std::unique_ptr<Dialog> dialog;
    json::object description;
  };

  void ShowFirst() const;

  InspectedTab& tab_;
  std::deque<Waiting> waiting_;
};

}  // namespace bulkhead::browser::devtools
