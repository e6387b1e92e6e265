#pragma once

#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/thread.h"
#include "base/time.h"
#include "base/unique_fd.h"
#include "browser_process/storage/database.h"
#include "browser_process/storage/storage_area.h"
#include "proto/browser_network.pb.h"

namespace bulkhead::browser {

// --user-data-dir: the cookies and localStorage that outlast a run. They are read once at the start. Each change is
// then written from the `db` thread, at once, so even a killed browser loses only what was on its way there.
// docs/profile.md has the format.
class Profile {
 public:
  static constexpr int kFormatVersion = 1;

  struct Contents {
    std::vector<proto::Cookie> cookies;
    StorageAreas local_storage;
  };
  using ErrorHandler = std::function<void(const std::string&)>;

  // Makes the folder if need be, and locks it. A profile that is refused is left as it is. `on_write_error` runs on the
  // `db` thread.
  static std::expected<std::unique_ptr<Profile>, std::string> Open(const std::string& folder,
                                                                   ErrorHandler on_write_error);

  // Finishes the writes first.
  ~Profile();

  Contents TakeContents() { return std::move(contents_); }

  // For the stores that have files of their own beside the database.
  std::string PathOf(std::string_view file_name) const;
  const TaskRunner& DbRunner();
  const ErrorHandler& OnWriteError() const { return on_write_error_; }

  void SaveCookieChange(const proto::CookieChange& change);
  void SaveStorageChange(const std::string& storage_key, proto::StorageChange change);

 private:
  using Write = std::move_only_function<void(Database&)>;

  Profile(UniqueFd lock, std::string path, ErrorHandler on_write_error);
  // Returns the reason to refuse the profile, or nothing.
  std::string Load();
  void Save(Write write);

  // On the `db` thread.
  void CommitBatch();
  std::string CreateIfNew();

  const UniqueFd lock_;
  const std::string path_;
  const ErrorHandler on_write_error_;
  Contents contents_;
  std::optional<Database> database_;
  std::vector<Write> batch_;
  bool is_commit_posted_ = false;
  bool is_failing_ = false;
  TimeTicks failed_at_;
  std::shared_ptr<Thread> thread_;
};

}  // namespace bulkhead::browser
