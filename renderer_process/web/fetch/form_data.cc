#include "renderer_process/web/fetch/form_data.h"

#include <algorithm>

#include "renderer_process/html/forms/html_form_element.h"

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

std::string WithCrLf(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) ++at;
    result += text[at] == '\r' || text[at] == '\n' ? "\r\n" : text.substr(at, 1);
  }
  return result;
}

std::string QuoteFieldName(std::string_view name) {
  std::string quoted = "\"";
  for (const char& c : name)
    quoted += c == '\n' ? "%0A" : c == '\r' ? "%0D" : c == '"' ? "%22" : std::string_view(&c, 1);
  return quoted + '"';
}

}  // namespace

FormData& FormData::Create(std::optional<html::HtmlFormElement*> form) {
  FormData& data = *Make<FormData>();
  if (!form.value_or(nullptr)) return data;
  for (const html::FormEntry& entry : (*form)->ConstructEntryList(nullptr)) {
    data.entries_.emplace_back(entry.name.ToUtf8(), entry.value.ToUtf8());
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

std::string FormData::EncodeAsMultipart(std::string_view boundary) const {
  std::string body;
  for (const auto& [name, value] : entries_) {
    body.append("--").append(boundary) += "\r\nContent-Disposition: form-data; name=" + QuoteFieldName(WithCrLf(name));
    if (const auto* text = std::get_if<std::string>(&value)) {
      body += "\r\n\r\n" + WithCrLf(*text);
    } else {
      const File& file = *std::get<Member<File>>(value);
      body += "; filename=" + QuoteFieldName(file.Name());
      body += "\r\nContent-Type: " + (file.Type().empty() ? "application/octet-stream" : file.Type());
      body.append("\r\n\r\n").append(file.Bytes());
    }
    body += "\r\n";
  }
  return body.append("--").append(boundary).append("--\r\n");
}

}  // namespace bulkhead::web
