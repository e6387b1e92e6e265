#include "base/url/form_encoding.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/unicode.h"
#include "base/url/percent_encoding.h"

namespace bulkhead {
namespace {

std::string DecodeFormText(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '+', ' ');
  return Utf16ToUtf8(Utf8ToUtf16(PercentDecode(spaced)));
}

void AppendFormText(std::string& out, std::string_view text, Encoding encoding) {
  encoding.Encode(text, [&out](std::string_view bytes, bool) {
    for (const std::string_view word : Split(bytes, ' ')) {
      AppendPercentEncoded(out, word, kFormSet);
      out += '+';
    }
    out.pop_back();
  });
}

}  // namespace

FormEntries ParseFormUrlEncoded(std::string_view bytes) {
  FormEntries entries;
  for (std::string_view entry : Split(bytes, '&')) {
    if (entry.empty()) continue;
    const std::string_view name = TakeUntil(entry, "=");
    entries.emplace_back(DecodeFormText(name), DecodeFormText(entry.substr(entry.empty() ? 0 : 1)));
  }
  return entries;
}

std::string SerializeFormUrlEncoded(const FormEntries& entries, Encoding encoding) {
  std::string text;
  for (const auto& [name, value] : entries) {
    if (!text.empty()) text += '&';
    AppendFormText(text, name, encoding);
    text += '=';
    AppendFormText(text, value, encoding);
  }
  return text;
}

}  // namespace bulkhead
