#pragma once

#include <map>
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

// Checks a name and a value from script, and trims the value.
DomResult<HttpHeader> ValidateHeader(const DomString& name, const DomString& value);

// https://fetch.spec.whatwg.org/#headers-class
class Headers final : public ScriptObject {
 public:
  // Which changes are refused.
  enum class Guard : uint8_t { kNone, kRequest, kRequestNoCors, kResponse, kImmutable };

  static DomResult<Headers*> Create(const std::optional<HeadersInit>& init);
  explicit Headers(Guard guard, const HttpHeaders& list = {});

  std::string_view InterfaceName() const override { return "Headers"; }

  DomResult<void> Append(const DomString& name, const DomString& value);
  DomResult<void> Set(const DomString& name, const DomString& value);
  DomResult<void> Delete(const DomString& name);
  DomResult<Nullable<DomString>> Get(const DomString& name) const;
  DomResult<bool> Has(const DomString& name) const;
  std::vector<DomString> GetSetCookie() const;
  // Lower-case names in order. https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine
  const HeaderPairs& Entries();

  DomResult<void> Fill(const HeaderPairs& pairs);
  // In the order in which the names came, each with all of its values.
  HttpHeaders List() const;
  Headers& Clone() const { return *Make<Headers>(guard_, List()); }

 private:
  struct Field {
    std::string name;  // As it was first written.
    std::string value;
    uint64_t order;
  };

  // Gives nothing for a header that the guard drops in silence.
  DomResult<std::optional<HttpHeader>> Admit(const DomString& name, const DomString& value) const;
  void Add(const HttpHeader& header);
  void Remove(const std::string& name);
  const Field* Find(std::string_view name) const;

  Guard guard_;
  std::map<std::string, Field> fields_;  // By lower-case name.
  std::vector<std::string> cookies_;     // Set-Cookie alone keeps its values apart too.
  uint64_t last_order_ = 0;
  std::optional<HeaderPairs> sorted_;
};

}  // namespace bulkhead::web
