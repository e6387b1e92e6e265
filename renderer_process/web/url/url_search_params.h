#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/url/form_encoding.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

class DomUrl;

// https://url.spec.whatwg.org/#interface-urlsearchparams
class UrlSearchParams final : public ScriptObject {
 public:
  // Changes are written back to `url`.
  explicit UrlSearchParams(FormEntries entries, DomUrl* url = nullptr);

  std::string_view InterfaceName() const override { return "URLSearchParams"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Size() const { return entries_.size(); }
  void Append(std::string name, std::string value);
  void Delete(const std::string& name, const std::optional<std::string>& value);
  Nullable<std::string> Get(const std::string& name) const;
  std::vector<std::string> GetAll(const std::string& name) const;
  bool Has(const std::string& name, const std::optional<std::string>& value) const;
  void Set(std::string name, std::string value);
  void Sort();
  std::string ToString() const { return SerializeFormUrlEncoded(entries_); }
  const FormEntries& Entries() const { return entries_; }

 private:
  friend class DomUrl;

  void UpdateUrl();

  FormEntries entries_;
  Member<DomUrl> url_;
};

}  // namespace bulkhead::web
