// https://chromedevtools.github.io/devtools-protocol/tot/Emulation/

#include <boost/json/serialize.hpp>

#include "base/ascii.h"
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

void SetUserAgent(Session& session, Call call, const std::string& user_agent,
                  const std::optional<std::string>& languages, const std::optional<std::string>& platform) {
  if (!IsHeaderValue(TrimAsciiWhitespace(user_agent)))
    return call.Fail("Invalid characters found in userAgent", kInvalidParams);
  if (!IsHeaderValue(languages.value_or("")))
    return call.Fail("Invalid characters found in acceptLanguage", kInvalidParams);
  session.traffic.set_user_agent(TrimAsciiWhitespace(user_agent));
  session.traffic.set_accept_language(languages.value_or(""));
  session.inspection.set_user_agent(user_agent);
  session.inspection.set_platform(platform.value_or(""));
  session.inspection.clear_languages();
  for (std::string_view entry : Split(session.traffic.accept_language(), ',')) {
    if (!entry.empty()) session.inspection.add_languages(TrimAsciiWhitespace(TakeUntil(entry, ";")));
  }
  session.ApplySettings(std::move(call));
}

void SetLocale(Session& session, Call call, const std::optional<std::string>& locale) {
  const auto is_allowed = [](char c) { return IsAsciiAlpha(c) || IsAsciiDigit(c) || c == '-' || c == '_'; };
  if (!std::ranges::all_of(locale.value_or(""), is_allowed)) return call.Fail("Invalid locale name", kInvalidParams);
  session.inspection.set_locale(locale.value_or(""));
  session.ApplySettings(std::move(call));
}

// Only a renderer has the list of zones, and it passes over one that is not in it.
void SetTimeZone(Session& session, Call call, const std::string& zone) {
  session.inspection.set_time_zone(zone);
  session.Page().UpdateInspection();
  session.Page().Frame().SendInspectorCommand(
      "Emulation.setTimezoneOverride", json::serialize(json::object{{"timezoneId", zone}}), 0,
      [call = std::move(call)](const auto& result) mutable {
        result || result.error().code != kInvalidParams ? call.Reply()
                                                        : call.Fail(result.error().message, kInvalidParams);
      });
}

void SetMedia(Session& session, Call call, const std::optional<std::string>& type,
              const std::optional<json::array>& features) {
  google::protobuf::RepeatedPtrField<proto::Header> wanted;
  for (const json::value& value : features.value_or(json::array())) {
    const json::object* feature = value.if_object();
    proto::Header& added = *wanted.Add();
    if (!feature || !ReadParam(feature->if_contains("name"), *added.mutable_name()) ||
        !ReadParam(feature->if_contains("value"), *added.mutable_value())) {
      return call.Fail("Invalid parameters: features", kInvalidParams);
    }
  }
  session.inspection.set_media_type(type.value_or(""));
  *session.inspection.mutable_media_features() = std::move(wanted);
  session.ApplySettings(std::move(call));
}

void SetScriptsDisabled(Session& session, Call call, bool disabled) {
  session.inspection.set_disables_scripts(disabled);
  session.ApplySettings(std::move(call));
}

// Every page always acts as if its window had the focus.
void SetFocusEmulation(Session&, Call call, bool) { call.Reply(); }

}  // namespace

Domain EmulationDomain() {
  return {
      PageMethod("Emulation.setDeviceMetricsOverride", SetDeviceMetrics,
                 {"width", "height", "deviceScaleFactor", "mobile"}),
      PageMethod("Emulation.clearDeviceMetricsOverride", ClearDeviceMetrics),
      PageMethod("Emulation.setTouchEmulationEnabled", SetTouchEmulation, {"enabled"}),
      PageMethod("Emulation.setUserAgentOverride", SetUserAgent, {"userAgent", "acceptLanguage", "platform"}),
      PageMethod("Network.setUserAgentOverride", SetUserAgent, {"userAgent", "acceptLanguage", "platform"}),
      PageMethod("Emulation.setLocaleOverride", SetLocale, {"locale"}),
      PageMethod("Emulation.setTimezoneOverride", SetTimeZone, {"timezoneId"}),
      PageMethod("Emulation.setEmulatedMedia", SetMedia, {"media", "features"}),
      PageMethod("Emulation.setScriptExecutionDisabled", SetScriptsDisabled, {"value"}),
      PageMethod("Emulation.setFocusEmulationEnabled", SetFocusEmulation, {"enabled"}),
  };
}

}  // namespace bulkhead::browser::devtools
