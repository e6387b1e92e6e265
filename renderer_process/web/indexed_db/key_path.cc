#include "renderer_process/web/indexed_db/key_path.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>

#include "base/ascii.h"

namespace bulkhead::web::idb {
namespace {

// https://tc39.es/ecma262/#prod-IdentifierName
bool IsIdentifierName(std::string_view name) {
  const icu::UnicodeString text = icu::UnicodeString::fromUTF8(name);
  for (int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
    const bool is_first = at == 0;
    const UChar32 c = text.char32At(at);
    const bool is_joiner = !is_first && (c == 0x200C || c == 0x200D);
    if (c != '$' && c != '_' && !is_joiner && !u_hasBinaryProperty(c, is_first ? UCHAR_ID_START : UCHAR_ID_CONTINUE))
      return false;
  }
  return !name.empty();
}

bool IsValidPath(std::string_view path) {
  return path.empty() || std::ranges::all_of(Split(path, '.'), IsIdentifierName);
}

}  // namespace

DomResult<std::string> ParseKeyPath(const GivenKeyPath& given) {
  const auto* single = std::get_if<std::string>(&given);
  const std::vector<std::string> paths = single ? std::vector{*single} : std::get<0>(given);
  if (paths.empty() || !std::ranges::all_of(paths, IsValidPath))
    return Fail(DomError::kSyntax, "The key path is not valid.");
  std::string joined;
  for (const std::string& path : paths) joined.append(single ? "" : ",").append(path);
  return joined;
}

ScriptValue& KeyPathAsValue(ScriptRealm& realm, std::string_view key_path) {
  if (!IsList(key_path)) return realm.NewValue(DomString::FromUtf8(key_path));
  Key list(1, static_cast<char>(KeyTag::kArray));
  for (const std::string_view path : Split(key_path.substr(1), ','))
    list += UnitsKey(DomString::FromUtf8(path).ToUtf16());
  return Values().FromKey(realm, list + static_cast<char>(KeyTag::kEnd));
}

std::expected<Key, KeyProblem> ExtractKey(ScriptRealm& realm, ScriptValue& clone, std::string_view key_path,
                                          PendingKey* pending) {
  Key key;
  if (IsList(key_path)) key += static_cast<char>(KeyTag::kArray);
  for (const std::string_view path : Split(key_path.substr(key.size()), ',')) {
    const bool is_pending = pending && path == pending->path;
    if (is_pending) pending->offsets.push_back(key.size());
    const std::expected<Key, KeyProblem> part = is_pending ? NumberKey(0) : Values().KeyAt(realm, clone, path);
    if (!part) return std::unexpected(part.error());
    key += *part;
  }
  if (IsList(key_path)) key += static_cast<char>(KeyTag::kEnd);
  return key;
}

std::vector<Key> ExtractIndexKeys(ScriptRealm& realm, ScriptValue& clone, std::string_view key_path,
                                  bool is_multi_entry, PendingKey* pending) {
  if (is_multi_entry && !(pending && pending->path == key_path))
    return Values().MultiEntryKeysAt(realm, clone, key_path);
  std::expected<Key, KeyProblem> key = ExtractKey(realm, clone, key_path, pending);
  return key ? std::vector{*std::move(key)} : std::vector<Key>();
}

}  // namespace bulkhead::web::idb
