#include "renderer_process/bindings/locale_settings.h"

#include <unicode/locid.h>
#include <unicode/timezone.h>
#include <v8-isolate.h>

#include <memory>

namespace bulkhead::bindings {
namespace {

std::unique_ptr<icu::TimeZone> FindTimeZone(const std::string& name) {
  std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
  return *zone == icu::TimeZone::getUnknown() ? nullptr : std::move(zone);
}

}  // namespace

void OverrideLocale(const std::string& tag) {
  static const icu::Locale kSystems = icu::Locale::getDefault();
  UErrorCode status = U_ZERO_ERROR;
  icu::Locale::setDefault(tag.empty() ? kSystems : icu::Locale::createCanonical(tag.c_str()), status);
  v8::Isolate::GetCurrent()->LocaleConfigurationChangeNotification();
}

bool IsTimeZone(const std::string& name) { return FindTimeZone(name) != nullptr; }

void OverrideTimeZone(const std::string& name) {
  static const icu::TimeZone* const kSystems = icu::TimeZone::createDefault();
  const std::unique_ptr<icu::TimeZone> zone = FindTimeZone(name);
  if (!zone && !name.empty()) return;
  icu::TimeZone::setDefault(zone ? *zone : *kSystems);
  v8::Isolate::GetCurrent()->DateTimeConfigurationChangeNotification();
}

}  // namespace bulkhead::bindings
