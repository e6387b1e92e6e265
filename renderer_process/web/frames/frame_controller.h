#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/url/origin.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/web/frames/window_features.h"

namespace bulkhead::web {

class BrowsingContext;
class SerializedValue;

// What one window does to frames, its own or others, that the browser must know of or carry out.
class FrameController {
 public:
  // Finds or makes the frame that `params` names, and navigates it if `navigates`. Null if script may not have it.
  virtual BrowsingContext* OpenWindow(dom::NavigationParams params, bool navigates, const WindowFeatures& features) = 0;
  virtual void CloseWindow(BrowsingContext& frame) = 0;
  // An absent origin is "*".
  virtual void PostToRemote(BrowsingContext& frame, const std::optional<Origin>& origin, SerializedValue& message) = 0;

  // These are about its own frame.
  virtual bool IsHidden() const = 0;
  virtual bool HasFocus() const = 0;
  virtual void Rename(const DomString& name) = 0;
  virtual void DisownOpener() = 0;
  virtual void StopLoading() = 0;
  virtual void SetScrollManual(bool is_manual) = 0;
  // By 0, it reloads.
  virtual void TraverseHistory(int32_t delta) = 0;
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps
  virtual void UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) = 0;

 protected:
  ~FrameController() = default;
};

}  // namespace bulkhead::web
