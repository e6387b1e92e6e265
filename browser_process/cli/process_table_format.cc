#include "browser_process/cli/process_table_format.h"

#include <array>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <format>

namespace bulkhead::browser {
namespace {

std::string JoinCell(const std::vector<std::string>& items) {
  constexpr size_t kMaxItemLength = 60;
  std::string cell;
  for (const std::string& item : items) {
    cell.append(cell.empty() ? "" : " ")
        .append(item, 0, kMaxItemLength)
        .append(item.size() > kMaxItemLength ? "..." : "");
  }
  return cell.empty() ? "-" : cell;
}

boost::json::array ToJsonArray(const std::vector<std::string>& items) {
  return boost::json::array(items.begin(), items.end());
}

}  // namespace

std::string FormatProcessesAsText(const ProcessTable& table) {
  using Cells = std::array<std::string, 6>;
  std::vector<Cells> lines = {{"PID", "ROLE", "MEMORY", "SITES", "TABS", "THREADS"}};
  for (const ProcessRow& row : table) {
    lines.push_back({std::to_string(row.pid), row.role,
                     std::format("{:.1f} MiB", static_cast<double>(row.memory_kib) / 1024), JoinCell(row.sites),
                     JoinCell(row.tabs), JoinCell(row.threads)});
  }
  std::array<size_t, 6> widths = {};
  for (const Cells& cells : lines) {
    for (size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());
  }
  std::string text;
  for (const Cells& cells : lines) {
    text += std::format("{}{:>{}}  {:{}}  {:>{}}  {:{}}  {:{}}  {}", text.empty() ? "" : "\n", cells[0], widths[0],
                        cells[1], widths[1], cells[2], widths[2], cells[3], widths[3], cells[4], widths[4], cells[5]);
  }
  return text;
}

std::string FormatProcessesAsJson(const ProcessTable& table) {
  boost::json::array rows;
  for (const ProcessRow& row : table) {
    rows.push_back(boost::json::object{{"pid", row.pid},
                                       {"role", row.role},
                                       {"sites", ToJsonArray(row.sites)},
                                       {"tabs", ToJsonArray(row.tabs)},
                                       {"threads", ToJsonArray(row.threads)},
                                       {"memory_kib", row.memory_kib}});
  }
  return boost::json::serialize(rows);
}

}  // namespace bulkhead::browser
