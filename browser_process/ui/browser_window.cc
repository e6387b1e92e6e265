#include "browser_process/ui/browser_window.h"

#include <algorithm>
#include <cmath>

#include "browser_process/internal_pages/descriptions.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {

BrowserWindow::BrowserWindow(Browser& browser, std::unique_ptr<PlatformWindow> platform, std::string search_url,
                             const std::vector<NavigationRequest>& pages)
    : browser_(browser), platform_(std::move(platform)), search_url_(std::move(search_url)) {
  platform_->SetDelegate(this);
  controls_.GetView().Place(Rect::At({}, platform_->PixelSize()), platform_->Scale());
  browser.OnTabOpened([this](Tab& tab) { Adopt(tab); });
  browser.SetPopupFilter([this](const FrameHost& creator) {
    WindowTab* tab = FindTab(std::to_underlying(creator.GetTab().MainFrame().Id()));
    return tab && tab->AllowsPopup(creator);
  });
  browser.Downloads().SetFilter([this](const Navigation& navigation) {
    WindowTab* tab = FindTab(std::to_underlying(navigation.Frame().GetTab().MainFrame().Id()));
    return tab && tab->AllowsDownload(navigation);
  });
  browser.GetClipboard().BackWith({[this] { return platform_->ReadClipboard(); },
                                   [this](const std::string& text) { platform_->WriteClipboard(text); }});
  if (std::string folder = platform_->DownloadsFolder(); !folder.empty())
    browser.Downloads().SetFolder(ContextId::kDefault, DownloadFolder{std::move(folder)});
  browser.Downloads().OnProgress([this](const Download& download) {
    download_ = DescribeDownload(download);
    Invalidate();
  });
  for (const NavigationRequest& page : pages) AddTab(page);
  pages.empty() ? OpenNewTab() : Activate(*tabs_.front());
}

BrowserWindow::~BrowserWindow() {
  browser_.OnTabOpened({});
  browser_.SetPopupFilter({});
  browser_.GetClipboard().BackWith({});
  browser_.Downloads().SetFilter({});
  browser_.Downloads().OnProgress({});
  browser_.Gpu().Hide(controls_.Id());
}

WindowTab& BrowserWindow::AddTab(NavigationRequest request) {
  browser_.OpenTab().MainFrame().Navigate(std::move(request));
  return *tabs_.back();
}

void BrowserWindow::Adopt(Tab& tab) {
  WindowTab& added = *tabs_.emplace_back(std::make_unique<WindowTab>(*this, tab));
  PlaceView(added);
  Invalidate();
  const FrameHost* creator = browser_.FindFrame(tab.Creator().value_or(FrameId{}));
  const WindowTab* opener = creator ? FindTab(std::to_underlying(creator->GetTab().MainFrame().Id())) : nullptr;
  if (!opener) return;
  LineUpBeside(*opener, added);
  if (!opener->WantsBackgroundTab()) Activate(added);
}

void BrowserWindow::OpenFromOutside(Url url) {
  if (!active_) return;
  url == Url() ? OpenNewTab() : Activate(AddTab({.url = std::move(url)}));
  platform_->Raise();
}

void BrowserWindow::OpenBeside(const WindowTab& opener, NavigationRequest request) {
  LineUpBeside(opener, AddTab(std::move(request)));
}

void BrowserWindow::LineUpBeside(const WindowTab& opener, const WindowTab& opened) {
  const WindowTab* sibling = std::exchange(last_opener_, opener.Id()) == opener.Id() ? FindTab(last_opened_) : nullptr;
  MoveTab(opened, IndexOf(sibling ? *sibling : opener) + 1);
  last_opened_ = opened.Id();
}

WindowTab* BrowserWindow::FindTab(int64_t id) const {
  const auto found = std::ranges::find(tabs_, id, &WindowTab::Id);
  return found == tabs_.end() ? nullptr : found->get();
}

ptrdiff_t BrowserWindow::IndexOf(const WindowTab& tab) const {
  return std::ranges::find(tabs_, tab.Id(), &WindowTab::Id) - tabs_.begin();
}

void BrowserWindow::MoveTab(const WindowTab& tab, ptrdiff_t index) {
  const auto from = tabs_.begin() + IndexOf(tab);
  std::unique_ptr<WindowTab> moved = std::move(*from);
  tabs_.erase(from);
  tabs_.insert(tabs_.begin() + std::clamp<ptrdiff_t>(index, 0, std::ssize(tabs_)), std::move(moved));
}

void BrowserWindow::Activate(WindowTab& tab) {
  Invalidate();
  if (std::exchange(active_, &tab) == &tab) return;
  tab.DidComeToFront();
  FocusPage();
}

void BrowserWindow::OnTabClosing(WindowTab& tab) {
  constexpr size_t kMaxClosedUrls = 25;
  if (Places::CanHold(tab.ShownUrl())) closed_urls_.push_back(tab.ShownUrl());
  if (closed_urls_.size() > kMaxClosedUrls) closed_urls_.erase(closed_urls_.begin());
  WindowTab* opener = tab.Id() == last_opened_ ? FindTab(last_opener_) : nullptr;
  const ptrdiff_t index = IndexOf(tab);
  if (active_ == &tab) active_ = nullptr;
  tabs_.erase(tabs_.begin() + index);
  if (tabs_.empty()) return MessageLoop::Current().Quit();
  Activate(active_ ? *active_ : opener ? *opener : *tabs_[std::min(index, std::ssize(tabs_) - 1)]);
}

void BrowserWindow::OnControlsLost() {
  sent_state_.clear();
  is_menu_open_ = controls_have_keys_ = false;
  SendState();
  for (const std::unique_ptr<WindowTab>& tab : tabs_) ShowIconOf(*tab);
  Invalidate();
}

void BrowserWindow::ShowIconOf(const WindowTab& tab) {
  SendState();
  controls_.Send({{"icon", tab.DescribeIcon()}});
}

void BrowserWindow::Invalidate() {
  if (std::exchange(is_invalid_, true)) return;
  MessageLoop::Current().Runner().Post(weak_factory_.Guard([this] {
    is_invalid_ = false;
    UpdateAttention();
    UpdateDisplay();
    SendState();
  }));
}

void BrowserWindow::UpdateAttention() const {
  for (const std::unique_ptr<WindowTab>& tab : tabs_) {
    const bool has_keys = has_focus_ && !controls_have_keys_;
    tab->Frame().SetAttention(tab.get() != active_ ? proto::HIDDEN : has_keys ? proto::FOCUSED : proto::VISIBLE);
  }
}

int BrowserWindow::ToolbarPixels() const { return static_cast<int>(std::floor(kToolbarHeight * platform_->Scale())); }

void BrowserWindow::PlaceView(WindowTab& tab) const {
  const Size size = platform_->PixelSize();
  tab.GetView().Place(Rect::FromEdges(0, ToolbarPixels(), size.width, size.height), platform_->Scale() * tab.Zoom());
}

// Only the tab in front is on the display. The others draw nothing, and give their tiles back.
void BrowserWindow::UpdateDisplay() {
  if (!active_) return;
  const Size size = platform_->PixelSize();
  PlaceView(*active_);
  controls_.GetView().Place(Rect::At({}, size), platform_->Scale());
  std::vector<SurfaceRef> surfaces;
  active_->GetView().AddSurfaces(surfaces);
  controls_.GetView().AddSurfaces(surfaces);
  if (surfaces.empty() || (surfaces == shown_surfaces_ && size == shown_size_)) return;
  shown_surfaces_ = surfaces;
  shown_size_ = size;
  const auto on_picture = [this](const std::optional<ShownFrame>& picture) {
    if (picture) return platform_->Present(picture->size, picture->pixels);
    // The GPU process has died. The window keeps its last picture until another has started.
    shown_surfaces_.clear();
    Invalidate();
  };
  browser_.Gpu().Show(controls_.Id(), surfaces, on_picture, size);
}

void BrowserWindow::SendState() {
  if (!active_) return;
  boost::json::array tabs;
  for (const std::unique_ptr<WindowTab>& tab : tabs_) tabs.push_back(tab->DescribeForStrip());
  boost::json::object state = {{"toolbarHeight", kToolbarHeight}, {"tabs", std::move(tabs)}, {"active", active_->Id()}};
  state["download"] = download_ ? boost::json::value(*download_) : nullptr;
  active_->DescribeForToolbar(state);
  if (state == sent_state_) return;
  controls_.Send({{"state", sent_state_ = std::move(state)}});
  platform_->SetTitle((active_->IsCrashed() ? "Crashed: " : "") + EscapeControlCharacters(active_->Title()) +
                      " - Bulkhead");
}

}  // namespace bulkhead::browser
