#include "renderer_process/web/location.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/frames/window_access.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

Location::Location(Window& window) : window_(&window) {}

void Location::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
}

bool Location::HasDocument() const { return !window_->IsDetached(); }

const Url& Location::GetUrl() const {
  static const Url* const blank = new Url;
  return HasDocument() ? window_->GetUrl() : *blank;
}

void Location::Navigate(Window& caller, const Url& url, dom::HistoryHandling handling) {
  if (!window_->IsDetached()) NavigateByLocation(window_->Frame(), caller, url, handling);
}

// Unlike a URL's, this throws for what is no scheme, and leads only to HTTP or HTTPS.
DomResult<void> Location::SetProtocol(Window& caller, std::string_view protocol) {
  if (!HasDocument()) return {};
  std::string scheme(protocol.substr(0, protocol.find(':')));
  std::erase_if(scheme, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  const auto is_of_scheme = [](char c) { return IsAsciiAlphanumeric(c) || c == '+' || c == '-' || c == '.'; };
  if (scheme.empty() || !IsAsciiAlpha(scheme.front()) || !std::ranges::all_of(scheme, is_of_scheme))
    return Fail(DomError::kSyntax, "'" + scheme + "' is not a valid scheme.");
  Url url = GetUrl();
  url.SetProtocol(scheme);
  if (url.IsHttp() && url.Scheme() == ToAsciiLower(scheme)) Navigate(caller, url, dom::HistoryHandling::kPush);
  return {};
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
