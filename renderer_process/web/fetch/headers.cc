#include "renderer_process/web/fetch/headers.h"

#include <map>

#include "base/ascii.h"
#include "renderer_process/web/byte_string.h"

namespace bulkhead::web {

HeaderPairs SortAndCombine(const HttpHeaders& list) {
  std::multimap<std::string, std::string> sorted;
  for (const HttpHeader& header : list) {
    std::string name = ToAsciiLower(header.name);
    if (const auto earlier = sorted.find(name); earlier != sorted.end() && name != "set-cookie") {
      earlier->second += ", " + header.value;
    } else {
      sorted.emplace(std::move(name), header.value);
    }
  }
  HeaderPairs pairs;
  for (const auto& [name, value] : sorted)
    pairs.emplace_back(DomString::FromLatin1(name), DomString::FromLatin1(value));
  return pairs;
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
      const std::optional<std::string> earlier = list_.Get(header->name);
      if (!IsCorsSafelistedRequestHeader(header->name, earlier ? *earlier + ", " + header->value : header->value))
        return;
    }
    ListToChange().Append(header->name, header->value);
  });
}

DomResult<void> Headers::Set(const DomString& name, const DomString& value) {
  return Admit(name, value).transform([this](const std::optional<HttpHeader>& header) {
    if (!header || (guard_ == Guard::kRequestNoCors && !IsCorsSafelistedRequestHeader(header->name, header->value)))
      return;
    ListToChange().Set(header->name, header->value);
  });
}

DomResult<void> Headers::Delete(const DomString& name) {
  return Admit(name, {}).transform([this](const std::optional<HttpHeader>& header) {
    if (header) ListToChange().Remove(header->name);
  });
}

DomResult<Nullable<DomString>> Headers::Get(const DomString& name) const {
  return ValidateHeader(name, {}).transform([this](const HttpHeader& header) {
    return Nullable<DomString>(list_.Get(header.name).transform(DomString::FromLatin1));
  });
}

DomResult<bool> Headers::Has(const DomString& name) const {
  return ValidateHeader(name, {}).transform([this](const HttpHeader& header) { return list_.Has(header.name); });
}

std::vector<DomString> Headers::GetSetCookie() const {
  std::vector<DomString> values;
  for (const HttpHeader& header : list_) {
    if (bulkhead::EqualsIgnoringAsciiCase(std::string_view(header.name), std::string_view("set-cookie"))) {
      values.push_back(DomString::FromLatin1(header.value));
    }
  }
  return values;
}

const HeaderPairs& Headers::Entries() {
  if (!sorted_) sorted_ = SortAndCombine(list_);
  return *sorted_;
}

HttpHeaders& Headers::ListToChange() {
  sorted_.reset();
  return list_;
}

}  // namespace bulkhead::web
