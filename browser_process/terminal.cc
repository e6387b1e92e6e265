#include "browser_process/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <format>

#include "base/files.h"
#include "base/unicode.h"

namespace bulkhead::browser {
namespace {

std::atomic<bool> shows_progress = false;

}  // namespace

std::string EscapeControlCharacters(std::string_view text) {
  std::u16string escaped;
  escaped.reserve(text.size());
  const std::u16string units = Utf8ToUtf16(text);
  for (size_t i = 0; i < units.size(); ++i) {
    const char16_t unit = units[i];
    const bool ends_line = unit == '\n' || (unit == '\r' && units[i + 1] == '\n');
    // Terminals obey the C1 controls too: U+009B starts an escape sequence all by itself.
    if ((unit < ' ' && unit != '\t' && !ends_line) || (unit >= 0x7F && unit <= 0x9F)) {
      escaped += Utf8ToUtf16(std::format("\\x{:02X}", static_cast<int>(unit)));
    } else {
      escaped += unit;
    }
  }
  return Utf16ToUtf8(escaped);
}

bool PrintLine(std::string_view text) { return WriteAll(STDOUT_FILENO, EscapeControlCharacters(text) + '\n'); }

bool PrintResult(std::string_view text) {
  return isatty(STDOUT_FILENO) ? PrintLine(text) : WriteAll(STDOUT_FILENO, text) && WriteAll(STDOUT_FILENO, "\n");
}

void ShowProgress(std::string_view text) {
  if (!isatty(STDERR_FILENO)) return;
  WriteAll(STDERR_FILENO, "\r\x1B[K" + std::string(text));
  shows_progress = !text.empty();
}

void PrintErrorLine(std::string_view text) {
  if (shows_progress) ShowProgress("");
  WriteAll(STDERR_FILENO, EscapeControlCharacters(text) + '\n');
}

void PrintProblem(std::string_view text) {
  // The cause comes last, after a URL that may be megabytes long.
  constexpr size_t kEndLength = 400;
  std::string line(text);
  if (line.size() > 2 * kEndLength) line.replace(kEndLength, line.size() - 2 * kEndLength, "...");
  std::ranges::replace(line, '\n', ' ');
  PrintErrorLine("bulkhead: " + line);
}

}  // namespace bulkhead::browser
