#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/ids.h"
#include "base/url/url.h"
#include "base/weak_ptr.h"

namespace bulkhead::browser {

class Browser;
class DownloadFile;
class Navigation;

// Where one context's downloads go. Until a client names a folder, they are refused.
struct DownloadFolder {
  std::string path;
  bool names_by_guid = false;
};

struct Download {
  enum class State : uint8_t { kStarting, kInProgress, kCompleted, kCanceled };

  NavigationId id;
  ContextId context;
  FrameId frame;
  Url url;
  std::string suggested_name;
  uint64_t expected_size = 0;
  std::string guid = {};
  State state = State::kStarting;
  uint64_t received_size = 0;
  std::string path = {};   // Once it is complete.
  std::string error = {};  // If it is canceled by anything but a client.
};

// Saves the responses that are not for showing. A download is named by the navigation that found it, and outlives it.
class DownloadManager {
 public:
  explicit DownloadManager(Browser& browser) : browser_(browser) {}

  void SetFolder(ContextId context, std::optional<DownloadFolder> folder);
  void SetFilter(std::function<bool(const Navigation&)> allows) { filter_ = std::move(allows); }
  bool Accepts(ContextId context, const Navigation& navigation) const {
    return folders_.contains(context) && (!filter_ || filter_(navigation));
  }
  void OnProgress(std::function<void(const Download&)> handler) { on_progress_ = std::move(handler); }

  // The last that was reported of each, for the latest few hundred.
  const std::map<NavigationId, Download>& Recent() const { return recent_; }

  // Its bytes and its end must follow.
  void Start(Download download);
  void Append(NavigationId id, std::string bytes);
  void End(NavigationId id, const std::string& error);

  // Returns false if there is no such download under way.
  bool Cancel(std::string_view guid);
  void CancelAllOf(ContextId context);

 private:
  struct Entry {
    Download download;
    std::string file_name;
    std::shared_ptr<DownloadFile> file;  // Only the `file` thread uses it, or lets go of it last.
  };

  void Conclude(NavigationId id, Download::State state, const std::string& error);
  void Report(const Download& download);

  Browser& browser_;
  std::map<ContextId, DownloadFolder> folders_;
  std::map<NavigationId, Entry> entries_;
  std::map<NavigationId, Download> recent_;
  std::function<void(const Download&)> on_progress_;
  std::function<bool(const Navigation&)> filter_;
  WeakPtrFactory<DownloadManager> weak_factory_{this};
};

}  // namespace bulkhead::browser
