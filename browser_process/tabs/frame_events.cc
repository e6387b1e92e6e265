// The part of FrameHost that hears from the frame's document. A claim that cannot be true is a lie, which ends the
// renderer. One that is merely late, or that a page may try but not succeed at, is not.

#include <format>

#include "base/url/document_url.h"
#include "browser_process/internal_pages/internal_pages.h"
#include "browser_process/navigation/navigation_policy.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"
#include "browser_process/terminal.h"
#include "ipc/payload.h"

namespace bulkhead::browser {
namespace {

std::string DescribeUncaughtError(const proto::DocumentEvent::UncaughtError& error) {
  if (error.url().empty()) return error.message();
  return std::format("{}:{}:{}: {}", error.url(), error.line(), error.column(), error.message());
}

void WarnOfEncoding(const Url& url) {
  PrintProblem(std::format(
      "{}: it declares no encoding and {}, so it may have been misread; name its encoding with "
      "--default-encoding",
      url.Scheme() == "data" ? "a data: URL" : url.Href(), url.Scheme() == "file" ? "is not UTF-8" : "is not ASCII"));
}

std::optional<Url> ParseClaimedUrl(const std::string& text) {
  return text.size() > Url::kMaxLength ? std::nullopt : Url::Parse(text);
}

}  // namespace

Verdict FrameHost::OnDocumentEvent(const proto::DocumentEvent& event, const ipc::Descriptors& descriptors) {
  switch (event.event_case()) {
    case proto::DocumentEvent::kMilestone: return OnMilestone(event);
    case proto::DocumentEvent::kBeginNavigation: return OnBeginNavigation(event.begin_navigation(), descriptors);
    case proto::DocumentEvent::kHistoryUpdated: return OnHistoryUpdated(event.history_updated());
    case proto::DocumentEvent::kChildChanged: return OnChildChanged(event.child_changed());
    case proto::DocumentEvent::kFactsChanged: return OnFactsChanged(event.facts_changed());
    case proto::DocumentEvent::kCloseWindow: return OnCloseWindow(event.close_window());
    case proto::DocumentEvent::kTraverseHistory:
      if (event.traverse_history() == 0) {
        Reload(/*is_by_page=*/true);
      } else if (!(principal_.sandbox & kSandboxTopNavigation)) {
        tab_.TraverseHistory(event.traverse_history(), /*is_by_page=*/true);
      }
      // The page counts as busy from its asking until it hears this, or is replaced.
      if (!pending_) DropPendingNavigation("");
      return {};
    case proto::DocumentEvent::kTookFocus: tab_.Input().SetFocusedFrame(*this); return {};
    case proto::DocumentEvent::kStop:
      for (FrameHost* frame : Subtree()) {
        // A step through the history is not the page's to stop.
        if (frame->pending_ && frame->pending_->Cause().is_by_page && !frame->pending_->Cause().IsTraversal())
          frame->AbandonNavigation("net::ERR_ABORTED");
      }
      return {};
    case proto::DocumentEvent::kIsScrollManual:
      if (SessionHistory::Entry* entry = tab_.History().Find(id_, entry_id_))
        entry->is_scroll_manual = event.is_scroll_manual();
      return {};
    case proto::DocumentEvent::kTitleChanged:
      title_ = event.title_changed();
      if (SessionHistory::Entry* entry = tab_.History().Find(id_, entry_id_)) entry->title = title_;
      if (!parent_) GetPlaces().RecordTitle(url_, title_);
      if (!parent_) tab_.Notify(&TabObserver::OnTitleChanged);
      return {};
    case proto::DocumentEvent::kInternalMessage: return OnInternalMessage(event.internal_message());
    case proto::DocumentEvent::kHoveredLink:
      tab_.Notify(&TabObserver::OnLinkHovered, *this, event.hovered_link());
      return {};
    case proto::DocumentEvent::kContextMenu: tab_.Notify(&TabObserver::OnContextMenu); return {};
    case proto::DocumentEvent::kScrolled:
      if (SessionHistory::Entry* entry = tab_.History().Find(id_, entry_id_))
        entry->scroll = {event.scrolled().x(), event.scrolled().y()};
      return {};
    case proto::DocumentEvent::kConsoleMessage:
      if (const auto text = ipc::ReadPayload(event.console_message(), descriptors)) {
        tab_.Notify(&TabObserver::OnConsoleMessage, *text);
      }
      return {};
    case proto::DocumentEvent::kMetaPolicy:
      // Past so many, the renderer alone enforces them.
      if (constexpr size_t kMaxPolicies = 64; principal_.policies.size() < kMaxPolicies)
        principal_.policies.push_back(ContentSecurityPolicy::FromMeta(event.meta_policy(), principal_.url));
      return {};
    case proto::DocumentEvent::kSecurityMessage:
      tab_.Notify(&TabObserver::OnConsoleMessage, event.security_message());
      tab_.Notify(&TabObserver::OnSecurityMessage, *this, event.security_message());
      return {};
    case proto::DocumentEvent::kMayBeMisread: WarnOfEncoding(GetUrl()); return {};
    case proto::DocumentEvent::kUncaughtError:
      tab_.Notify(&TabObserver::OnUncaughtError, DescribeUncaughtError(event.uncaught_error()));
      return {};
    case proto::DocumentEvent::kInspectorEvent:
      if (const auto params = ipc::ReadPayload(event.inspector_event().params(), descriptors)) {
        tab_.Notify(&TabObserver::OnInspectorEvent, *this, event.inspector_event().world(),
                    event.inspector_event().method(), *params);
      }
      return {};
    case proto::DocumentEvent::EVENT_NOT_SET: break;
  }
  return Lie("an unknown event");
}

std::expected<FrameHost*, BadMessage> FrameHost::FindInGroup(uint32_t id) const {
  FrameHost* frame = browser_.FindFrame(FrameId{id});
  if (frame && &frame->Group() != &Group()) return Lie("a request about a frame that it cannot know");
  return frame;
}

std::expected<Initiator, BadMessage> FrameHost::AsInitiator(const proto::Initiator& claimed) const {
  std::optional<Url> base_url = claimed.base_url().empty() ? Url() : ParseClaimedUrl(claimed.base_url());
  if (!base_url) return Lie("a malformed base URL");
  const ReferrerPolicy policy =
      principal_.origin.IsOpaque() ? ReferrerPolicy::kNoReferrer : ReferrerPolicyNumbered(claimed.referrer_policy());
  return Initiator{principal_, renderer_->Id(),      url_.IsHttp() ? url_ : principal_.url,
                   policy,     std::move(*base_url), DocumentId(),
                   id_};
}

Verdict FrameHost::OnMilestone(const proto::DocumentEvent& event) {
  const proto::DocumentEvent::Milestone milestone = event.milestone();
  return committed_->OnMilestone(milestone, event.body_error()).transform([&] {
    if (milestone == proto::DocumentEvent::OPENED) shows_initial_document_ = false;
    if (milestone == proto::DocumentEvent::LOADED) {
      owes_load_event_ = !shows_initial_document_ && !event.spares_load_event();
    }
    tab_.Notify(&TabObserver::OnFrameMilestone, *this, milestone);
    if (!parent_) tab_.Notify(&TabObserver::OnMilestone, milestone);
    if (milestone == proto::DocumentEvent::LOADED) ReportLoadIfFinished();
  });
}

Verdict FrameHost::OnBeginNavigation(const proto::BeginNavigation& message, const ipc::Descriptors& descriptors) {
  std::optional<Url> url = ParseClaimedUrl(message.url());
  if (!url) return Lie("a navigation to a malformed URL");
  const std::expected<Initiator, BadMessage> initiator = AsInitiator(message.initiator());
  const std::expected<FrameHost*, BadMessage> found = FindInGroup(message.frame_id());
  if (!initiator || !found) return std::unexpected(initiator ? found.error() : initiator.error());
  NavigationRequest request = {.url = std::move(*url), .initiator = *initiator};
  if (message.has_body()) {
    if (!IsHeaderValue(message.content_type())) return Lie("a malformed content type");
    if (request.url.Scheme() == "blob" && Origin::Of(request.url).Serialize() != principal_.origin.Serialize()) {
      return Lie("another origin's blob");
    }
    request.body = std::make_shared<NavigationRequest::Body>(
        message.content_type(), ipc::ReadPayload(message.body(), descriptors).value_or(""));
  }
  request.is_form_submission = message.is_form_submission();
  if (message.is_script_result()) {
    if (*found != this || !request.body) return Lie("a script's result for another frame");
    request = {.url = url_, .initiator = *initiator, .body = request.body, .is_script_result = true};
  }
  // A link in an internal page is the user's own choice, as a typed address is.
  if (url_.Scheme() == "bulkhead" && (message.has_new_tab_name() || *found == this))
    request = {.url = Url(request.url)};
  if (message.has_download_name()) request.download_name = message.download_name();
  if (message.has_new_tab_name()) return OpenUnrelatedTab(message.new_tab_name(), std::move(request)), Verdict();

  FrameHost* target = *found;
  if (!target) return {};
  const bool is_loading = target->committed_ && target->committed_->GetState() != Navigation::State::kLoaded;
  const bool replaces = message.replaces() || (message.replaces_if_loading() && is_loading);
  const NavigationCause cause = {.kind = replaces ? NavigationCause::Kind::kReplace : NavigationCause::Kind::kPush,
                                 .is_by_page = true};
  const bool is_owner = target->parent_ == this;
  if (is_owner && message.owner_sequence()) target->owner_sequence_ = message.owner_sequence();
  if (request.body && IsAboutSrcdoc(request.url) && !is_owner) return Lie("a srcdoc for a frame that is not its child");
  // What the user has asked for is not for the old page to overrule.
  if (target->pending_ && !target->pending_->Cause().is_by_page) return {};
  // Nor is a step through the history, but by a click or a key.
  if (target->pending_ && target->pending_->Cause().IsTraversal() && !tab_.Input().HasJustUsed(*this)) {
    if (!pending_) DropPendingNavigation("");
    return {};
  }
  const bool goes_nowhere_new =
      request.url.HrefWithoutFragment() == target->url_.HrefWithoutFragment() && target == this;
  // It is saved, and so is never shown as a page.
  const bool saves_own_data = request.download_name && request.url.Scheme() == "data";
  const std::optional<std::string> refusal = RefuseTarget(*this, *target).or_else([&] {
    return goes_nowhere_new || saves_own_data ? std::nullopt : RefuseUrl(request.url, principal_, target->parent_);
  });
  if (refusal) {
    RefuseNavigation(*refusal, *target);
  } else if (request.download_name) {
    target->StartNavigation(std::move(request), cause);
  } else if (!(is_owner && target->RestoreNestedHistory(request.url)) && !target->Navigate(std::move(request), cause)) {
    if (!target->pending_) target->DropPendingNavigation("");
    // Only the fragment changes. The parent must not learn that, or it could guess another origin's URL.
    target->owes_load_event_ |= message.owner_sequence() != 0;
    if (message.owner_sequence()) target->ReportLoadIfFinished();
  }
  return {};
}

void FrameHost::OpenUnrelatedTab(const std::string& name, NavigationRequest request) {
  const std::optional<std::string> refusal = RefuseUrl(request.url, principal_, false);
  Tab* tab = refusal ? nullptr : AddPopup(nullptr, name);
  if (!tab) return tab_.Notify(&TabObserver::OnConsoleMessage, refusal.value_or("No more windows can be opened."));
  browser_.AnnounceTab(*tab);
  // With no opener, a blank page has nobody to share an origin with.
  if (request.url.IsAboutBlank()) request.initiator.reset();
  tab->MainFrame().StartNavigation(std::move(request), {.is_by_page = true});
}

void FrameHost::RefuseNavigation(const std::string& reason, FrameHost& target) {
  tab_.Notify(&TabObserver::OnConsoleMessage, reason);
  if (!pending_) DropPendingNavigation("");
  if (!target.pending_ && &target != this) target.DropPendingNavigation("");
  if (target.IsWithin(*this)) target.ReportLoadIfFinished();
}

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#finalize-a-same-document-navigation
Verdict FrameHost::OnHistoryUpdated(const proto::HistoryUpdate& update) {
  std::optional<Url> url = ParseClaimedUrl(update.url());
  if (!url || !CanTakeUrl(principal_.origin, url_, *url)) return Lie("a URL that is not its document's");
  if (update.state().size() > proto::MAX_HISTORY_STATE_SIZE) return Lie("too large a history state");
  SessionHistory& history = tab_.History();
  SessionHistory::Entry* current = history.Find(id_, entry_id_);
  // One that has never scrolled was left at the top.
  if (current && !current->scroll && !update.replaces()) current->scroll.emplace();
  SessionHistory::Entry entry = {current ? current->request : committed_->Request(),
                                 current ? current->document : DocumentId(), update.state(), title_};
  if (current) {
    entry.scroll = current->scroll;
    entry.is_scroll_manual = current->is_scroll_manual;
  }
  entry.request.url = url_ = std::move(*url);
  if (url_.IsHttp()) entry.request.body.reset();
  entry_id_ =
      update.replaces() ? history.Replace(id_, entry_id_, std::move(entry)) : history.Push(id_, std::move(entry));
  if (!update.replaces()) tab_.AnnounceHistory(renderer_);
  if (!update.replaces() && !parent_) {
    GetPlaces().RecordVisit(url_);
    GetPlaces().RecordTitle(url_, title_);
  }
  tab_.Notify(&TabObserver::OnUrlChanged, *this);
  return {};
}

Verdict FrameHost::OnChildChanged(const proto::ChildChange& change) {
  FrameHost* child = browser_.FindFrame(FrameId{change.frame_id()});
  if (!child) return {};
  if (child->parent_ != this) return Lie("a change to a frame that is not its child");
  switch (change.change_case()) {
    case proto::ChildChange::kRemoved: RemoveChild(*child); return {};
    case proto::ChildChange::kSandbox: child->sandbox_ = change.sandbox(); return {};
    case proto::ChildChange::kReloading:
      child->owner_sequence_ = change.reloading().owner_sequence();
      if (child->DocumentId() != NavigationId{change.reloading().document_id()}) child->ReportLoadIfFinished();
      return {};
    case proto::ChildChange::kSize: {
      const auto side = [](uint32_t pixels) { return static_cast<int>(std::min<uint32_t>(pixels, kMaxViewportSide)); };
      child->SetViewport({side(change.size().width()), side(change.size().height())});
      return {};
    }
    case proto::ChildChange::CHANGE_NOT_SET: break;
  }
  return Lie("an unknown change to a frame");
}

// Script can name any frame of its own origin, but it does so through that frame's document.
Verdict FrameHost::OnFactsChanged(const proto::FrameFacts& facts) {
  FrameHost* frame = browser_.FindFrame(FrameId{facts.id()});
  if (!frame) return {};
  if (frame != this) return Lie("a change to another frame");
  if (facts.opener_id() || facts.name().size() > proto::MAX_FRAME_NAME_SIZE)
    return Lie("an impossible change to a frame");
  proto::FrameFacts checked;
  checked.set_id(facts.id());
  if (facts.has_name()) checked.set_name(name_ = facts.name());
  if (facts.has_opener_id()) checked.set_opener_id(std::to_underlying(opener_ = {}));
  Group().AnnounceUpdate(checked, renderer_);
  return {};
}

// The browser has chosen both the document's URL and its renderer's lock, so no web page can pass for one of these.
Verdict FrameHost::OnInternalMessage(const std::string& json) {
  const Site site = Site::Of(committed_->GetUrl());
  if (!site.IsInternal() || !renderer_->Lock().contains(site)) return Lie("an internal page's message from a web page");
  tab_.Notify(&TabObserver::OnInternalMessage, json);
  HandleInternalMessage(*this, json);
  return {};
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-window-close
Verdict FrameHost::OnCloseWindow(uint32_t frame_id) {
  return FindInGroup(frame_id).transform([this](FrameHost* target) {
    if (target && !target->parent_ && target->tab_.Creator() && !RefuseTarget(*this, *target)) {
      browser_.CloseTab(target->tab_);
    }
  });
}

}  // namespace bulkhead::browser
