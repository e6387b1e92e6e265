#include "renderer_process/page/emulation.h"

#include "renderer_process/bindings/locale_settings.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {
namespace {

web::NavigatorFacts NavigatorUnder(const proto::Inspection& wanted, const std::string& real_user_agent) {
  web::NavigatorFacts facts = {.user_agent = wanted.user_agent().empty() ? real_user_agent : wanted.user_agent(),
                               .is_online = !wanted.is_offline()};
  if (!wanted.platform().empty()) facts.platform = wanted.platform();
  if (!wanted.languages().empty()) facts.languages.assign(wanted.languages().begin(), wanted.languages().end());
  return facts;
}

css::MediaSettings MediaUnder(const proto::Inspection& wanted) {
  css::MediaSettings media;
  if (!wanted.media_type().empty()) media.type = wanted.media_type();
  for (const proto::Header& feature : wanted.media_features()) {
    if (!feature.value().empty()) media.features[feature.name()] = feature.value();
  }
  return media;
}

}  // namespace

void UpdateEmulation(ActiveDocument& document, const proto::Inspection& before, const proto::Inspection& wanted) {
  document.Window().GetNavigator().SetFacts(NavigatorUnder(wanted, document.Services().user_agent));
  css::StyleEngine::From(document.Document()).SetMedia(MediaUnder(wanted));
  // These two are the whole process's, so a document that asks for neither leaves them alone.
  if (wanted.locale() != before.locale()) bindings::OverrideLocale(wanted.locale());
  if (wanted.time_zone() != before.time_zone()) bindings::OverrideTimeZone(wanted.time_zone());
}

}  // namespace bulkhead::page
