#include "renderer_process/page/emulation.h"

#include "renderer_process/bindings/locale_settings.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/text/font_cache.h"
#include "renderer_process/web/devices/navigator_devices.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

web::NavigatorFacts NavigatorUnder(const proto::Inspection& wanted, const std::string& real_user_agent) {
  web::NavigatorFacts facts = {.user_agent = wanted.user_agent().empty() ? real_user_agent : wanted.user_agent(),
                               .is_online = !wanted.is_offline(),
                               .touch_points = static_cast<int>(wanted.touch_points())};
  if (!wanted.platform().empty()) facts.platform = wanted.platform();
  if (!wanted.languages().empty()) facts.languages.assign(wanted.languages().begin(), wanted.languages().end());
  return facts;
}

css::MediaSettings MediaUnder(const proto::Inspection& wanted, bool has_mouse) {
  css::MediaSettings media;
  if (const bool has_touch = wanted.touch_points() > 0; has_touch || has_mouse) {
    media.features["hover"] = media.features["any-hover"] = has_touch ? "none" : "hover";
    media.features["pointer"] = media.features["any-pointer"] = has_touch ? "coarse" : "fine";
  }
  if (!wanted.media_type().empty()) media.type = wanted.media_type();
  for (const proto::Header& feature : wanted.media_features()) {
    if (!feature.value().empty()) media.features[feature.name()] = feature.value();
  }
  return media;
}

}  // namespace

void UpdateEmulation(ActiveDocument& document, const proto::Inspection& before, const proto::FrameState& state) {
  const proto::Inspection& wanted = state.inspection();
  document.Window().GetNavigator().SetFacts(NavigatorUnder(wanted, document.Services().user_agent));
  css::StyleEngine::From(document.Document()).SetMedia(MediaUnder(wanted, state.has_mouse()));
  if (before.has_position() || wanted.has_position()) {
    const proto::Geoposition& at = wanted.position();
    document.Window().GetNavigatorDevices().geolocation->SetPlace(
        at.has_latitude() ? std::optional(web::Place{at.latitude(), at.longitude(), at.accuracy()}) : std::nullopt);
  }
  for (const proto::Header& family : wanted.font_families())
    text::FontCache::Current().PreferFamily(family.name(), family.value());
  // These two, like the fonts, are the whole process's, so a document that asks for neither leaves them alone.
  if (wanted.locale() != before.locale()) bindings::OverrideLocale(wanted.locale());
  if (wanted.time_zone() != before.time_zone()) bindings::OverrideTimeZone(wanted.time_zone());
}

void UpdateScreen(ActiveDocument& document, const proto::EmulatedScreen& wanted) {
  web::Window& window = document.Window();
  web::ScreenFacts facts = {{static_cast<int>(wanted.width()), static_cast<int>(wanted.height())}, wanted.is_mobile()};
  if (!wanted.orientation().empty()) facts.orientation = wanted.orientation();
  facts.angle = wanted.angle();
  const web::ScreenFacts& before = window.GetScreen().Facts();
  if ((facts.orientation != before.orientation || facts.angle != before.angle) &&
      document.Document().DocumentElement()) {
    window.Tasks().Post(scheduler::TaskSource::kDomManipulation, [&window] {
      window.GetScreen().Orientation().FireEvent("change"_name);
      if (window.GetScreen().Facts().is_mobile) window.FireEvent("orientationchange"_name);
    });
  }
  window.GetScreen().SetFacts(std::move(facts));
}

}  // namespace bulkhead::page
