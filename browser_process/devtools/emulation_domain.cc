// https://chromedevtools.github.io/devtools-protocol/tot/Emulation/

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

// A side or a scale of 0 is the window's own.
void SetDeviceMetrics(Session& session, Call call, int width, int height, double scale_factor, bool is_mobile) {
  if (session.Page().Parent()) return call.Fail("Command can only be executed on top-level targets");
  if (std::min(width, height) < 0 || std::max(width, height) > kMaxViewportSide) {
    return call.Fail("Width and height must be from 0 to " + std::to_string(kMaxViewportSide), kInvalidParams);
  }
  if (scale_factor != 0 && !IsDeviceScale(scale_factor))
    return call.Fail("deviceScaleFactor must be 0, or from 0.1 to 10", kInvalidParams);
  if (is_mobile) return call.Fail("Mobile emulation is not supported");
  const Settings& settings = session.GetServer().GetBrowser().GetSettings();
  const Size window = settings.viewport;
  session.Page().Frame().SetDeviceScale(scale_factor != 0 ? scale_factor : settings.device_scale_factor);
  session.Page().Frame().SetViewport({width ? width : window.width, height ? height : window.height});
  call.Reply();
}

void ClearDeviceMetrics(Session& session, Call call) { SetDeviceMetrics(session, std::move(call), 0, 0, 0, false); }

void SetTouchEmulation(Session&, Call call, bool enabled) {
  enabled ? call.Fail("Touch emulation is not supported") : call.Reply();
}

}  // namespace

Domain EmulationDomain() {
  return {
      PageMethod("Emulation.setDeviceMetricsOverride", SetDeviceMetrics,
                 {"width", "height", "deviceScaleFactor", "mobile"}),
      PageMethod("Emulation.clearDeviceMetricsOverride", ClearDeviceMetrics),
      PageMethod("Emulation.setTouchEmulationEnabled", SetTouchEmulation, {"enabled"}),
  };
}

}  // namespace bulkhead::browser::devtools
