#pragma once

#include <boost/json/object.hpp>
#include <memory>
#include <vector>

#include "browser_process/internal_pages/message.h"
#include "browser_process/ui/view.h"

namespace bulkhead::browser {

class BrowserWindow;

// The host of the tab strip, the toolbar and the prompts, which are one transparent page over the whole window. That
// page keeps nothing that matters, so if its renderer dies it is just loaded again.
class Controls final : private TabObserver {
 public:
  Controls(BrowserWindow& window, Browser& browser);
  ~Controls();

  FrameId Id() const { return tab_->MainFrame().Id(); }
  View& GetView() { return view_; }

  // What comes before the page is ready waits for it.
  void Send(const boost::json::object& message);
  void Dispatch(proto::InputEvent event);

 private:
  void Load();

  void OnCommitted(const Navigation&) override;
  void OnInternalMessage(std::string_view json) override;
  void OnCursorChanged(std::string_view) override;
  void OnUncaughtError(std::string_view text) override;
  void OnCrashed(const std::string&) override;

  BrowserWindow& window_;
  const std::unique_ptr<Tab> tab_;
  View view_{*tab_};
  bool is_ready_ = false;
  int failed_starts_ = 0;
  std::vector<Task> waiting_;
};

}  // namespace bulkhead::browser
