#include "browser_process/storage/storage_host.h"

#include "base/url/storage_key.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

struct FoundArea {
  ContextId context;
  std::string key;
  Tab* tab;           // Null if the frame has left the renderer.
  StorageArea* area;  // Null for that frame's sessionStorage.
};

// By the URL and not by the document, so that a write which crosses a commit on its way is still made.
std::expected<FoundArea, BadMessage> FindArea(Browser& browser, const RendererHost& renderer,
                                              const proto::StorageAddress& address) {
  const std::optional<Url> url = Url::Parse(address.url());
  const std::optional<std::string> key = url.and_then(StorageKeyOf);
  if (!key || !renderer.Lock().contains(Site::Of(*url))) return Lie("a request for another site's storage");
  const ContextId context = *browser.Renderers().All().at(renderer.Id()).context;
  const auto frame = std::ranges::find(renderer.Frames(), FrameId{address.frame_id()}, &FrameHost::Id);
  Tab* tab = frame == renderer.Frames().end() ? nullptr : &(*frame)->GetTab();
  if (!address.is_session()) return FoundArea{context, *key, tab, &browser.FindContext(context)->LocalStorage()[*key]};
  return FoundArea{context, *key, tab, tab ? &tab->SessionStorage()[*key] : nullptr};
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
  const bool is_session = change.source().is_session();
  if (Profile* profile = browser.FindContext(found->context)->GetProfile(); profile && !is_session) {
    profile->SaveStorageChange(found->key, change);
  }
  for (const std::unique_ptr<Tab>& tab : browser.Tabs()) {
    if (tab->Context() == found->context && (!is_session || tab.get() == found->tab) &&
        StorageKeyOf(tab->MainFrame().GetUrl()) == found->key) {
      tab->MainFrame().ReportStorageChange(change);
    }
  }
  return {};
}

}  // namespace bulkhead::browser
