#include "browser_process/cli/side_by_side.h"

#include <algorithm>
#include <format>
#include <utility>

#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

constexpr size_t kMaxColumnWidth = 36;

bool StartsCharacter(char byte) { return (byte & 0xC0) != 0x80; }
size_t WidthOf(std::string_view text) { return std::ranges::count_if(text, StartsCharacter); }

// Takes as much as fits in a column, up to a space if there is one.
std::string TakeCell(std::string& text) {
  size_t end = 0;
  for (size_t width = 0; end < text.size() && (width += StartsCharacter(text[end])) <= kMaxColumnWidth;) ++end;
  if (const size_t space = text.rfind(' ', end); end < text.size() && space != std::string::npos && space > 0)
    end = space;
  std::string cell = text.substr(0, end);
  text.erase(0, end + (text[end] == ' '));
  return cell;
}

bool AgreeAt(const OutputColumn& a, const OutputColumn& b, size_t row) {
  if (row >= a.lines.size() || row >= b.lines.size()) return row >= a.lines.size() && row >= b.lines.size();
  std::string first = a.lines[row];
  std::string second = b.lines[row];
  std::erase(first, ' ');
  std::erase(second, ' ');
  return first == second;
}

std::string FormatRow(std::string margin, std::vector<std::string> texts, const std::vector<size_t>& widths) {
  std::string rows;
  do {
    std::string row = std::exchange(margin, std::string(margin.size(), ' '));
    for (size_t column = 0; column < texts.size(); ++column) {
      const std::string cell = TakeCell(texts[column]);
      row += (column > 0 ? " | " : "") + cell + std::string(widths[column] - WidthOf(cell), ' ');
    }
    rows += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  } while (!std::ranges::all_of(texts, &std::string::empty));
  return rows;
}

}  // namespace

std::string FormatSideBySide(const std::vector<OutputColumn>& columns) {
  size_t row_count = 0;
  std::vector<size_t> widths;
  std::vector<std::string> titles;
  std::vector<std::string> rules;
  for (const OutputColumn& column : columns) {
    row_count = std::max(row_count, column.lines.size());
    size_t width = WidthOf(column.title);
    for (const std::string& line : column.lines) width = std::max(width, WidthOf(EscapeControlCharacters(line)));
    widths.push_back(std::min(width, kMaxColumnWidth));
    titles.push_back(column.title);
    rules.emplace_back(widths.back(), '-');
  }
  const size_t digits = std::to_string(row_count).size();
  const std::string no_margin(digits + 4, ' ');
  std::string table = FormatRow(no_margin, titles, widths) + FormatRow(no_margin, rules, widths);
  for (size_t row = 0; row < row_count; ++row) {
    std::vector<std::string> texts;
    bool differs = false;
    for (const OutputColumn& column : columns) {
      texts.push_back(row < column.lines.size() ? EscapeControlCharacters(column.lines[row]) : "");
      differs |= !AgreeAt(columns.front(), column, row);
    }
    table += FormatRow(std::format("{} {:>{}}  ", differs ? '*' : ' ', row + 1, digits), std::move(texts), widths);
  }
  for (size_t index = 1; index < columns.size(); ++index) {
    const OutputColumn& before = columns[index - 1];
    size_t row = 0;
    while (row < row_count && AgreeAt(before, columns[index], row)) ++row;
    table += std::format("\n{} and {} {}.", before.title, columns[index].title,
                         row == row_count ? "agree" : std::format("part at line {}", row + 1));
  }
  return table;
}

}  // namespace bulkhead::browser
