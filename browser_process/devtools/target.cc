#include "browser_process/devtools/target.h"

#include <sys/random.h>

#include <array>
#include <format>

#include "base/check.h"

namespace bulkhead::browser::devtools {

std::string_view Target::TypeName() const {
  return std::array<std::string_view, 6>{
      "browser", "worker", "shared_worker", "tab", "page", "iframe"}[std::to_underlying(type)];
}

bool TargetFilter::Accepts(const Target& target) const {
  if (!entries_) return target.type != TargetType::kBrowser && target.type != TargetType::kTab;
  for (const json::value& value : *entries_) {
    const json::object* entry = value.if_object();
    if (!entry || (entry->contains("type") && entry->at("type") != json::value(target.TypeName()))) continue;
    return !entry->contains("exclude") || entry->at("exclude") != json::value(true);
  }
  return false;
}

std::string NewRandomId() {
  std::array<uint64_t, 2> bits = {};
  CHECK(getrandom(bits.data(), sizeof bits, 0) == sizeof bits);
  return std::format("{:016X}{:016X}", bits[0], bits[1]);
}

}  // namespace bulkhead::browser::devtools
