#pragma once

#include <expected>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/web/indexed_db/value_access.h"

namespace bulkhead::web::idb {

// As script gives it. Everywhere else it is UTF-8, and a list has a comma before each item.
// https://w3c.github.io/IndexedDB/#key-path-construct
using GivenKeyPath = std::variant<std::vector<std::string>, std::string>;

DomResult<std::string> ParseKeyPath(const GivenKeyPath& given);
inline bool IsList(std::string_view key_path) { return key_path.starts_with(','); }
ScriptValue& KeyPathAsValue(ScriptRealm& realm, std::string_view key_path);

// For a record whose key the browser has yet to generate, at `path`. Any key that includes it gets a stand-in.
struct PendingKey {
  std::string_view path;
  std::vector<uint32_t> offsets = {};
};

std::expected<Key, KeyProblem> ExtractKey(ScriptRealm& realm, ScriptValue& clone, std::string_view key_path,
                                          PendingKey* pending = nullptr);
// None, one, or for a multi-entry index any number.
std::vector<Key> ExtractIndexKeys(ScriptRealm& realm, ScriptValue& clone, std::string_view key_path,
                                  bool is_multi_entry, PendingKey* pending = nullptr);

}  // namespace bulkhead::web::idb
