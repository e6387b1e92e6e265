#include "browser_process/downloads/download_manager.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "browser_process/browser.h"
#include "browser_process/downloads/download_file.h"

namespace bulkhead::browser {

void DownloadManager::SetFolder(ContextId context, std::optional<DownloadFolder> folder) {
  folders_.erase(context);
  if (folder) folders_[context] = std::move(*folder);
}

void DownloadManager::Start(Download download) {
  const DownloadFolder& folder = folders_.at(download.context);
  download.guid = to_string(boost::uuids::random_generator()());
  Entry& entry = entries_[download.id] = {download, folder.names_by_guid ? download.guid : download.suggested_name,
                                          std::make_shared<DownloadFile>(folder.path, download.guid)};
  Report(entry.download);
  entry.download.state = Download::State::kInProgress;
}

void DownloadManager::Append(NavigationId id, std::string bytes) {
  const auto entry = entries_.find(id);
  if (entry == entries_.end()) return;
  const size_t size = bytes.size();
  browser_.Files().Run([file = entry->second.file, bytes = std::move(bytes)] { return file->Append(bytes); },
                       weak_factory_.Guard([this, id, size](const std::expected<void, std::string>& written) {
                         if (!entries_.contains(id)) return;
                         if (!written) return Conclude(id, Download::State::kCanceled, written.error());
                         browser_.Network().DidWriteDownload(id, size);
                         // A client hears of each mebibyte, not of each packet.
                         Download& download = entries_.at(id).download;
                         const uint64_t before = std::exchange(download.received_size, download.received_size + size);
                         if (before >> 20 != download.received_size >> 20) Report(download);
                       }));
}

void DownloadManager::End(NavigationId id, const std::string& error) {
  const auto entry = entries_.find(id);
  if (entry == entries_.end()) return;
  if (!error.empty()) return Conclude(id, Download::State::kCanceled, error);
  // If a write has failed, its reply comes first, so a file with a hole in it never gets its name.
  browser_.Files().Run(
      [file = entry->second.file] { return file->Append(""); },
      weak_factory_.Guard([this, id](const std::expected<void, std::string>& opened) {
        if (!entries_.contains(id)) return;
        if (!opened) return Conclude(id, Download::State::kCanceled, opened.error());
        browser_.Files().Run(
            [file = entries_.at(id).file, name = entries_.at(id).file_name] { return file->Finish(name); },
            weak_factory_.Guard([this, id](const std::expected<std::string, std::string>& path) {
              if (path && entries_.contains(id)) entries_.at(id).download.path = *path;
              Conclude(id, path ? Download::State::kCompleted : Download::State::kCanceled, path.error_or(""));
            }));
      }));
}

bool DownloadManager::Cancel(std::string_view guid) {
  const auto entry = std::ranges::find(entries_, guid, [](const auto& other) { return other.second.download.guid; });
  if (entry == entries_.end()) return false;
  Conclude(entry->first, Download::State::kCanceled, "");
  return true;
}

void DownloadManager::CancelAllOf(ContextId context) {
  folders_.erase(context);
  for (auto next = entries_.begin(); next != entries_.end();) {
    if (const auto& [id, entry] = *next++; entry.download.context == context)
      Conclude(id, Download::State::kCanceled, "");
  }
}

void DownloadManager::Conclude(NavigationId id, Download::State state, const std::string& error) {
  auto entry = entries_.extract(id);
  if (!entry) return;
  browser_.Network().EndDownload(id);
  browser_.Files().Runner().Post([file = std::move(entry.mapped().file)] {});
  entry.mapped().download.state = state;
  entry.mapped().download.error = error;
  Report(entry.mapped().download);
}

void DownloadManager::Report(const Download& download) {
  constexpr size_t kMaxRecent = 500;
  // A data: URL holds the whole file.
  Download& kept = recent_[download.id] = download;
  if (!kept.url.IsHttp()) kept.url = Url();
  if (recent_.size() > kMaxRecent) recent_.erase(recent_.begin());
  if (on_progress_) on_progress_(download);
}

}  // namespace bulkhead::browser
