// The part of BrowserWindow that does what the user asks for, by a shortcut or through the controls.

#include <algorithm>

#include "base/ascii.h"
#include "browser_process/internal_pages/descriptions.h"
#include "browser_process/internal_pages/internal_pages.h"
#include "browser_process/tracing/json_text.h"
#include "browser_process/ui/address.h"
#include "browser_process/ui/browser_window.h"

namespace bulkhead::browser {
namespace {

Url UrlOfInternalPage(std::string_view name) { return *Url::Parse("bulkhead://" + std::string(name)); }

}  // namespace

void BrowserWindow::RunCommand(std::string_view name, const InternalMessage& details) {
  if (!active_) return;
  Invalidate();
  if (!RunTabStripCommand(name, details) && !RunPageCommand(name, details)) RunControlsCommand(name, details);
}

bool BrowserWindow::RunTabStripCommand(std::string_view name, const InternalMessage& details) {
  WindowTab* named = details.Number("tab") ? FindTab(details.Number("tab")) : active_;
  if (!named) return true;
  if (name == "new-tab") {
    OpenNewTab();
  } else if (name == "close-tab") {
    Close(*named);
  } else if (name == "select-tab") {
    Activate(*named);
  } else if (name == "move-tab") {
    MoveTab(*named, details.Number("index"));
  } else if (name == "next-tab" || name == "previous-tab") {
    Activate(*tabs_[(IndexOf(*named) + (name == "next-tab" ? 1 : std::ssize(tabs_) - 1)) % std::ssize(tabs_)]);
  } else if (name == "reopen-tab" && !closed_urls_.empty()) {
    Activate(AddTab({.url = closed_urls_.back()}));
    closed_urls_.pop_back();
  } else if (name == "quit") {
    for (const std::unique_ptr<WindowTab>& tab : tabs_) Close(*tab);
  } else if (IsInternalPage(name)) {
    ShowInternalPage(name);
  } else {
    return false;
  }
  return true;
}

bool BrowserWindow::RunPageCommand(std::string_view name, const InternalMessage& details) {
  WindowTab& tab = *active_;
  if (name == "back" || name == "forward") {
    tab.Traverse(name == "back" ? -1 : 1);
  } else if (name == "reload") {
    tab.Reload();
  } else if (name == "stop") {
    tab.Stop();
  } else if (name == "bookmark") {
    tab.ToggleBookmark();
  } else if (name.starts_with("zoom-")) {
    tab.StepZoom(name == "zoom-in" ? 1 : name == "zoom-out" ? -1 : 0);
  } else if (name == "save-page") {
    tab.SavePage();
  } else if (name == "link") {
    tab.UseMenuLink(details.Text("action"));
  } else if (name == "edit") {
    tab.PressWithControl(details.Text("action"));
  } else if (name == "find") {
    tab.Find(details.Text("text"), static_cast<int>(details.Number("step")),
             weak_factory_.Guard([this](const std::string& words) { controls_.Send({{"found", JsonText(words)}}); }));
  } else if (name == "answer") {
    tab.AnswerDialog(details.Number("id"), details.Flag("accepts"), details.Text("text"));
  } else if (name == "wait") {
    tab.WaitForPage();
  } else if (name == "stop-scripts") {
    tab.StopScripts();
  } else {
    return false;
  }
  return true;
}

void BrowserWindow::RunControlsCommand(std::string_view name, const InternalMessage& details) {
  if (name == "open") {
    OpenTyped(details.Text("text"), details.Flag("inNewTab"));
  } else if (name == "suggest") {
    Suggest(details.Text("text"));
  } else if (name == "focus-address" || name == "focus-find") {
    FocusControls(name.substr(name.find('-') + 1));
  } else if (name == "focus-page") {
    FocusPage();
  } else if (name == "take-keys") {
    controls_have_keys_ = true;
  } else if (name == "menu") {
    is_menu_open_ = details.Flag("isOpen");
  } else if (name == "fullscreen") {
    platform_->ToggleFullscreen();
  }
}

void BrowserWindow::OpenNewTab() {
  Activate(AddTab({.url = UrlOfInternalPage("newtab")}));
  FocusControls("address");
}

void BrowserWindow::ShowInternalPage(std::string_view name) {
  const Url url = UrlOfInternalPage(name);
  const auto shown = std::ranges::find(tabs_, url, &WindowTab::ShownUrl);
  Activate(shown == tabs_.end() ? AddTab({.url = url}) : **shown);
}

// Later, since the caller may be going through the tabs.
void BrowserWindow::Close(WindowTab& tab) {
  MessageLoop::Current().Runner().Post(
      tab.Frame().WhileAlive([this, &tab] { tab.Leave([this, &tab] { browser_.CloseTab(tab.GetTab()); }); }));
}

// A leading '?' asks for a search, whatever follows.
void BrowserWindow::OpenTyped(const std::string& text, bool in_new_tab) {
  const std::string_view words = TrimAsciiWhitespace(text);
  std::optional<Url> url = UrlOfTypedText(words);
  if (!url && !words.empty()) url = UrlOfSearch(search_url_, words.substr(words.starts_with('?') ? 1 : 0));
  if (!url) return;
  FocusPage();
  in_new_tab ? Activate(AddTab({.url = std::move(*url)})) : active_->Open(std::move(*url));
}

// Only from the history and the bookmarks, so that nothing leaves the machine before Enter.
void BrowserWindow::Suggest(const std::string& text) {
  constexpr size_t kMaxSuggestions = 7;
  const auto show = [this, text](const Places::Found& found) {
    boost::json::object suggestions = {
        {"text", JsonText(text)}, {"isSearch", !UrlOfTypedText(text)}, {"places", DescribePlaces(found.places)}};
    controls_.Send({{"suggestions", std::move(suggestions)}});
  };
  browser_.FindContext(ContextId::kDefault)
      ->GetPlaces()
      .Search(Places::List::kSuggestions, text, kMaxSuggestions, weak_factory_.Guard(show));
}

}  // namespace bulkhead::browser
