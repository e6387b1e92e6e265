#include "renderer_process/page/document_entries.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/ascii.h"
#include "base/url/document_url.h"
#include "base/url/percent_encoding.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

void DocumentEntries::NavigateToFragment(const Url& url, dom::HistoryHandling handling) {
  const Url old_url = document_.Document().GetUrl();
  UpdateUrlAndHistory(url, "", url == old_url ? dom::HistoryHandling::kReplace : handling);
  FireEvents(old_url);
  if (!document_.IsDetached()) ScrollToFragment();
}

void DocumentEntries::Traverse(const proto::FrameCommand::SameDocumentNavigation& entry) {
  const Url old_url = document_.Document().GetUrl();
  SetUrlAndState(Url::Parse(entry.url()).value(), entry.state());
  document_.Window().GetHistory().SetScrollManual(entry.is_scroll_manual());
  FireEvents(old_url);
  if (document_.IsDetached()) return;
  if (!entry.is_scroll_manual() && !entry.has_scroll()) return ScrollToFragment();
  document_.Document().UpdateTargetElement();
  document_.ForWindow().RestoreScroll(entry.scroll());
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#update-document-for-history-step-application
void DocumentEntries::FireEvents(const Url& old_url) {
  const Url url = document_.Document().GetUrl();
  if (old_url.Fragment() != url.Fragment()) document_.Window().FireHashChangeSoon(old_url, url);
  document_.Window().FirePopState();
}

void DocumentEntries::TakeUrl(const Url& url) {
  const Url& current = document_.Document().GetUrl();
  if (url == current || !CanTakeUrl(document_.Window().GetOrigin(), current, url)) return;
  UpdateUrlAndHistory(url, document_.Window().GetHistory().SerializedState(), dom::HistoryHandling::kReplace);
}

void DocumentEntries::UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) {
  // The browser's SessionHistory keeps as many.
  constexpr uint32_t kMaxHistoryLength = 50;
  // A frame's first document keeps no place in the history.
  const bool replaces = handling == dom::HistoryHandling::kReplace || document_.IsInitial();
  if (!replaces) document_.ForWindow().ReportScroll();
  proto::DocumentEvent event;
  event.mutable_history_updated()->set_url(url.Href());
  event.mutable_history_updated()->set_replaces(replaces);
  event.mutable_history_updated()->set_state(state);
  document_.Reporter().Send(std::move(event));
  SetUrlAndState(url, std::move(state));
  if (replaces) return;
  // Script expects the new length at once, so this does as the browser is about to.
  web::HistoryPosition& position = document_.GetFrame().Context().Top().history;
  position.length = std::min(position.index + 2, kMaxHistoryLength);
  position.index = position.length - 1;
}

void DocumentEntries::SetUrlAndState(const Url& url, std::string state) {
  document_.Document().SetUrl(url);
  if (url.IsHttp()) document_.Fetches().SetReferrer(url);
  document_.Window().GetHistory().SetSerializedState(std::move(state));
}

void DocumentEntries::ScrollToFragment() {
  html::HtmlDocument& document = document_.Document();
  const std::optional<std::string>& fragment = document.GetUrl().Fragment();
  if (!fragment && !document.TargetElement()) return;
  if (dom::Element* target = document.UpdateTargetElement()) return layout::ScrollIntoView(*target, {});
  if (fragment && (fragment->empty() || ToAsciiLower(PercentDecode(*fragment)) == "top"))
    layout::ScrollViewportTo(document, {.left = 0, .top = 0});
}

}  // namespace bulkhead::page
