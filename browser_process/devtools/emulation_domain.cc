// https://chromedevtools.github.io/devtools-protocol/tot/Emulation/

#include <boost/json/serialize.hpp>
#include <cmath>

#include "base/ascii.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

bool ReadOrientation(const json::object& orientation, proto::EmulatedScreen& screen) {
  const std::map<std::string, std::string> types = {{"portraitPrimary", "portrait-primary"},
                                                    {"portraitSecondary", "portrait-secondary"},
                                                    {"landscapePrimary", "landscape-primary"},
                                                    {"landscapeSecondary", "landscape-secondary"}};
  std::string type;
  int angle = 0;
  if (!ReadMember(orientation, "type", type) || !ReadMember(orientation, "angle", angle) || !types.contains(type) ||
      angle < 0 || angle >= 360)
    return false;
  screen.set_orientation(types.at(type));
  screen.set_angle(angle);
  return true;
}

// A side or a scale of 0 is the window's own.
void SetDeviceMetrics(Session& session, Call call, int width, int height, double scale_factor, bool is_mobile,
                      std::optional<int> screen_width, std::optional<int> screen_height,
                      const std::optional<json::object>& orientation) {
  if (session.Page().Parent()) return call.Fail("Command can only be executed on top-level targets");
  if (std::min(width, height) < 0 || std::max(width, height) > kMaxViewportSide) {
    return call.Fail("Width and height must be from 0 to " + std::to_string(kMaxViewportSide), kInvalidParams);
  }
  if (scale_factor != 0 && !IsDeviceScale(scale_factor))
    return call.Fail("deviceScaleFactor must be 0, or from 0.1 to 10", kInvalidParams);
  if (screen_width.value_or(0) < 0 || screen_height.value_or(0) < 0)
    return call.Fail("screenWidth and screenHeight must not be negative", kInvalidParams);
  proto::EmulatedScreen screen;
  if (orientation && !ReadOrientation(*orientation, screen))
    return call.Fail("Invalid parameters: screenOrientation", kInvalidParams);
  screen.set_is_mobile(is_mobile);
  screen.set_width(screen_width.value_or(is_mobile ? width : 0));
  screen.set_height(screen_height.value_or(is_mobile ? height : 0));
  session.Page().Frame().SetScreen(screen);
  const Settings& settings = session.GetServer().GetBrowser().GetSettings();
  session.Page().Frame().SetDeviceScale(scale_factor != 0 ? scale_factor : settings.device_scale_factor);
  session.Page().emulated_size = {width, height};
  session.Page().UpdateViewport();
  call.Reply();
}

void ClearDeviceMetrics(Session& session, Call call) {
  SetDeviceMetrics(session, std::move(call), 0, 0, 0, false, {}, {}, {});
}

void SetTouchEmulation(Session& session, Call call, bool enabled, std::optional<int> points) {
  if (points.value_or(1) < 1 || points > 16) return call.Fail("maxTouchPoints must be from 1 to 16", kInvalidParams);
  session.inspection.set_touch_points(enabled ? points.value_or(1) : 0);
  session.ApplySettings(std::move(call));
}

// With any part left out, no position can be had.
void SetGeolocation(Session& session, Call call, std::optional<double> latitude, std::optional<double> longitude,
                    std::optional<double> accuracy) {
  if (std::abs(latitude.value_or(0)) > 90 || std::abs(longitude.value_or(0)) > 180 || accuracy.value_or(0) < 0)
    return call.Fail("Invalid parameters: latitude, longitude or accuracy is out of range", kInvalidParams);
  session.inspection.clear_position();
  if (latitude && longitude && accuracy) {
    session.inspection.mutable_position()->set_latitude(*latitude);
    session.inspection.mutable_position()->set_longitude(*longitude);
    session.inspection.mutable_position()->set_accuracy(*accuracy);
  }
  session.ApplySettings(std::move(call));
}

void ClearGeolocation(Session& session, Call call) { SetGeolocation(session, std::move(call), {}, {}, {}); }

void SetDefaultBackground(Session& session, Call call, const std::optional<json::object>& color) {
  uint32_t rgba = 0;
  for (const std::string_view name : {"r", "g", "b", "a"}) {
    double channel = name == "a";
    if (color && !ReadMember(*color, name, channel)) return call.Fail("Invalid parameters: color", kInvalidParams);
    rgba = rgba << 8 | std::lround(std::clamp(name == "a" ? channel * 255 : channel, 0.0, 255.0));
  }
  color ? session.inspection.set_default_background(rgba) : session.inspection.clear_default_background();
  session.ApplySettings(std::move(call));
}

void SetFontFamilies(Session& session, Call call, const json::object& families) {
  google::protobuf::RepeatedPtrField<proto::Header> wanted;
  for (const auto& [key, family] : families) {
    if (!family.is_string() || family.get_string().size() > 256)
      return call.Fail("Invalid parameters: fontFamilies", kInvalidParams);
    const std::string_view generic = key == "fixed" ? "monospace" : key == "sansSerif" ? "sans-serif" : key;
    if (!std::ranges::contains(Split("standard monospace serif sans-serif cursive fantasy", ' '), generic)) continue;
    proto::Header& added = *wanted.Add();
    added.set_name(generic);
    // Fontconfig's own names are in lower case.
    added.set_value(ToAsciiLower(family.get_string()));
  }
  *session.inspection.mutable_font_families() = std::move(wanted);
  session.ApplySettings(std::move(call));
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
      PageMethod(
          "Emulation.setDeviceMetricsOverride", SetDeviceMetrics,
          {"width", "height", "deviceScaleFactor", "mobile", "screenWidth", "screenHeight", "screenOrientation"}),
      PageMethod("Emulation.clearDeviceMetricsOverride", ClearDeviceMetrics),
      PageMethod("Emulation.setTouchEmulationEnabled", SetTouchEmulation, {"enabled", "maxTouchPoints"}),
      PageMethod("Emulation.setGeolocationOverride", SetGeolocation, {"latitude", "longitude", "accuracy"}),
      PageMethod("Emulation.clearGeolocationOverride", ClearGeolocation),
      PageMethod("Emulation.setDefaultBackgroundColorOverride", SetDefaultBackground, {"color"}),
      PageMethod("Page.setFontFamilies", SetFontFamilies, {"fontFamilies"}),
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
