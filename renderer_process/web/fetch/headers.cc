#include "renderer_process/web/fetch/headers.h"

#include <algorithm>
#include <map>
#include <span>

#include "base/ascii.h"
#include "renderer_process/web/byte_string.h"

namespace bulkhead::web {

namespace {

// Range is safe for CORS, but only the browser may set it without.
// https://fetch.spec.whatwg.org/#no-cors-safelisted-request-header
bool IsNoCorsSafelisted(std::string_view name, std::string_view value) {
  return ToAsciiLower(name) != "range" && IsCorsSafelistedRequestHeader(name, value);
}

}  // namespace

Headers::Headers(Guard guard, const HttpHeaders& list) : guard_(guard) {
  for (const HttpHeader& header : list) Add(header);
}

DomResult<HttpHeader> ValidateHeader(const DomString& name, const DomString& value) {
  const DomResult<std::string> name_bytes = ToByteString(name);
  const DomResult<std::string> value_bytes = ToByteString(value);
  if (!name_bytes || !value_bytes) return std::unexpected(name_bytes ? value_bytes.error() : name_bytes.error());
  if (!IsHttpToken(*name_bytes))
    return Fail(DomError::kTypeError, "'" + name.ToUtf8() + "' is not a valid header name.");
  const std::string_view trimmed = Trim(*value_bytes, kHttpWhitespace);
  if (!IsHeaderValue(trimmed)) return Fail(DomError::kTypeError, "The value of '" + name.ToUtf8() + "' is not valid.");
  return HttpHeader{*name_bytes, std::string(trimmed)};
}

DomResult<Headers*> Headers::Create(const std::optional<HeadersInit>& init) {
  auto* headers = Make<Headers>(Guard::kNone);
  if (!init) return headers;
  return headers->Fill(init->pairs).transform([headers] { return headers; });
}

DomResult<void> Headers::Fill(const HeaderPairs& pairs) {
  for (const auto& [name, value] : pairs) {
    if (DomResult<void> result = Append(name, value); !result) return result;
  }
  return {};
}

// https://fetch.spec.whatwg.org/#headers-validate
DomResult<std::optional<HttpHeader>> Headers::Admit(const DomString& name, const DomString& value) const {
  DomResult<HttpHeader> header = ValidateHeader(name, value);
  if (!header) return std::unexpected(header.error());
  if (guard_ == Guard::kImmutable) return Fail(DomError::kTypeError, "Headers are immutable");
  if (guard_ == Guard::kRequest && IsForbiddenRequestHeader(header->name, header->value)) return std::nullopt;
  if (guard_ == Guard::kResponse && IsForbiddenResponseHeader(header->name)) return std::nullopt;
  return *std::move(header);
}

DomResult<void> Headers::Append(const DomString& name, const DomString& value) {
  return Admit(name, value).transform([this](const std::optional<HttpHeader>& header) {
    if (!header) return;
    if (guard_ == Guard::kRequestNoCors) {
      const Field* earlier = Find(header->name);
      if (!IsNoCorsSafelisted(header->name, earlier ? earlier->value + ", " + header->value : header->value)) return;
    }
    Add(*header);
  });
}

DomResult<void> Headers::Set(const DomString& name, const DomString& value) {
  return Admit(name, value).transform([this](const std::optional<HttpHeader>& header) {
    if (!header || (guard_ == Guard::kRequestNoCors && !IsNoCorsSafelisted(header->name, header->value))) return;
    const Field* earlier = Find(header->name);
    const HttpHeader replacement = {earlier ? earlier->name : header->name, header->value};
    Remove(header->name);
    Add(replacement);
  });
}

DomResult<void> Headers::Delete(const DomString& name) {
  return Admit(name, {}).transform([this](const std::optional<HttpHeader>& header) {
    if (header) Remove(header->name);
  });
}

DomResult<Nullable<DomString>> Headers::Get(const DomString& name) const {
  return ValidateHeader(name, {}).transform([this](const HttpHeader& header) {
    const Field* field = Find(header.name);
    return field ? Nullable<DomString>(DomString::FromLatin1(field->value)) : Nullable<DomString>();
  });
}

DomResult<bool> Headers::Has(const DomString& name) const {
  return ValidateHeader(name, {}).transform([this](const HttpHeader& header) { return Find(header.name) != nullptr; });
}

std::vector<DomString> Headers::GetSetCookie() const {
  std::vector<DomString> values(cookies_.size());
  std::ranges::transform(cookies_, values.begin(), DomString::FromLatin1);
  return values;
}

const HeaderPairs& Headers::Entries() {
  if (sorted_) return *sorted_;
  sorted_.emplace();
  for (const auto& [name, field] : fields_) {
    for (const std::string& value :
         name == "set-cookie" ? std::span<const std::string>(cookies_) : std::span(&field.value, 1))
      sorted_->emplace_back(DomString::FromLatin1(name), DomString::FromLatin1(value));
  }
  return *sorted_;
}

HttpHeaders Headers::List() const {
  std::map<uint64_t, const Field*> in_order;
  for (const auto& [name, field] : fields_) in_order[field.order] = &field;
  HttpHeaders list;
  for (const auto& [order, field] : in_order) list.Append(field->name, field->value);
  return list;
}

void Headers::Add(const HttpHeader& header) {
  sorted_.reset();
  const auto [entry, is_new] = fields_.try_emplace(ToAsciiLower(header.name), header.name, "", ++last_order_);
  entry->second.value.append(is_new ? "" : ", ").append(header.value);
  if (entry->first == "set-cookie") cookies_.push_back(header.value);
}

void Headers::Remove(const std::string& name) {
  sorted_.reset();
  const std::string key = ToAsciiLower(name);
  fields_.erase(key);
  if (key == "set-cookie") cookies_.clear();
}

const Headers::Field* Headers::Find(std::string_view name) const {
  const auto found = fields_.find(ToAsciiLower(name));
  return found == fields_.end() ? nullptr : &found->second;
}

}  // namespace bulkhead::web
