#pragma once

#include <string>
#include <string_view>

// Everything that the browser prints goes through here, so that a page cannot drive the user's terminal.
namespace bulkhead::browser {

// Spells out the control characters, as in "\x1B", except for tabs and line feeds. The result is valid UTF-8.
std::string EscapeControlCharacters(std::string_view text);

// Each adds a line feed. Those that write to standard output return false if they could not.
bool PrintLine(std::string_view text);
// Exact in a pipe or a file, where a program reads it, and escaped only on a terminal.
bool PrintResult(std::string_view text);
void PrintErrorLine(std::string_view text);
// "bulkhead: <text>", on one line of standard error.
void PrintProblem(std::string_view text);
// Only on a terminal. Whatever is printed next takes its place.
void ShowProgress(std::string_view text);

}  // namespace bulkhead::browser
