#pragma once

#include <string>

// What Date and Intl take for the user's. It holds for the whole process, and an empty name means the system's.
namespace bulkhead::bindings {

void OverrideLocale(const std::string& tag);

bool IsTimeZone(const std::string& name);
// It does nothing with a name that is not one.
void OverrideTimeZone(const std::string& name);

}  // namespace bulkhead::bindings
