#pragma once

#include <expected>
#include <functional>
#include <string>

#include "base/weak_ptr.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {

// --wait-for. It keeps asking whichever document the frame has, from a world that the page's scripts cannot touch.
class SelectorWait {
 public:
  // `on_done` gets false if the selector is not valid.
  SelectorWait(FrameHost& frame, const std::string& selector, std::function<void(bool)> on_done);

 private:
  void Ask();

  FrameHost& frame_;
  const std::string params_;
  std::function<void(bool)> on_done_;
  WeakPtrFactory<SelectorWait> weak_factory_{this};
};

}  // namespace bulkhead::browser
