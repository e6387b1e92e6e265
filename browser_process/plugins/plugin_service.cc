#include "browser_process/plugins/plugin_service.h"

#include <algorithm>
#include <format>

#include "base/files.h"
#include "browser_process/browser.h"
#include "browser_process/plugins/plugin_host.h"
#include "browser_process/plugins/plugin_instance.h"

namespace bulkhead::browser {

PluginService::PluginService(Browser& browser) : browser_(browser) {}
PluginService::~PluginService() = default;

std::optional<std::string> PluginService::ProgramFor(std::string_view type) const {
  for (const auto& [registered, program] : browser_.GetSettings().plugins) {
    if (registered == type) return program;
  }
  if (type == "application/pdf") return ExecutableFolder() + "/bulkhead-plugin";
  return std::nullopt;
}

PluginHost& PluginService::HostFor(const std::string& type) {
  const auto running = std::ranges::find(hosts_, type, &PluginHost::Type);
  return running != hosts_.end() ? *running : hosts_.emplace_back(browser_, type, *ProgramFor(type));
}

void PluginService::End(PluginHost& host, std::string_view what_happened) {
  const std::string sentence = std::format("The plugin for {} {}.", host.Type(), what_happened);
  for (PluginInstance* instance : host.Instances()) instance->OnPluginGone(sentence);
  browser_.Gpu().Forget(host.GpuClientId());
  hosts_.remove_if([&host](const PluginHost& other) { return &other == &host; });
}

void PluginService::EndForBadMessage(RendererId gpu_client, std::string_view reason) {
  const auto liar = std::ranges::find(hosts_, gpu_client, &PluginHost::GpuClientId);
  if (liar != hosts_.end()) End(*liar, std::format("was ended for a bad message ({})", reason));
}

}  // namespace bulkhead::browser
