#pragma once

#include <list>
#include <map>

#include "base/ids.h"
#include "base/thread.h"
#include "browser_process/browser_context.h"
#include "browser_process/devices/clipboard.h"
#include "browser_process/downloads/download_manager.h"
#include "browser_process/file_thread.h"
#include "browser_process/plugins/plugin_service.h"
#include "browser_process/process_model/child_launcher.h"
#include "browser_process/process_model/gpu_host.h"
#include "browser_process/process_model/network_host.h"
#include "browser_process/process_model/renderer_pool.h"
#include "browser_process/settings.h"
#include "browser_process/tabs/broadcast_router.h"
#include "browser_process/workers/shared_workers.h"
#include "browser_process/workers/worker_observer.h"

namespace bulkhead::browser {

class FrameGroup;
class FrameHost;
class Tab;

// The root of the browser process: its threads, contexts, tabs and children. It lives on the UI thread, like all that
// it owns. Destroying it kills every child.
//
// Who may wait for whom: a renderer for the browser or the network service, and nobody else for anybody.
class Browser {
 public:
  // The tabs that pages may have open in one context.
  static constexpr size_t kMaxPopups = 100;

  // `profile` is the default context's.
  explicit Browser(Settings settings, std::unique_ptr<Profile> profile = nullptr);
  ~Browser();

  const Settings& GetSettings() const { return settings_; }
  const TaskRunner& IoRunner() const { return io_thread_.Runner(); }
  FileThread& Files() { return file_thread_; }
  ChildLauncher& Launcher() { return launcher_; }
  NetworkHost& Network() { return network_; }
  DownloadManager& Downloads() { return downloads_; }
  Clipboard& GetClipboard() { return clipboard_; }
  GpuHost& Gpu() { return gpu_; }
  RendererPool& Renderers() { return renderers_; }
  PluginService& Plugins() { return plugins_; }
  BroadcastRouter& Broadcasts() { return broadcasts_; }
  SharedWorkers& Workers() { return shared_workers_; }
  WorkerObserver* GetWorkerObserver() const { return worker_observer_; }
  void SetWorkerObserver(WorkerObserver* observer) { worker_observer_ = observer; }

  const std::list<std::unique_ptr<Tab>>& Tabs() const { return tabs_; }
  Tab& OpenTab(ContextId context = ContextId::kDefault);
  // For the window's controls. No page, client or list of tabs knows of it.
  std::unique_ptr<Tab> MakeUnlistedTab();
  void SetPopupFilter(std::function<bool(const FrameHost& creator)> allows) { popup_filter_ = std::move(allows); }
  // Null past the limit, or if the filter says no. With no group it starts one. AnnounceTab() must follow, once the
  // popup is set up.
  Tab* AddPopup(const FrameHost& creator, std::shared_ptr<FrameGroup> group);
  void AnnounceTab(Tab& tab);
  void CloseTab(Tab& tab);
  void OnTabOpened(std::function<void(Tab&)> handler) { on_tab_opened_ = std::move(handler); }

  ContextId CreateContext(std::unique_ptr<Profile> profile = nullptr);
  // Closes its tabs, and forgets all that it had.
  void DisposeContext(ContextId id);
  const std::map<ContextId, BrowserContext>& Contexts() const { return contexts_; }
  BrowserContext* FindContext(ContextId id) { return contexts_.contains(id) ? &contexts_.at(id) : nullptr; }

  FrameId RegisterFrame(FrameHost& frame) { return frames_.emplace(frame_ids_.Next(), &frame).first->first; }
  void UnregisterFrame(FrameId id) { frames_.erase(id); }
  FrameHost* FindFrame(FrameId id) const { return frames_.contains(id) ? frames_.at(id) : nullptr; }

  NavigationId NewNavigationId() { return navigation_ids_.Next(); }
  // For a surface that is not a frame's.
  FrameId NewSurfaceId() { return frame_ids_.Next(); }
  uint64_t NewFrameToken() { return ++last_frame_token_; }

 private:
  Tab& AddTab(ContextId context, std::shared_ptr<FrameGroup> group, std::optional<FrameId> creator);

  const Settings settings_;
  WorkerObserver* worker_observer_ = nullptr;
  Thread io_thread_{"io", PumpType::kIo};
  FileThread file_thread_;
  Clipboard clipboard_;
  ChildLauncher launcher_{settings_};
  std::map<ContextId, BrowserContext> contexts_;
  NetworkHost network_{*this};
  DownloadManager downloads_{*this};
  GpuHost gpu_{*this};
  BroadcastRouter broadcasts_{*this};
  RendererPool renderers_{*this};
  PluginService plugins_{*this};
  SharedWorkers shared_workers_{*this};
  IdGenerator<FrameId> frame_ids_;
  IdGenerator<GroupId> group_ids_;
  IdGenerator<NavigationId> navigation_ids_;
  IdGenerator<ContextId> context_ids_;
  uint64_t last_frame_token_ = 0;
  std::function<void(Tab&)> on_tab_opened_;
  std::function<bool(const FrameHost&)> popup_filter_;
  std::map<FrameId, FrameHost*> frames_;
  std::list<std::unique_ptr<Tab>> tabs_;
};

}  // namespace bulkhead::browser
