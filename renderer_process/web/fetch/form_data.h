#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::html {
class HtmlFormElement;
}

namespace bulkhead::web {

// https://xhr.spec.whatwg.org/#interface-formdata
class FormData final : public ScriptObject {
 public:
  using NewValue = std::variant<Blob*, std::string>;
  using StoredValue = std::variant<Member<File>, std::string>;
  using Entry = std::pair<std::string, StoredValue>;

  static FormData& Create(std::optional<html::HtmlFormElement*> form);

  std::string_view InterfaceName() const override { return "FormData"; }
  void Trace(Visitor* visitor) const override;

  void Append(std::string name, NewValue value, std::optional<std::string> filename);
  void Set(std::string name, NewValue value, std::optional<std::string> filename);
  void Delete(const std::string& name);
  bool Has(const std::string& name) const { return Get(name).has_value(); }
  Nullable<StoredValue> Get(const std::string& name) const;
  std::vector<StoredValue> GetAll(const std::string& name) const;
  const std::vector<Entry>& Entries() const { return entries_; }

  // https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
  std::string EncodeAsMultipart(std::string_view boundary) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace bulkhead::web
