#pragma once

#include <list>
#include <optional>
#include <string>
#include <string_view>

#include "base/ids.h"

namespace bulkhead::browser {

class Browser;
class PluginHost;

// Which MIME types have a plugin, and the one process that each has while it is in use.
class PluginService {
 public:
  explicit PluginService(Browser& browser);
  ~PluginService();

  bool Handles(std::string_view type) const { return ProgramFor(type).has_value(); }
  const std::list<PluginHost>& Hosts() const { return hosts_; }

  // Starts it if need be.
  PluginHost& HostFor(const std::string& type);
  // Kills the process. `what_happened` goes on from "The plugin", and its instances show that.
  void End(PluginHost& host, std::string_view what_happened);
  void EndForBadMessage(RendererId gpu_client, std::string_view reason);

 private:
  std::optional<std::string> ProgramFor(std::string_view type) const;

  Browser& browser_;
  std::list<PluginHost> hosts_;
};

}  // namespace bulkhead::browser
