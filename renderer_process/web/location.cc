#include "renderer_process/web/location.h"

#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/frames/window_access.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

Location::Location(Window& window) : window_(&window) {}

void Location::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
}

const Url& Location::GetUrl() const { return window_->GetUrl(); }

void Location::Navigate(Window& caller, const Url& url, dom::HistoryHandling handling) {
  if (!window_->IsDetached()) NavigateByLocation(window_->Frame(), caller, url, handling);
}

// Unlike a URL's, this leaves a "#" for the empty string, and does nothing if the fragment stays the same.
void Location::SetHash(Window& caller, std::string_view hash) {
  Url url = GetUrl();
  url.SetHash(hash.empty() ? "#" : hash);
  if (url.Fragment() != GetUrl().Fragment().value_or("")) Navigate(caller, url, dom::HistoryHandling::kPush);
}

void Location::Reload() {
  if (FrameController* controller = window_->Controller()) controller->TraverseHistory(0);
}

}  // namespace bulkhead::web
