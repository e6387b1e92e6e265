#pragma once

#include <chrono>
#include <functional>
#include <set>
#include <string>

#include "base/ids.h"
#include "base/weak_ptr.h"
#include "browser_process/process_model/child_launcher.h"
#include "ipc/endpoint.h"
#include "proto/browser_plugin.pb.h"

namespace bulkhead::browser {

class Browser;
class PluginInstance;

// The browser's stand-in for the process of one type of plugin, which serves every tab.
class PluginHost {
 public:
  using AnswerCallback = std::move_only_function<void(const proto::PluginToBrowser&)>;

  // A plugin that answers nothing for so long is ended, since all its other instances are waiting too.
  static constexpr std::chrono::seconds kPatience{10};

  PluginHost(Browser& browser, std::string type, const std::string& program);

  const std::string& Type() const { return type_; }
  const ChildSlot& Process() const { return process_; }
  // To the GPU process it is one more renderer.
  RendererId GpuClientId() const { return gpu_client_id_; }
  void ConnectToGpu();

  std::set<PluginInstance*>& Instances() { return instances_; }
  // If the process dies first, there is no answer, and its instances are told.
  void Ask(const proto::BrowserToPlugin& message, ipc::Descriptors descriptors = {}, AnswerCallback callback = nullptr);

 private:
  void WatchForHang();

  Browser& browser_;
  const std::string type_;
  const RendererId gpu_client_id_;
  ChildSlot process_;
  std::optional<ipc::Endpoint<proto::PluginToBrowser, proto::BrowserToPlugin>> endpoint_;
  std::set<PluginInstance*> instances_;
  uint64_t asked_ = 0;
  uint64_t answered_ = 0;
  bool is_watching_ = false;
  WeakPtrFactory<PluginHost> weak_factory_{this};
};

}  // namespace bulkhead::browser
