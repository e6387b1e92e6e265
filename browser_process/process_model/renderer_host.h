#pragma once

#include <optional>
#include <set>
#include <vector>

#include "base/ids.h"
#include "base/process_handle.h"
#include "browser_process/process_model/bad_message.h"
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

  const std::vector<FrameHost*>& Frames() const { return frames_; }
  void AddFrame(FrameHost& frame) { frames_.push_back(&frame); }
  void RemoveFrame(FrameHost& frame) { std::erase(frames_, &frame); }

  void Send(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors = {});
  // `on_reply` is dropped if the browser itself ends this renderer.
  void Request(const proto::BrowserToRenderer& message, ipc::Descriptors descriptors,
               RendererEndpoint::ReplyHandler on_reply);

  // Both work even while the renderer's main thread is stuck.
  void InterruptScript();
  void Crash();

 private:
  using Received = ipc::Received<proto::RendererToBrowser>;

  Verdict OnMessage(Received& received);
  Verdict OnStarted(pid_t pid, UniqueFd pidfd);
  void OnMatchFont(const proto::MatchFont& question, ipc::RequestId request_id);
  Verdict OnReadLocalFile(const proto::ReadLocalFile& message, ipc::RequestId request_id);
  void OnOpenNetworkChannel(const proto::OpenNetworkChannel& message, ipc::RequestId request_id);
  Verdict OnReadStorage(const proto::StorageAddress& address, ipc::RequestId request_id);
  // Null if that document has been replaced, or was never here.
  FrameHost* FindFrameByDocument(uint32_t document_id) const;

  Browser& browser_;
  const RendererId id_;
  std::optional<ProcessHandle> process_;
  std::set<Site> lock_;
  std::vector<FrameHost*> frames_;
  bool has_spoken_ = false;
  RendererEndpoint endpoint_;
};

}  // namespace bulkhead::browser
