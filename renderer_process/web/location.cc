#include "renderer_process/web/location.h"

#include <optional>

#include "renderer_process/html/html_document.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

Location::Location(Window& window) : window_(&window) {}

void Location::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
}

const Url& Location::GetUrl() const { return window_->GetUrl(); }

// Unlike a URL's, this leaves a "#" for the empty string, and does nothing if the fragment stays the same.
void Location::SetHash(std::string_view hash) {
  Url url = GetUrl();
  url.SetHash(hash.empty() ? "#" : hash);
  if (url.Fragment() != GetUrl().Fragment().value_or("")) SetUrl(url);
}

void Location::Reload() {
  if (FrameClient* client = window_->Client()) client->Reload();
}

DomResult<void> Location::ParseAndNavigate(const DomString& text, HistoryHandling handling) {
  const std::optional<Url> url = window_->EncodingParseUrl(text);
  if (!url) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL.");
  Navigate(*url, handling);
  return {};
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#location-object-navigate
void Location::Navigate(const Url& url, HistoryHandling handling) {
  // 3. A page that leaves while it is still loading is only a redirect, and keeps no place in the history.
  const bool loaded = html::HtmlDocument::Of(window_->GetDocument()).GetReadiness() == html::Readiness::kComplete;
  if (FrameClient* client = window_->Client()) client->Navigate(url, loaded ? handling : HistoryHandling::kReplace);
}

}  // namespace bulkhead::web
