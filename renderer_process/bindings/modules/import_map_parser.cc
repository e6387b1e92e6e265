#include "renderer_process/bindings/modules/import_map_parser.h"

#include <v8-json.h>

#include <vector>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

using JsonMembers = std::vector<std::pair<std::string, Value>>;

// Absent, with a TypeError thrown, unless `value` is a JSON object.
std::optional<JsonMembers> MembersOfJsonObject(const CallSite& site, Value value, const std::string& what) {
  if (!value->IsObject() || value->IsArray()) {
    site.Throw({DomError::kTypeError, "Failed to parse an import map: " + what + " must be a JSON object."});
    return std::nullopt;
  }
  const auto object = value.As<v8::Object>();
  v8::Local<v8::Array> keys;
  if (!object->GetOwnPropertyNames(site.Context(), v8::ONLY_ENUMERABLE, v8::KeyConversionMode::kConvertToString)
           .ToLocal(&keys)) {
    return std::nullopt;
  }
  JsonMembers members;
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    Value key;
    Value member;
    if (!keys->Get(site.Context(), index).ToLocal(&key) || !object->Get(site.Context(), key).ToLocal(&member))
      return {};
    members.emplace_back(ToUtf8(site.Isolate(), key.As<v8::String>()), member);
  }
  return members;
}

}  // namespace

void ParseImportMap(Realm& realm, const DomString& json, ImportMap& map) {
  const ScriptScope scope(realm);
  const CallSite site(realm.Isolate());
  const Url base_url = realm.Global().BaseUrl();
  const auto warn = [&](const std::string& problem) {
    realm.Global().GetConsole().Print(web::ConsoleLevel::kWarning,
                                      "Part of an import map was ignored: " + problem + ".");
  };

  Value root;
  if (!v8::JSON::Parse(scope.Context(), NewString(site.Isolate(), json).ToLocalChecked()).ToLocal(&root)) return;
  const std::optional<JsonMembers> sections = MembersOfJsonObject(site, root, "it");
  if (!sections) return;

  JsonMembers by_scope;
  for (const auto& [name, section] : *sections) {
    if (name == "imports") {
      by_scope.emplace_back("", section);
    } else if (name == "scopes") {
      const std::optional<JsonMembers> scopes = MembersOfJsonObject(site, section, "\"scopes\"");
      if (!scopes) return;
      for (const auto& [prefix, entries] : *scopes) {
        const std::optional<Url> url = Url::Parse(prefix, &base_url);
        url ? void(by_scope.emplace_back(url->Href(), entries)) : warn("the scope '" + prefix + "' is not a URL");
      }
    } else if (name != "integrity") {
      warn("'" + name + "' is not one of its sections");
    }
  }

  ImportMap merged = map;
  for (const auto& [prefix, entries] : by_scope) {
    const auto members = MembersOfJsonObject(site, entries, prefix.empty() ? "\"imports\"" : "each scope");
    if (!members) return;
    for (const auto& [specifier, value] : *members) {
      const auto address =
          value->IsString() ? std::optional(ToUtf8(site.Isolate(), value.As<v8::String>())) : std::nullopt;
      if (const auto problem = merged.Add(prefix, specifier, address, base_url)) warn(*problem);
    }
  }
  map = std::move(merged);
}

}  // namespace bulkhead::bindings
