#include "renderer_process/bindings/console/formatter.h"

#include <v8-container.h>
#include <v8-exception.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string_view>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/realm.h"

namespace bulkhead::bindings {
namespace {

// What parseInt(text, 10) or parseFloat(text) gives.
double LeadingNumber(std::string_view text, bool integer) {
  text = TrimAsciiWhitespace(text);
  if (!integer && (text.starts_with("Infinity") || text.starts_with("-Infinity")))
    return text[0] == '-' ? -INFINITY : INFINITY;
  const std::string digits(text.substr(0, text.find_first_not_of(integer ? "+-0123456789" : "+-0123456789.eE")));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  return end == digits.c_str() ? NAN : number;
}

std::optional<std::string> Substitute(Realm& realm, char specifier, Value value) {
  if (specifier == 'c') return "";
  if (specifier == 'o' || specifier == 'O') return PreviewValue(realm, value);
  if (value->IsSymbol()) return specifier == 's' ? PreviewValue(realm, value) : "NaN";
  CallSite site(realm.Isolate());
  std::string text;
  if (!FromV8(site, value, text)) return std::nullopt;
  if (specifier == 's') return text;
  return PreviewValue(realm, v8::Number::New(realm.Isolate(), LeadingNumber(text, specifier != 'f')));
}

std::vector<std::pair<std::string, Value>> OwnEntries(CallSite& site, v8::Local<v8::Object> object) {
  std::vector<std::pair<std::string, Value>> entries;
  v8::Local<v8::Array> keys;
  if (!object->GetOwnPropertyNames(site.Context()).ToLocal(&keys)) return entries;
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    Value key;
    Value value;
    std::string name;
    if (keys->Get(site.Context(), index).ToLocal(&key) && FromV8(site, key, name) &&
        object->Get(site.Context(), key).ToLocal(&value)) {
      entries.emplace_back(std::move(name), value);
    }
  }
  return entries;
}

size_t CountCharacters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string AlignColumns(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const std::vector<std::string>& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], CountCharacters(row[column]));
    }
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    if (!text.empty()) text += '\n';
    for (size_t column = 0; column < row.size(); ++column) {
      text += row[column];
      if (column + 1 < row.size()) text.append(widths[column] - CountCharacters(row[column]) + 2, ' ');
    }
  }
  return text;
}

}  // namespace

std::optional<std::string> FormatConsoleArguments(Realm& realm, std::span<const Value> values) {
  if (values.empty()) return "";
  std::string text = DescribeArgument(realm, values.front());
  size_t next = 1;
  if (values.front()->IsString() && values.size() > 1) {
    const std::string format = std::exchange(text, {});
    for (size_t at = 0; at < format.size(); ++at) {
      const char specifier = format[at] == '%' ? format[at + 1] : '\0';
      if (std::string_view("sdifoOc").contains(specifier) && next < values.size()) {
        const std::optional<std::string> piece = Substitute(realm, format[++at], values[next++]);
        if (!piece) return std::nullopt;
        text += *piece;
      } else {
        text += format[specifier == '%' ? at++ : at];
      }
    }
  }
  for (const Value value : values.subspan(next)) text += ' ' + DescribeArgument(realm, value);
  return text;
}

std::string FormatConsoleTable(Realm& realm, v8::Local<v8::Object> data, Value columns) {
  CallSite site(realm.Isolate());
  const v8::TryCatch ignored(realm.Isolate());
  std::vector<std::string> header;
  const bool chosen = columns->IsArray() && FromV8(site, columns, header);
  header.insert(header.begin(), "(index)");
  std::vector<std::vector<std::string>> rows(1);
  for (const auto& [key, item] : OwnEntries(site, data)) {
    std::vector<std::string>& row = rows.emplace_back(1, key);
    const bool is_record = item->IsObject() && !item->IsFunction();
    for (const auto& [name, value] : is_record ? OwnEntries(site, item.As<v8::Object>())
                                               : std::vector<std::pair<std::string, Value>>{{"Value", item}}) {
      const size_t column = std::find(header.begin() + 1, header.end(), name) - header.begin();
      if (column == header.size() && chosen) continue;
      if (column == header.size()) header.push_back(name);
      row.resize(std::max(row.size(), column + 1));
      row[column] = PreviewValue(realm, value);
    }
  }
  rows.front() = std::move(header);
  return AlignColumns(rows);
}

}  // namespace bulkhead::bindings
