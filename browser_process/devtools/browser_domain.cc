// The Browser and SystemInfo domains, and the domains that clients switch on although they have nothing to say here.

#include "browser_process/devtools/renderer_method.h"
#include "browser_process/devtools/server.h"
#include "browser_process/process_model/process_table.h"

namespace bulkhead::browser::devtools {
namespace {

void GetVersion(Session& session, Call call) {
  call.Reply({{"protocolVersion", kProtocolVersion},
              {"product", kProduct},
              {"revision", ""},
              {"userAgent", AsJsonText(session.GetServer().GetBrowser().GetSettings().user_agent)}});
}

void CloseBrowser(Session&, Call call) {
  call.Reply();
  MessageLoop::Current().Quit();
}

void GetProcessInfo(Session& session, Call call) {
  CollectProcessTable(session.GetServer().GetBrowser(), [call = std::move(call)](const ProcessTable& table) mutable {
    static const std::map<std::string, std::string> kChromiumsNames = {
        {"browser", "browser"}, {"renderer", "renderer"}, {"spare", "renderer"},
        {"gpu", "GPU"},         {"plugin", "plugin"},     {"network", "network.mojom.NetworkService"}};
    json::array processes;
    for (const ProcessRow& row : table) {
      if (!kChromiumsNames.contains(row.role)) continue;
      processes.push_back(json::object{{"type", kChromiumsNames.at(row.role)},
                                       {"id", row.pid},
                                       {"cpuTime", row.cpu_seconds},
                                       {"sites", json::array(row.sites.begin(), row.sites.end())}});
    }
    call.Reply({{"processInfo", processes}});
  });
}

void EnableSilentDomain(Session&, Call call) { call.Reply(); }

}  // namespace

Domain BrowserDomain() {
  return {
      AnyMethod("Browser.getVersion", GetVersion),
      AnyMethod("Browser.close", CloseBrowser),
      AnyMethod("SystemInfo.getProcessInfo", GetProcessInfo),
      PageMethod("Log.enable", EnableEvents<Events::kLog>),
      PageMethod("Log.disable", DisableEvents<Events::kLog>),
      // Puppeteer gives up on a page unless these succeed. They only ask for events, of which there are none.
      PageMethod("Audits.enable", EnableSilentDomain),
      PageMethod("DOM.enable", EnableSilentDomain),
      PageMethod("DOM.disable", EnableSilentDomain),
      PageMethod("Performance.enable", EnableSilentDomain),
      PageMethod("Performance.disable", EnableSilentDomain),
      RendererMethod("Performance.getMetrics"),
      // Its one event, targetCrashed, is always sent.
      PageMethod("Inspector.enable", EnableSilentDomain),
  };
}

}  // namespace bulkhead::browser::devtools
