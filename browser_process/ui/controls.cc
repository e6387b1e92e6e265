#include "browser_process/ui/controls.h"

#include <boost/json/serialize.hpp>

#include "browser_process/internal_pages/internal_pages.h"
#include "browser_process/terminal.h"
#include "browser_process/ui/browser_window.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kControlsMarkup =
#include "browser_process/ui/controls/controls.html.inc"
    ;
constexpr std::string_view kControlsStyle =
#include "browser_process/ui/controls/controls.css.inc"
    ;
constexpr std::string_view kTabStripScript =
#include "browser_process/ui/controls/tab_strip.js.inc"
    ;
constexpr std::string_view kAddressBarScript =
#include "browser_process/ui/controls/address_bar.js.inc"
    ;
constexpr std::string_view kControlsScript =
#include "browser_process/ui/controls/controls.js.inc"
    ;

}  // namespace

Controls::Controls(BrowserWindow& window, Browser& browser) : window_(window), tab_(browser.MakeUnlistedTab()) {
  tab_->AddObserver(*this);
  proto::Inspection see_through;
  see_through.set_default_background(0);
  tab_->MainFrame().SetInspection(std::move(see_through));
  Load();
}

Controls::~Controls() { tab_->RemoveObserver(*this); }

void Controls::Load() {
  const std::string script = std::string(kTabStripScript).append(kAddressBarScript).append(kControlsScript);
  tab_->MainFrame().Navigate({.url = *Url::Parse("bulkhead://controls"),
                              .body = std::make_shared<NavigationRequest::Body>(
                                  "text/html", AssemblePage(kControlsMarkup, kControlsStyle, script))},
                             {.kind = NavigationCause::Kind::kReplace});
}

void Controls::Send(const boost::json::object& message) {
  Task send = [this, json = boost::json::serialize(message)] { tab_->MainFrame().SendInternalMessage(json); };
  is_ready_ ? send() : waiting_.push_back(std::move(send));
}

void Controls::Dispatch(proto::InputEvent event) {
  if (is_ready_) return view_.Dispatch(std::move(event));
  if (!event.has_mouse()) waiting_.emplace_back([this, event = std::move(event)] { view_.Dispatch(event); });
}

void Controls::OnCommitted(const Navigation&) { window_.UpdateDisplay(); }

void Controls::OnInternalMessage(std::string_view json) {
  const InternalMessage message(json);
  if (message.Text("command") != "ready") return window_.RunCommand(message.Text("command"), message);
  is_ready_ = true;
  failed_starts_ = 0;
  for (Task& task : std::exchange(waiting_, {})) task();
}

void Controls::OnCursorChanged(std::string_view) { window_.UpdateCursor(); }

void Controls::OnUncaughtError(std::string_view text) { PrintErrorLine(text); }

void Controls::OnCrashed(const std::string&) {
  is_ready_ = false;
  waiting_.clear();
  MessageLoop::Current().Runner().PostDelayed(ChildLauncher::BackOffAfter(failed_starts_++),
                                              tab_->MainFrame().WhileAlive([this] {
                                                Load();
                                                window_.OnControlsLost();
                                              }));
}

}  // namespace bulkhead::browser
