#include "browser_process/storage/storage_host.h"

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

struct FoundArea {
  ContextId context;
  Tab* tab;           // Null if the frame has gone.
  StorageArea* area;  // Null for that frame's sessionStorage.
};

// By the key and not by the document, so that a write which crosses a commit on its way is still made.
std::expected<FoundArea, BadMessage> FindArea(Browser& browser, const RendererHost& renderer,
                                              const proto::StorageAddress& address) {
  const std::string& key = address.storage_key();
  if (!renderer.MayUseStorage(key)) return Lie("a request for another site's storage");
  const FrameHost* frame = browser.FindFrame(FrameId{address.frame_id()});
  if (frame && !frame->Group().HasMember(renderer.Id())) return Lie("a request for another tab's storage");
  const ContextId context = *browser.Renderers().All().at(renderer.Id()).context;
  Tab* tab = frame ? &frame->GetTab() : nullptr;
  if (!address.is_session()) return FoundArea{context, tab, &browser.FindContext(context)->LocalStorage()[key]};
  return FoundArea{context, tab, tab ? &tab->SessionStorage()[key] : nullptr};
}

}  // namespace

std::expected<proto::StorageItems, BadMessage> ReadStorage(Browser& browser, const RendererHost& renderer,
                                                           const proto::StorageAddress& address) {
  return FindArea(browser, renderer, address).transform([](const FoundArea& found) {
    return found.area ? found.area->Snapshot() : proto::StorageItems();
  });
}

Verdict WriteStorage(Browser& browser, const RendererHost& renderer, proto::StorageChange change) {
  const std::expected<FoundArea, BadMessage> found = FindArea(browser, renderer, change.source());
  if (!found) return std::unexpected(found.error());
  if (!found->area) return {};
  if (!found->area->Apply(change)) return Lie("more to store than its quota allows");
  const std::string& key = change.source().storage_key();
  const bool is_session = change.source().is_session();
  if (Profile* profile = browser.FindContext(found->context)->GetProfile(); profile && !is_session) {
    profile->SaveStorageChange(key, change);
  }
  for (const std::unique_ptr<Tab>& tab : browser.Tabs()) {
    if (tab->Context() != found->context || (is_session && tab.get() != found->tab)) continue;
    for (FrameHost* frame : tab->MainFrame().Subtree()) {
      if (frame->GetPrincipal().StorageKey() == key) frame->ReportStorageChange(change);
    }
  }
  return {};
}

Verdict ConnectDatabases(Browser& browser, const RendererHost& renderer, const std::string& storage_key,
                         UniqueFd channel) {
  if (!renderer.MayUseStorage(storage_key)) return Lie("a request for another site's databases");
  if (!channel) return {};
  const ContextId context = *browser.Renderers().All().at(renderer.Id()).context;
  browser.FindContext(context)->Databases().Connect(
      storage_key, std::move(channel), [&pool = browser.Renderers(), id = renderer.Id()](const std::string& reason) {
        pool.EndForBadMessage(id, reason);
      });
  return {};
}

}  // namespace bulkhead::browser
