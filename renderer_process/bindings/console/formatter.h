#pragma once

#include <v8-local-handle.h>

#include <optional>
#include <span>
#include <string>

namespace bulkhead::bindings {

class Realm;

// Applies the first value's %s, %d, %i, %f, %o, %O and %c, and joins the rest with spaces. Absent if a conversion has
// thrown. https://console.spec.whatwg.org/#formatter
std::optional<std::string> FormatConsoleArguments(Realm& realm, std::span<const v8::Local<v8::Value>> values);

// A row for each property of `data`, and a column for each property of those, or for each of `columns` if it is an
// array. https://console.spec.whatwg.org/#table
std::string FormatConsoleTable(Realm& realm, v8::Local<v8::Object> data, v8::Local<v8::Value> columns);

}  // namespace bulkhead::bindings
