#include "browser_process/browser.h"

#include "base/trace_event.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

Browser::Browser(Settings settings, std::unique_ptr<Profile> profile) : settings_(std::move(settings)) {
  CreateContext(std::move(profile));
  if (settings_.keeps_history) contexts_.at(ContextId::kDefault).GetPlaces().KeepHistory();
}

Browser::~Browser() { trace::Instant("recording", "closing"); }

Tab& Browser::OpenTab(ContextId context) {
  Tab& tab = AddTab(context, nullptr, std::nullopt);
  AnnounceTab(tab);
  return tab;
}

std::unique_ptr<Tab> Browser::MakeUnlistedTab() {
  return std::make_unique<Tab>(*this, ContextId::kDefault, std::make_shared<FrameGroup>(*this, group_ids_.Next()),
                               std::nullopt);
}

Tab* Browser::AddPopup(const FrameHost& creator, std::shared_ptr<FrameGroup> group) {
  const auto is_popup_here = [&creator](const auto& tab) {
    return tab->Creator() && tab->Context() == creator.Context();
  };
  if (std::cmp_greater_equal(std::ranges::count_if(tabs_, is_popup_here), kMaxPopups)) return nullptr;
  if (popup_filter_ && !popup_filter_(creator)) return nullptr;
  return &AddTab(creator.Context(), std::move(group), creator.Id());
}

Tab& Browser::AddTab(ContextId context, std::shared_ptr<FrameGroup> group, std::optional<FrameId> creator) {
  if (!group) group = std::make_shared<FrameGroup>(*this, group_ids_.Next());
  return *tabs_.emplace_back(std::make_unique<Tab>(*this, context, std::move(group), creator));
}

void Browser::AnnounceTab(Tab& tab) {
  if (on_tab_opened_) on_tab_opened_(tab);
}

void Browser::CloseTab(Tab& tab) {
  tab.Notify(&TabObserver::OnClosing);
  tabs_.remove_if([&tab](const std::unique_ptr<Tab>& other) { return other.get() == &tab; });
}

ContextId Browser::CreateContext(std::unique_ptr<Profile> profile) {
  const ContextId id = context_ids_.Next();
  contexts_.try_emplace(id, std::move(profile));
  return id;
}

void Browser::DisposeContext(ContextId id) {
  for (auto next = tabs_.begin(); next != tabs_.end();) {
    if (Tab& tab = **next++; tab.Context() == id) CloseTab(tab);
  }
  renderers_.EndAllOf(id);
  downloads_.CancelAllOf(id);
  network_.DropContext(id);
  contexts_.erase(id);
}

}  // namespace bulkhead::browser
