#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::html {
class HtmlElement;
class HtmlFormElement;
struct FormEntry;
}  // namespace bulkhead::html

namespace bulkhead::web {

// https://xhr.spec.whatwg.org/#interface-formdata
class FormData final : public ScriptObject {
 public:
  using NewValue = std::variant<Blob*, std::string>;
  using StoredValue = std::variant<Member<File>, std::string>;
  using Entry = std::pair<std::string, StoredValue>;

  static DomResult<FormData*> Create(std::optional<html::HtmlFormElement*> form,
                                     std::optional<html::HtmlElement*> submitter);
  // Lets the listeners of the form's `formdata` event change its entries. The result keeps their files alive.
  static ScriptObject& OfferToScript(html::HtmlFormElement& form, std::vector<html::FormEntry>& entries);

  std::string_view InterfaceName() const override { return "FormData"; }
  void Trace(Visitor* visitor) const override;

  void Append(std::string name, NewValue value, std::optional<std::string> filename);
  void Set(std::string name, NewValue value, std::optional<std::string> filename);
  void Delete(const std::string& name);
  bool Has(const std::string& name) const { return Get(name).has_value(); }
  Nullable<StoredValue> Get(const std::string& name) const;
  std::vector<StoredValue> GetAll(const std::string& name) const;
  const std::vector<Entry>& Entries() const { return entries_; }

  std::vector<html::FormEntry> ToFormEntries() const;
  // https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
  std::string EncodeAsMultipart(std::string_view boundary) const;

 private:
  static FormData& FromEntries(const std::vector<html::FormEntry>& entries);

  std::vector<Entry> entries_;
};

}  // namespace bulkhead::web
