#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/http/headers.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

using HeaderPairs = std::vector<std::pair<DomString, DomString>>;

struct HeadersInit {
  HeaderPairs pairs;
};

// Lower-case names in order, each with all of its values.
// https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
HeaderPairs SortAndCombine(const HttpHeaders& list);

// Checks a name and a value from script, and trims the value.
DomResult<HttpHeader> ValidateHeader(const DomString& name, const DomString& value);

// https://fetch.spec.whatwg.org/#headers-class
class Headers final : public ScriptObject {
 public:
  // Which changes are refused.
  enum class Guard : uint8_t { kNone, kRequest, kRequestNoCors, kResponse, kImmutable };

  static DomResult<Headers*> Create(const std::optional<HeadersInit>& init);
  explicit Headers(Guard guard, HttpHeaders list = {}) : guard_(guard), list_(std::move(list)) {}

  std::string_view InterfaceName() const override { return "Headers"; }

  DomResult<void> Append(const DomString& name, const DomString& value);
  DomResult<void> Set(const DomString& name, const DomString& value);
  DomResult<void> Delete(const DomString& name);
  DomResult<Nullable<DomString>> Get(const DomString& name) const;
  DomResult<bool> Has(const DomString& name) const;
  std::vector<DomString> GetSetCookie() const;
  const HeaderPairs& Entries();

  DomResult<void> Fill(const HeaderPairs& pairs);
  const HttpHeaders& List() const { return list_; }
  Headers& Clone() const { return *Make<Headers>(guard_, list_); }

 private:
  // Gives nothing for a header that the guard drops in silence.
  DomResult<std::optional<HttpHeader>> Admit(const DomString& name, const DomString& value) const;
  HttpHeaders& ListToChange();

  Guard guard_;
  HttpHeaders list_;
  std::optional<HeaderPairs> sorted_;
};

}  // namespace bulkhead::web
