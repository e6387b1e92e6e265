#include "renderer_process/bindings/modules/import_map.h"

namespace bulkhead::bindings {
namespace {

// https://html.spec.whatwg.org/#resolving-a-url-like-module-specifier
std::optional<Url> ParseUrlLikeSpecifier(const std::string& specifier, const Url& base_url) {
  const bool is_relative = specifier.starts_with('/') || specifier.starts_with("./") || specifier.starts_with("../");
  return Url::Parse(specifier, is_relative ? &base_url : nullptr);
}

bool IsFolderOf(const std::string& key, const std::string& name) { return key.ends_with('/') && name.starts_with(key); }

}  // namespace

// https://html.spec.whatwg.org/#sorting-and-normalizing-a-module-specifier-map
std::optional<std::string> ImportMap::Add(const std::string& scope, const std::string& specifier,
                                          const std::optional<std::string>& address, const Url& base_url) {
  if (specifier.empty()) return "a specifier is empty";
  const std::optional<Url> as_url = ParseUrlLikeSpecifier(specifier, base_url);
  const auto [entry, is_new] = scopes_[scope].try_emplace(as_url ? as_url->Href() : specifier);
  if (!is_new) return "'" + specifier + "' is already mapped";

  std::optional<Url> url = address ? ParseUrlLikeSpecifier(*address, base_url) : std::nullopt;
  if (!url) return "the address of '" + specifier + "' is not a URL";
  if (specifier.ends_with('/') && !url->Href().ends_with('/')) {
    return "the address of '" + specifier + "' must end in a slash too";
  }
  entry->second = std::move(url);
  return std::nullopt;
}

std::expected<Url, std::string> ImportMap::Resolve(const std::string& specifier, const Url& base_url) {
  std::pair key(base_url.Href(), specifier);
  if (const auto found = resolved_.find(key); found != resolved_.end()) return found->second;
  std::expected<Url, std::string> url = LookUp(specifier, base_url);
  if (url) resolved_.emplace(std::move(key), *url);
  return url;
}

// https://html.spec.whatwg.org/#resolving-an-imports-match
std::expected<Url, std::string> ImportMap::LookUp(const std::string& specifier, const Url& base_url) const {
  const auto fail = [&](const char* why) {
    return std::unexpected("Failed to resolve module specifier \"" + specifier + "\". " + why);
  };
  const std::optional<Url> as_url = ParseUrlLikeSpecifier(specifier, base_url);
  const std::string& name = as_url ? as_url->Href() : specifier;
  const bool has_folders = !as_url || as_url->Record().IsSpecial();

  for (const auto& [scope, entries] : scopes_) {
    if (!scope.empty() && scope != base_url.Href() && !IsFolderOf(scope, base_url.Href())) continue;
    for (auto entry = entries.lower_bound(name); entry != entries.end(); ++entry) {
      const auto& [key, address] = *entry;
      if (key != name && !(has_folders && IsFolderOf(key, name))) continue;
      if (!address) return fail("The import map blocks it.");
      if (key == name) return *address;
      const std::optional<Url> url = Url::Parse(name.substr(key.size()), &*address);
      if (!url || !url->Href().starts_with(address->Href())) return fail("It leads out of its mapped folder.");
      return *url;
    }
  }
  if (as_url) return *as_url;
  return fail(R"(Relative references must start with either "/", "./", or "../".)");
}

}  // namespace bulkhead::bindings
