#include "browser_process/browser.h"

#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

Browser::Browser(Settings settings, std::unique_ptr<Profile> profile) : settings_(std::move(settings)) {
  CreateContext(std::move(profile));
}

Browser::~Browser() = default;

Tab& Browser::OpenTab(ContextId context) {
  Tab& tab = *tabs_.emplace_back(std::make_unique<Tab>(*this, context));
  if (on_tab_opened_) on_tab_opened_(tab);
  return tab;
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
  network_.DropContext(id);
  contexts_.erase(id);
}

}  // namespace bulkhead::browser
