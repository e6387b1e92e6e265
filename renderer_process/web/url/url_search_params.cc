#include "renderer_process/web/url/url_search_params.h"

#include <algorithm>

#include "base/unicode.h"
#include "renderer_process/web/url/dom_url.h"

namespace bulkhead::web {
namespace {

auto EntryMatcher(const std::string& name, const std::optional<std::string>& value) {
  return
      [&](const FormEntries::value_type& entry) { return entry.first == name && (!value || entry.second == *value); };
}

}  // namespace

UrlSearchParams::UrlSearchParams(FormEntries entries, DomUrl* url) : entries_(std::move(entries)), url_(url) {}

void UrlSearchParams::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(url_);
}

void UrlSearchParams::Append(std::string name, std::string value) {
  entries_.emplace_back(std::move(name), std::move(value));
  UpdateUrl();
}

void UrlSearchParams::Delete(const std::string& name, const std::optional<std::string>& value) {
  std::erase_if(entries_, EntryMatcher(name, value));
  UpdateUrl();
}

Nullable<std::string> UrlSearchParams::Get(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &FormEntries::value_type::first);
  if (found == entries_.end()) return {};
  return found->second;
}

std::vector<std::string> UrlSearchParams::GetAll(const std::string& name) const {
  std::vector<std::string> values;
  for (const auto& [key, value] : entries_) {
    if (key == name) values.push_back(value);
  }
  return values;
}

bool UrlSearchParams::Has(const std::string& name, const std::optional<std::string>& value) const {
  return std::ranges::any_of(entries_, EntryMatcher(name, value));
}

void UrlSearchParams::Set(std::string name, std::string value) {
  const auto first = std::ranges::find(entries_, name, &FormEntries::value_type::first);
  if (first == entries_.end()) return Append(std::move(name), std::move(value));
  first->second = std::move(value);
  entries_.erase(std::remove_if(first + 1, entries_.end(), EntryMatcher(name, {})), entries_.end());
  UpdateUrl();
}

void UrlSearchParams::Sort() {
  std::ranges::stable_sort(entries_, {}, [](const FormEntries::value_type& entry) { return Utf8ToUtf16(entry.first); });
  UpdateUrl();
}

void UrlSearchParams::UpdateUrl() {
  if (url_) url_->query_is_stale_ = true;
}

}  // namespace bulkhead::web
