#include "browser_process/internal_pages/descriptions.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <ranges>

#include "base/files.h"
#include "browser_process/browser.h"
#include "browser_process/process_model/process_table.h"
#include "browser_process/tabs/frame_host.h"
#include "browser_process/tracing/json_text.h"

namespace bulkhead::browser {
namespace {

namespace json = boost::json;

Places& PlacesOf(const FrameHost& frame) { return frame.GetBrowser().FindContext(frame.Context())->GetPlaces(); }

json::array TextArray(const std::vector<std::string>& texts) {
  json::array array;
  for (const std::string& text : texts) array.push_back(JsonText(std::string_view(text).substr(0, 512)));
  return array;
}

json::array ListExamples() {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path folder = fs::canonical(DataPath("examples"), error);
  std::vector<fs::path> paths;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    if (entry->path().extension() == ".html" || entry->path().extension() == ".js") paths.push_back(*entry);
  }
  std::ranges::sort(paths);
  json::array examples;
  for (const fs::path& path : paths) {
    examples.push_back(json::object{{"title", JsonText(path.lexically_relative(folder).native())},
                                    {"url", Url::FromFilePath(path.native()).Href()}});
  }
  return examples;
}

void ServeList(FrameHost& frame, Places::List list, const InternalMessage& message, const DescriptionCallback& reply) {
  constexpr int64_t kPageLength = 200;
  const size_t limit = kPageLength * std::clamp<int64_t>(message.Number("pages"), 1, 500);
  PlacesOf(frame).Search(list, message.Text("search"), limit + 1, [limit, reply](Places::Found found) {
    const bool has_more = found.places.size() > limit;
    if (has_more) found.places.pop_back();
    reply({{"places", DescribePlaces(found.places)}, {"hasMore", has_more}, {"problem", JsonText(found.problem)}});
  });
}

}  // namespace

json::array DescribePlaces(const std::vector<Place>& places) {
  json::array array;
  for (const Place& place : places)
    array.push_back(json::object{{"url", place.url}, {"title", JsonText(place.title)}, {"time", place.time / 1000}});
  return array;
}

json::object DescribeDownload(const Download& download) {
  return {{"guid", download.guid},
          {"name", JsonText(download.suggested_name)},
          {"url", download.url.IsHttp() ? download.url.Href() : ""},
          {"state", std::array{"running", "running", "done", "canceled"}.at(std::to_underlying(download.state))},
          {"received", download.received_size},
          {"expected", download.expected_size},
          {"path", JsonText(download.path)},
          {"error", JsonText(download.error)}};
}

void ServeNewTab(FrameHost& frame, const InternalMessage&, const DescriptionCallback& reply) {
  constexpr size_t kMaxBookmarks = 24;
  auto on_found = [&browser = frame.GetBrowser(), reply](const Places::Found& found) {
    browser.Files().Run(ListExamples, [reply, bookmarks = DescribePlaces(found.places)](const json::array& examples) {
      reply({{"bookmarks", bookmarks}, {"examples", examples}});
    });
  };
  PlacesOf(frame).Search(Places::List::kBookmarks, "", kMaxBookmarks, std::move(on_found));
}

void ServeProcesses(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply) {
  Browser& browser = frame.GetBrowser();
  // Later, since it may be the very renderer whose message this is.
  MessageLoop::Current().Runner().Post(frame.WhileAlive([&browser, pid = message.Number("end"), reply] {
    if (pid > 0 && pid <= INT32_MAX) EndChildProcess(browser, static_cast<int>(pid));
    CollectProcessTable(browser, [reply](const ProcessTable& table) {
      json::array rows;
      for (const ProcessRow& row : table) {
        rows.push_back(json::object{{"pid", row.pid},
                                    {"role", row.role},
                                    {"sites", TextArray(row.sites)},
                                    {"tabs", TextArray(row.tabs)},
                                    {"threads", TextArray(row.threads)},
                                    {"memoryKib", row.memory_kib},
                                    {"cpuSeconds", row.cpu_seconds}});
      }
      reply({{"processes", std::move(rows)}, {"time", InMilliseconds(Clock::now().time_since_epoch())}});
    });
  }));
}

void ServeHistory(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply) {
  if (message.Flag("clear")) PlacesOf(frame).ForgetAllVisits();
  if (const std::string url = message.Text("remove"); !url.empty()) PlacesOf(frame).ForgetVisits(url);
  ServeList(frame, Places::List::kHistory, message, reply);
}

void ServeBookmarks(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply) {
  if (const std::optional<Url> url = Url::Parse(message.Text("remove"))) PlacesOf(frame).RemoveBookmark(*url);
  if (const std::optional<Url> url = Url::Parse(message.Text("add")))
    PlacesOf(frame).AddBookmark(*url, message.Text("title").substr(0, 4096));
  ServeList(frame, Places::List::kBookmarks, message, reply);
}

void ServeDownloads(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply) {
  DownloadManager& downloads = frame.GetBrowser().Downloads();
  downloads.Cancel(message.Text("cancel"));
  json::array list;
  for (const auto& [id, download] : downloads.Recent() | std::views::reverse) {
    if (download.context == frame.Context()) list.push_back(DescribeDownload(download));
  }
  reply({{"downloads", std::move(list)}});
}

}  // namespace bulkhead::browser
