#include "browser_process/plugins/plugin_host.h"

#include "browser_process/browser.h"

namespace bulkhead::browser {

PluginHost::PluginHost(Browser& browser, std::string type, const std::string& program)
    : browser_(browser), type_(std::move(type)), gpu_client_id_(browser.Renderers().NewId()) {
  auto [ours, theirs] = ipc::CreateSocketPair();
  process_ = browser.Launcher().LaunchPlugin(program, std::move(theirs));
  endpoint_.emplace(
      ipc::Peer<proto::PluginToBrowser, proto::BrowserToPlugin>(std::move(ours), browser.IoRunner()),
      [this](const ipc::Received<proto::PluginToBrowser>&) { browser_.Plugins().End(*this, "has spoken out of turn"); },
      [this](ipc::CloseReason) {
        const std::optional<std::string> why = browser_.Launcher().WhyItCannotStart(ChildKind::kPlugin);
        browser_.Plugins().End(*this, why ? "cannot start, as " + *why : "has crashed");
      });
}

void PluginHost::ConnectToGpu() {
  UniqueFd channel = browser_.Gpu().AddClient(gpu_client_id_);
  if (!channel) return;
  proto::BrowserToPlugin message;
  message.set_connect_gpu(true);
  Ask(message, ipc::MakeDescriptors(std::move(channel)));
}

void PluginHost::Ask(const proto::BrowserToPlugin& message, ipc::Descriptors descriptors, AnswerCallback callback) {
  ++asked_;
  endpoint_->Request(message, std::move(descriptors),
                     [this, callback = std::move(callback)](const auto& answer) mutable {
                       if (!answer) return;
                       ++answered_;
                       if (callback) callback(answer->message);
                     });
  WatchForHang();
}

void PluginHost::WatchForHang() {
  if (asked_ == answered_ || std::exchange(is_watching_, true)) return;
  MessageLoop::Current().Runner().PostDelayed(kPatience, weak_factory_.Guard([this, before = answered_] {
    is_watching_ = false;
    answered_ == before ? browser_.Plugins().End(*this, "has stopped responding") : WatchForHang();
  }));
}

}  // namespace bulkhead::browser
