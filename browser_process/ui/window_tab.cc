#include "browser_process/ui/window_tab.h"

#include <algorithm>
#include <array>
#include <boost/json/serialize.hpp>
#include <format>

#include "base/base64.h"
#include "base/key_modifiers.h"
#include "browser_process/navigation/navigation_policy.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/before_unload.h"
#include "browser_process/terminal.h"
#include "browser_process/tracing/json_text.h"
#include "browser_process/ui/address.h"
#include "browser_process/ui/browser_window.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kFindScript =
#include "browser_process/ui/controls/find_in_page.js.inc"
    ;

boost::json::string Shortened(std::string_view text, size_t length) { return JsonText(text.substr(0, length)); }

// Who is speaking, in words that a page cannot choose.
std::string SourceOf(const FrameHost& frame) {
  const Url& url = frame.GetPrincipal().url;
  if (!url.IsHttp()) return frame.Parent() ? "An embedded page" : "This page";
  return url.Host();
}

bool IsNewTabPage(const Url& url) { return url.Scheme() == "bulkhead" && url.Hostname() == "newtab"; }

}  // namespace

WindowTab::WindowTab(BrowserWindow& window, Tab& tab) : window_(window), tab_(tab) { tab_.AddObserver(*this); }

WindowTab::~WindowTab() { tab_.RemoveObserver(*this); }

Places& WindowTab::GetPlaces() const { return Frame().GetBrowser().FindContext(tab_.Context())->GetPlaces(); }

// A page could start a navigation that never ends, to wear another site's address.
Url WindowTab::ShownUrl() const {
  const Navigation* pending = Frame().Pending();
  if (pending && !pending->Cause().is_by_page && !pending->Request().download_name) return pending->Request().url;
  return failed_url_.value_or(Frame().VisibleUrl());
}

std::string WindowTab::Title() const {
  if (!Frame().Title().empty()) return Frame().Title().substr(0, 256);
  const Url url = ShownUrl();
  if (IsNewTabPage(url)) return "New Tab";
  return FormatForDisplay(url).substr(url.IsHttp() ? url.Protocol().size() + 2 : 0, 256);
}

bool WindowTab::IsLoading() const {
  const Navigation* committed = Frame().Committed();
  return Frame().Pending() || (committed && committed->GetState() != Navigation::State::kLoaded &&
                               committed->Cause().kind != NavigationCause::Kind::kInitial && !is_stopped_);
}

boost::json::object WindowTab::DescribeForStrip() const {
  return {{"id", Id()}, {"title", JsonText(Title())}, {"isLoading", IsLoading()}, {"isCrashed", IsCrashed()}};
}

boost::json::object WindowTab::DescribeIcon() const {
  return {
      {"tab", Id()}, {"width", icon_.width()}, {"height", icon_.height()}, {"pixels", Base64Encode(icon_.pixels())}};
}

void WindowTab::DescribeForToolbar(boost::json::object& state) const {
  const Url url = ShownUrl();
  const bool is_there = Frame().Committed() && url == Frame().GetUrl();
  const bool has_tls = url.Scheme() == "https" && !Frame().GetBrowser().GetSettings().ignores_certificate_errors;
  state["address"] = IsNewTabPage(url) ? "" : Shortened(FormatForDisplay(url), 32768);
  state["security"] = !is_there || !url.IsHttp() ? "none" : has_tls ? "secure" : "insecure";
  state["canGoBack"] = tab_.History().CurrentIndex() > 0;
  state["canGoForward"] = tab_.History().CurrentIndex() + 1 < tab_.History().Steps().size();
  state["canBookmark"] = Places::CanHold(Frame().GetUrl());
  state["isBookmarked"] = is_bookmarked_;
  state["zoom"] = zoom_;
  state["status"] = Shortened(hovered_link_ ? FormatForDisplay(*hovered_link_) : notice_, 512);
  state["prompt"] = DescribePrompt();
}

boost::json::value WindowTab::DescribePrompt() const {
  if (crash_reason_) return {{"kind", "crash"}, {"text", JsonText(*crash_reason_)}};
  if (!dialogs_.empty()) {
    const proto::RunDialog& request = dialogs_.front().dialog->Request();
    return {{"kind", std::array{"alert", "confirm", "prompt", "beforeunload"}.at(request.type())},
            {"id", dialogs_.front().id},
            {"source", dialogs_.front().source},
            {"text", Shortened(request.message(), 4096)},
            {"value", Shortened(request.default_text(), 32768)}};
  }
  const FrameHost* hung = Clock::now() >= patience_end_ ? FindHungFrame() : nullptr;
  if (!hung) return nullptr;
  return {{"kind", "hang"}, {"source", SourceOf(*hung)}};
}

const FrameHost* WindowTab::FindHungFrame() const {
  for (const FrameHost* frame : Frame().Subtree()) {
    if (frame->Renderer() && !frame->Renderer()->Monitor().IsResponsive()) return frame;
  }
  return nullptr;
}

void WindowTab::DidComeToFront() {
  hovered_link_.reset();
  LookUpBookmark();
  Frame().SendInternalMessage("null");
}

void WindowTab::Dispatch(proto::InputEvent event) {
  const proto::MouseInput& mouse = event.mouse();
  if (mouse.type() == proto::MouseInput::PRESS || (event.has_key() && event.key().type() == proto::KeyInput::DOWN)) {
    may_open_popup_ = may_download_ = true;
    wants_background_tab_ = event.modifiers() == kControlKey;
  }
  if (mouse.type() == proto::MouseInput::PRESS) may_show_menu_ = mouse.button() == 2;
  if (mouse.type() != proto::MouseInput::RELEASE || mouse.button() != 1) return view_.Dispatch(std::move(event));
  view_.Dispatch(std::move(event), [this] {
    if (std::optional<NavigationRequest> link = RequestForHoveredLink()) window_.OpenBeside(*this, std::move(*link));
  });
}

// The link is the page's word, so it may lead only where the page itself may go.
std::optional<NavigationRequest> WindowTab::RequestForHoveredLink() const {
  const FrameHost* frame = Frame().GetBrowser().FindFrame(hovered_frame_);
  if (!hovered_link_ || !frame || !frame->Renderer() || RefuseUrl(*hovered_link_, frame->GetPrincipal(), false))
    return std::nullopt;
  NavigationRequest request = {.url = *hovered_link_};
  if (frame->GetUrl().Scheme() != "bulkhead" && !request.url.IsAboutBlank())
    request.initiator = Initiator{frame->GetPrincipal(), frame->Renderer()->Id(), {}, ReferrerPolicy::kNoReferrer};
  return request;
}

void WindowTab::OnContextMenu() {
  if (!std::exchange(may_show_menu_, false)) return;
  menu_link_ = RequestForHoveredLink();
  window_.ShowContextMenu(menu_link_.has_value());
}

void WindowTab::UseMenuLink(std::string_view action) {
  std::optional<NavigationRequest> link = std::exchange(menu_link_, std::nullopt);
  if (!link) return;
  if (action == "open") return window_.OpenBeside(*this, std::move(*link));
  if (action == "save") return Save(std::move(*link));
  proto::TransferData data;
  proto::TransferData::Item& item = *data.add_items();
  item.set_type("text/plain");
  item.set_data(link->url.Href());
  Frame().GetBrowser().GetClipboard().Write(std::move(data));
}

void WindowTab::PressWithControl(const std::string& key) {
  for (const proto::KeyInput::Type type : {proto::KeyInput::DOWN, proto::KeyInput::UP}) {
    proto::InputEvent event;
    event.set_modifiers(kControlKey);
    event.mutable_key()->set_type(type);
    event.mutable_key()->set_key(key);
    Dispatch(std::move(event));
  }
}

void WindowTab::SavePage() {
  if (Places::CanHold(Frame().GetUrl())) Save({.url = Frame().GetUrl()});
}

void WindowTab::Save(NavigationRequest request) {
  request.url.SetHash("");
  request.download_name = "";
  Frame().Navigate(std::move(request));
}

bool WindowTab::AllowsPopup(const FrameHost& creator) {
  if (tab_.Input().HasJustUsed(creator) && std::exchange(may_open_popup_, false)) return true;
  SetNotice("A pop-up from " + SourceOf(creator) + " has been blocked.");
  return false;
}

bool WindowTab::AllowsDownload(const Navigation& navigation) {
  if (!navigation.Cause().is_by_page || std::exchange(may_download_, false)) return true;
  SetNotice("A further download from " + SourceOf(navigation.Frame()) + " has been blocked.");
  return false;
}

void WindowTab::Leave(Task then) {
  dialogs_.clear();
  is_leaving_ = true;
  window_.Invalidate();
  AskToUnload(
      tab_, [this] { return !dialogs_.empty(); },
      [this, then = std::move(then)](bool goes_on) mutable {
        is_leaving_ = false;
        if (goes_on) then();
      });
}

void WindowTab::Open(Url url) {
  const bool stays = url.Fragment() && url.HrefWithoutFragment() == Frame().GetUrl().HrefWithoutFragment();
  Task navigate = [this, url = std::move(url)] { Frame().Navigate({.url = url}); };
  stays ? navigate() : Leave(std::move(navigate));
}

void WindowTab::Traverse(int delta) {
  const std::vector<int> steps = tab_.History().Steps();
  const size_t current = tab_.History().CurrentIndex();
  if (current + delta >= steps.size()) return;
  const auto document_at = [&](size_t index) {
    const SessionHistory::Entry* entry = tab_.History().EntryAt(Frame().Id(), steps[index]);
    return entry ? entry->document : NavigationId{};
  };
  Task traverse = [this, delta] { tab_.TraverseHistory(delta, /*is_by_page=*/false); };
  document_at(current) == document_at(current + delta) ? traverse() : Leave(std::move(traverse));
}

void WindowTab::Reload() {
  failed_url_ ? Open(*failed_url_) : Leave([this] { Frame().Reload(); });
}

void WindowTab::Stop() {
  Frame().StopLoading();
  is_stopped_ = true;
}

void WindowTab::ToggleBookmark() {
  if (!Places::CanHold(Frame().GetUrl())) return;
  is_bookmarked_ ? GetPlaces().RemoveBookmark(Frame().GetUrl())
                 : GetPlaces().AddBookmark(Frame().GetUrl(), Frame().Title());
  LookUpBookmark();
}

void WindowTab::LookUpBookmark() {
  GetPlaces().IsBookmarked(Frame().GetUrl(), weak_factory_.Guard([this](bool is_bookmarked) {
    if (std::exchange(is_bookmarked_, is_bookmarked) != is_bookmarked) window_.Invalidate();
  }));
}

void WindowTab::StepZoom(int steps) {
  constexpr std::array kLevels = {0.5f, 0.67f, 0.75f, 0.9f, 1.0f, 1.1f, 1.25f, 1.5f, 1.75f, 2.0f, 2.5f, 3.0f};
  const ptrdiff_t level = std::ranges::find(kLevels, zoom_) - kLevels.begin() + steps;
  zoom_ = steps == 0 ? 1 : kLevels[std::clamp<ptrdiff_t>(level, 0, kLevels.size() - 1)];
}

// It runs in a world of its own, where the page's script cannot see it or change what it calls.
void WindowTab::Find(const std::string& text, int step, std::function<void(std::string)> on_done) {
  constexpr uint32_t kFindWorld = 1;
  const std::string call =
      std::format("{{{}; findInPage({}, {})}}", kFindScript, boost::json::serialize(JsonText(text)), step);
  Frame().SendInspectorCommand(
      "Runtime.evaluate", boost::json::serialize(boost::json::object{{"expression", call}}), kFindWorld,
      [on_done = std::move(on_done)](const auto& answer) {
        boost::system::error_code error;
        const boost::json::value result = boost::json::parse(answer.value_or(""), error);
        const boost::json::value* words = result.find_pointer("/result/value", error);
        on_done(words && words->is_string() ? std::string(words->get_string().subview(0, 32)) : "");
      });
}

void WindowTab::AnswerDialog(int64_t id, bool accepts, const std::string& text) {
  if (dialogs_.empty() || dialogs_.front().id != id) return;
  if (accepts) dialogs_.front().dialog->Accept(text);
  dialogs_.pop_front();
  // Its renderer has only been waiting.
  WaitForPage();
}

void WindowTab::WaitForPage() {
  constexpr std::chrono::seconds kFurtherPatience(15);
  if (!FindHungFrame()) return;
  patience_end_ = Clock::now() + kFurtherPatience;
  MessageLoop::Current().Runner().PostDelayed(kFurtherPatience, weak_factory_.Guard([this] { window_.Invalidate(); }));
}

void WindowTab::StopScripts() {
  if (const FrameHost* hung = FindHungFrame()) hung->Renderer()->InterruptScript();
}

void WindowTab::FetchIcon() {
  proto::FrameCommand command;
  command.set_fetch_icon(true);
  Frame().Ask(std::move(command), {}, weak_factory_.Guard([this](const auto& answer) {
    if (!answer) return;
    const bool is_sound = icon_.ParseFromString(*answer) &&
                          std::max(icon_.width(), icon_.height()) <= proto::PageIcon::MAX_SIDE &&
                          icon_.pixels().size() == size_t{4} * icon_.width() * icon_.height();
    if (!is_sound) icon_.Clear();
    window_.ShowIconOf(*this);
  }));
}

void WindowTab::DropDialogsOf(const FrameHost& frame) {
  std::erase_if(dialogs_, [&frame](const WaitingDialog& waiting) { return waiting.frame == frame.Id(); });
  if (hovered_frame_ == frame.Id()) hovered_link_.reset();
  window_.Invalidate();
}

void WindowTab::SetNotice(std::string text) {
  constexpr std::chrono::seconds kNoticeTime(6);
  notice_ = text;
  window_.Invalidate();
  MessageLoop::Current().Runner().PostDelayed(kNoticeTime, weak_factory_.Guard([this, text = std::move(text)] {
    if (notice_ == text) notice_.clear();
    window_.Invalidate();
  }));
}

void WindowTab::OnNavigationStarted(const Navigation&) { window_.Invalidate(); }

void WindowTab::OnNavigationFailed(const Navigation& navigation, const std::string&) {
  if (!navigation.Frame().Parent() && !Frame().Committed() && !IsCrashed()) failed_url_ = navigation.Request().url;
  window_.Invalidate();
}

void WindowTab::OnCommitted(const Navigation& navigation) {
  DropDialogsOf(navigation.Frame());
  if (navigation.Frame().Parent()) return;
  crash_reason_.reset();
  failed_url_.reset();
  notice_.clear();
  patience_end_ = {};
  is_stopped_ = is_bookmarked_ = may_open_popup_ = false;
  may_download_ |= !navigation.Cause().is_by_page;
  if (icon_.width() > 0) {
    icon_.Clear();
    window_.ShowIconOf(*this);
  }
  LookUpBookmark();
  // At once, so that the GPU process keeps the old picture until there is a new one.
  window_.UpdateDisplay();
}

void WindowTab::OnFrameCrashed(FrameHost& frame, const std::string& reason) {
  DropDialogsOf(frame);
  if (!frame.Parent()) crash_reason_ = reason;
}

void WindowTab::OnFrameDetached(FrameHost& frame) { DropDialogsOf(frame); }

void WindowTab::OnUrlChanged(FrameHost& frame) {
  if (!frame.Parent()) LookUpBookmark();
  window_.Invalidate();
}

void WindowTab::OnLinkHovered(FrameHost& frame, std::string_view url) {
  if (url.empty() && frame.Id() != hovered_frame_) return;
  hovered_frame_ = frame.Id();
  hovered_link_ = url.size() > Url::kMaxLength ? std::nullopt : Url::Parse(url);
  window_.Invalidate();
}

// A page that is being left cannot hold the user with one dialog after another.
void WindowTab::OnDialog(FrameHost& frame, std::unique_ptr<Dialog>& dialog) {
  // There the controls share the thread that would wait for the answer.
  if (frame.GetBrowser().GetSettings().process_model == ProcessModel::kSingleProcess) return;
  const bool is_being_replaced = Frame().Pending() && !Frame().Pending()->Cause().is_by_page;
  if (!dialog || is_being_replaced || (is_leaving_ && dialog->Request().type() != proto::RunDialog::BEFORE_UNLOAD))
    return;
  dialogs_.push_back({++last_dialog_id_, frame.Id(), SourceOf(frame), std::move(dialog)});
  is_leaving_ ? window_.Activate(*this) : window_.Invalidate();
}

void WindowTab::OnCursorChanged(std::string_view) { window_.UpdateCursor(); }
void WindowTab::OnConsoleMessage(std::string_view text) { PrintLine(text); }
void WindowTab::OnUncaughtError(std::string_view text) { PrintErrorLine(text); }
void WindowTab::OnResponsiveChanged(FrameHost&, bool) { window_.Invalidate(); }
void WindowTab::OnTitleChanged() { window_.Invalidate(); }

void WindowTab::OnMilestone(proto::DocumentEvent::Milestone milestone) {
  if (milestone == proto::DocumentEvent::LOADED && Places::CanHold(Frame().GetUrl())) FetchIcon();
  window_.Invalidate();
}

void WindowTab::OnLoadFinished(const LoadOutcome& outcome) {
  if (!outcome.has_document && !outcome.error.ends_with("net::ERR_ABORTED")) SetNotice(outcome.error);
  window_.Invalidate();
}

void WindowTab::OnClosing() { window_.OnTabClosing(*this); }

}  // namespace bulkhead::browser
