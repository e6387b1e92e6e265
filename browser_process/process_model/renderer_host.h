#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/ids.h"
#include "base/process_handle.h"
#include "browser_process/navigation/principal.h"
#include "browser_process/process_model/bad_message.h"
#include "browser_process/process_model/hang_monitor.h"
#include "browser_process/process_model/process_policy.h"
#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class FrameHost;

using RendererEndpoint = ipc::Endpoint<proto::RendererToBrowser, proto::BrowserToRenderer>;

// The browser's stand-in for one renderer. Destroying it kills the process.
class RendererHost {
 public:
  RendererHost(Browser& browser, RendererId id, UniqueFd channel);

  RendererId Id() const { return id_; }
  // Absent until the renderer has announced itself, and for one that is only a thread.
  const std::optional<ProcessHandle>& Process() const { return process_; }

  // The sites that it has been trusted with. The set never shrinks, since a renderer may keep what it has seen.
  const std::set<Site>& Lock() const { return lock_; }
  void AddToLock(const Site& site) { lock_.insert(site); }
  // Within those sites, it may speak only for the origins that have had a document in it.
  void Trust(const Principal& principal);
  bool MayActAs(const std::string& origin) const { return origins_.contains(origin); }
  bool MayUseStorage(const std::string& key) const { return storage_keys_.contains(key); }

  // Set if it runs a shared worker, and so has no frames.
  struct SharedWorker {
    ContextId context;
    Principal principal;
  };
  const std::optional<SharedWorker>& GetSharedWorker() const { return shared_worker_; }
  void SetSharedWorker(SharedWorker worker) { shared_worker_ = std::move(worker); }

  // Of that document, or else of its shared worker. Null if the document has gone.
  const Principal* PrincipalOf(uint32_t document_id) const;

  const std::vector<FrameHost*>& Frames() const { return frames_; }
  void AddFrame(FrameHost& frame) { frames_.push_back(&frame); }
  void RemoveFrame(FrameHost& frame) { std::erase(frames_, &frame); }

  void Send(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors = {});
  // `on_reply` is dropped if the browser itself ends this renderer.
  void Request(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors,
               RendererEndpoint::ReplyHandler on_reply);

  void Reply(ipc::RequestId request_id, const proto::BrowserToRenderer& message) {
    endpoint_.Reply(request_id, message);
  }
  // Runs `on_answer` when the main thread has dealt with all that was sent before.
  void Ping(Task on_answer);
  HangMonitor& Monitor() { return monitor_; }

  // Both work even while the renderer's main thread is stuck.
  void InterruptScript();
  void Crash();

  // Null if that document has been replaced, or was never here.
  FrameHost* FindFrameByDocument(uint32_t document_id) const;

 private:
  using Received = ipc::Received<proto::RendererToBrowser>;

  Verdict OnMessage(Received& received);
  Verdict OnStarted(pid_t pid, UniqueFd pidfd);
  void OnMatchFont(const proto::MatchFont& question, ipc::RequestId request_id);
  Verdict OnReadLocalFile(const proto::ReadLocalFile& message, ipc::RequestId request_id);
  void OnRunDialog(const proto::RunDialog& message, ipc::RequestId request_id);
  void OnOpenNetworkChannel(const proto::OpenNetworkChannel& message, ipc::RequestId request_id);
  void OnCreateFrame(const proto::CreateFrame& message, ipc::RequestId request_id);
  void ReportResponsiveness();
  Verdict OnReadStorage(const proto::StorageAddress& address, ipc::RequestId request_id);

  Browser& browser_;
  const RendererId id_;
  std::optional<ProcessHandle> process_;
  std::set<Site> lock_;
  std::set<std::string> origins_;
  std::set<std::string> storage_keys_;
  std::vector<FrameHost*> frames_;
  std::optional<SharedWorker> shared_worker_;
  bool has_spoken_ = false;
  HangMonitor monitor_{[this](Task on_answer) { Ping(std::move(on_answer)); }, [this] { ReportResponsiveness(); }};
  RendererEndpoint endpoint_;
};

}  // namespace bulkhead::browser
