#include "renderer_process/web/fetch/form_data.h"

#include <algorithm>

#include "base/encoding.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/multipart.h"
#include "renderer_process/web/events/form_data_event.h"

namespace bulkhead::web {
namespace {

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#create-an-entry
FormData::StoredValue ToStoredValue(FormData::NewValue value, std::optional<std::string> filename) {
  if (auto* text = std::get_if<std::string>(&value)) return std::move(*text);
  Blob& blob = *std::get<Blob*>(value);
  if (!blob.IsFile()) return Make<File>(blob, std::move(filename).value_or("blob"));
  auto& file = static_cast<File&>(blob);
  return filename ? Make<File>(file, *std::move(filename), file.LastModified()) : &file;
}

}  // namespace

DomResult<FormData*> FormData::Create(std::optional<html::HtmlFormElement*> form,
                                      std::optional<html::HtmlElement*> submitter) {
  if (!form) return Make<FormData>();
  if (!*form) return Fail(DomError::kTypeError, "The form is not an HTMLFormElement.");
  return (*form)
      ->CheckSubmitter(submitter.value_or(nullptr))
      .and_then([&](html::FormControl* button) {
        return (*form)->ConstructEntryList(button, Encoding::Utf8(), OfferToScript);
      })
      .transform([](const html::EntryList& list) { return &FromEntries(list.entries); });
}

ScriptObject& FormData::OfferToScript(html::HtmlFormElement& form, std::vector<html::FormEntry>& entries) {
  FormData& data = FromEntries(entries);
  form.FireEvent(*Make<FormDataEvent>("formdata"_name, FormDataEventInit{{.bubbles = true}, &data}));
  entries = data.ToFormEntries();
  return data;
}

FormData& FormData::FromEntries(const std::vector<html::FormEntry>& entries) {
  FormData& data = *Make<FormData>();
  for (const html::FormEntry& entry : entries) {
    if (!entry.file) {
      data.entries_.emplace_back(entry.name.ToUtf8(), entry.value.ToUtf8());
      continue;
    }
    auto* file = static_cast<File*>(entry.file->object.Get());
    if (!file) file = Make<File>(*Make<Blob>("", "application/octet-stream"), "");
    data.entries_.emplace_back(entry.name.ToUtf8(), Member<File>(file));
  }
  return data;
}

void FormData::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  for (const auto& [name, value] : entries_) {
    if (const auto* file = std::get_if<Member<File>>(&value)) visitor->Trace(*file);
  }
}

void FormData::Append(std::string name, NewValue value, std::optional<std::string> filename) {
  entries_.emplace_back(std::move(name), ToStoredValue(std::move(value), std::move(filename)));
}

void FormData::Set(std::string name, NewValue value, std::optional<std::string> filename) {
  StoredValue stored = ToStoredValue(std::move(value), std::move(filename));
  const ptrdiff_t first = std::ranges::find(entries_, name, &Entry::first) - entries_.begin();
  Delete(name);
  entries_.emplace(entries_.begin() + first, std::move(name), std::move(stored));
}

void FormData::Delete(const std::string& name) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.first == name; });
}

Nullable<FormData::StoredValue> FormData::Get(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::first);
  if (found == entries_.end()) return {};
  return found->second;
}

std::vector<FormData::StoredValue> FormData::GetAll(const std::string& name) const {
  std::vector<StoredValue> values;
  for (const auto& [key, value] : entries_) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::vector<html::FormEntry> FormData::ToFormEntries() const {
  std::vector<html::FormEntry> entries;
  for (const auto& [name, value] : entries_) {
    File* file = std::holds_alternative<std::string>(value) ? nullptr : std::get<Member<File>>(value).Get();
    entries.push_back(
        {DomString::FromUtf8(name), DomString::FromUtf8(file ? file->Name() : std::get<std::string>(value))});
    if (file) entries.back().file = {file, std::string(file->Name()), std::string(file->Type()), file->Bytes()};
  }
  return entries;
}

std::string FormData::EncodeAsMultipart(std::string_view boundary) const {
  std::vector<html::FormPart> parts;
  for (const auto& [name, value] : entries_) {
    const File* file = std::holds_alternative<std::string>(value) ? nullptr : std::get<Member<File>>(value).Get();
    parts.push_back(file ? html::FormPart{name, file->Bytes(), file->Name(), file->Type()}
                         : html::FormPart{name, std::get<std::string>(value)});
  }
  return html::EncodeMultipart(parts, boundary);
}

}  // namespace bulkhead::web
