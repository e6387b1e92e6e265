#include "browser_process/storage/profile.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <filesystem>
#include <format>
#include <future>
#include <utility>

#include "browser_process/storage/db_thread.h"

namespace bulkhead::browser {
namespace {

proto::Cookie ReadCookieRow(Database::Row row) {
  proto::Cookie cookie;
  cookie.set_domain(row.Bytes(0));
  cookie.set_host_only(row.Number(1));
  cookie.set_path(row.Bytes(2));
  cookie.set_name(row.Bytes(3));
  cookie.set_value(row.Bytes(4));
  cookie.set_created(row.Number(5));
  cookie.set_expires(row.Number(6));
  cookie.set_secure(row.Number(7));
  cookie.set_http_only(row.Number(8));
  cookie.set_same_site(static_cast<proto::Cookie::SameSite>(row.Number(9)));
  return cookie;
}

}  // namespace

std::expected<std::unique_ptr<Profile>, std::string> Profile::Open(const std::string& folder,
                                                                   ErrorHandler on_write_error) {
  const auto refuse = [&folder](std::string_view why) {
    return std::unexpected(std::format("the profile {} {}", folder, why));
  };
  std::error_code error;
  // SQLite takes paths of 512 bytes, and that of an IndexedDB file's log is about 100 longer than the folder's.
  constexpr size_t kMaxFolderLength = 400;
  if (std::filesystem::weakly_canonical(std::filesystem::absolute(folder, error), error).native().size() >
      kMaxFolderLength)
    return refuse(std::format("has a path of more than {} bytes", kMaxFolderLength));
  if (std::filesystem::create_directories(folder, error)) chmod(folder.c_str(), S_IRWXU);
  if (error) return refuse("cannot be made: " + error.message());
  UniqueFd lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock || access(folder.c_str(), W_OK) != 0) return refuse(std::string("cannot be used: ") + std::strerror(errno));
  // The kernel lets go of this lock however we end, so none is ever left behind.
  if (flock(lock.Get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return refuse("is in use by another browser");
  const std::string path = std::filesystem::absolute(folder, error) / "profile.sqlite";
  std::unique_ptr<Profile> profile(new Profile(std::move(lock), path, std::move(on_write_error)));
  if (const std::string reason = profile->Load(); !reason.empty()) return refuse(reason);
  return profile;
}

Profile::Profile(UniqueFd lock, std::string path, ErrorHandler on_write_error)
    : lock_(std::move(lock)), path_(std::move(path)), on_write_error_(std::move(on_write_error)) {}

Profile::~Profile() {
  if (!thread_) return;
  // Others may keep the thread running. The second task comes after any that a waiting write has yet to post.
  std::promise<void> done;
  const std::future<void> finished = done.get_future();
  thread_->Runner().Post([this, done = std::move(done)] mutable {
    CommitBatch();
    MessageLoop::Current().Runner().Post([done = std::move(done)] mutable { done.set_value(); });
  });
  finished.wait();
}

std::string Profile::Load() {
  // The file is made by the first write, so a run that keeps nothing pays nothing.
  if (access(path_.c_str(), F_OK) != 0) return "";
  Database& database = database_.emplace(path_);
  const int64_t version = database.NumberFrom("PRAGMA user_version");
  if (version > kFormatVersion)
    return std::format("has format {}, and this program knows only {}", version, kFormatVersion);
  bool is_sound = version > 0 || database.NumberFrom("SELECT count(*) FROM sqlite_schema") == 0;
  database.Run("PRAGMA quick_check", {}, [&is_sound](Database::Row row) { is_sound &= row.Bytes(0) == "ok"; });
  if (version > 0) {
    database.Run("SELECT * FROM cookies", {},
                 [this](Database::Row row) { contents_.cookies.push_back(ReadCookieRow(row)); });
    database.Run("SELECT * FROM local_storage", {}, [this](Database::Row row) {
      proto::StorageChange change;
      change.set_key(row.Bytes(1));
      change.set_value(row.Bytes(2));
      contents_.local_storage[std::string(row.Bytes(0))].Apply(change);
    });
  }
  if (const std::string error = database.TakeError(); !error.empty()) return "cannot be read: " + error;
  return is_sound ? "" : "is damaged";
}

void Profile::SaveCookieChange(const proto::CookieChange& change) {
  Save([change](Database& database) {
    const proto::Cookie& c = change.cookie();
    if (change.removed()) {
      database.Run("DELETE FROM cookies WHERE domain = ? AND host_only = ? AND path = ? AND name = ?",
                   {c.domain(), c.host_only(), c.path(), c.name()});
    } else {
      database.Run("REPLACE INTO cookies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   {c.domain(), c.host_only(), c.path(), c.name(), c.value(), c.created(), c.expires(), c.secure(),
                    c.http_only(), int64_t{c.same_site()}});
    }
  });
}

void Profile::SaveStorageChange(const std::string& storage_key, proto::StorageChange change) {
  change.clear_old_value();
  Save([storage_key, change = std::move(change)](Database& database) {
    if (!change.has_key()) {
      database.Run("DELETE FROM local_storage WHERE storage_key = ?", {storage_key});
    } else if (!change.has_value()) {
      database.Run("DELETE FROM local_storage WHERE storage_key = ? AND key = ?", {storage_key, change.key()});
    } else {
      database.Run("REPLACE INTO local_storage VALUES (?, ?, ?)", {storage_key, change.key(), change.value()});
    }
  });
}

std::string Profile::PathOf(std::string_view file_name) const {
  return std::filesystem::path(path_).replace_filename(file_name);
}

const TaskRunner& Profile::DbRunner() {
  if (!thread_) thread_ = AcquireDbThread();
  return thread_->Runner();
}

// Changes that are waiting together share a transaction.
void Profile::Save(Write write) {
  DbRunner().Post([this, write = std::move(write)] mutable {
    batch_.push_back(std::move(write));
    // Each attempt writes all that has failed so far, so a long backlog is tried only now and then.
    constexpr size_t kShortBacklog = 256;
    const bool is_due =
        !is_failing_ || batch_.size() <= kShortBacklog || Clock::now() > failed_at_ + std::chrono::seconds(1);
    if (is_due && !std::exchange(is_commit_posted_, true))
      MessageLoop::Current().Runner().Post([this] { CommitBatch(); });
  });
}

// A batch that fails, as on a full disk, is kept and tried again with the next change.
void Profile::CommitBatch() {
  is_commit_posted_ = false;
  if (batch_.empty()) return;
  std::string error = CreateIfNew();
  if (error.empty()) {
    database_->Run("BEGIN");
    for (Write& write : batch_) write(*database_);
    database_->Run("COMMIT");
    error = database_->TakeError();
  }
  if (error.empty()) {
    batch_.clear();
  } else {
    database_.reset();  // Which rolls back.
    failed_at_ = Clock::now();
    if (!is_failing_) on_write_error_("cannot write the profile " + path_ + ": " + error);
  }
  is_failing_ = !error.empty();
}

std::string Profile::CreateIfNew() {
  if (!database_) {
    // Made here for its mode, which SQLite then gives to its own files too.
    if (!UniqueFd(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR))) return std::strerror(errno);
    database_.emplace(path_);
  }
  // With a write-ahead log, a commit need not wait for the disk in order to survive our death.
  database_->Run("PRAGMA synchronous = NORMAL");
  if (database_->NumberFrom("PRAGMA user_version") == 0) {
    database_->Run("PRAGMA journal_mode = WAL");
    database_->Run("BEGIN");
    database_->Run(
        "CREATE TABLE cookies (domain, host_only, path, name, value, created, expires, secure, http_only, same_site, "
        "PRIMARY KEY (domain, host_only, path, name))");
    database_->Run("CREATE TABLE local_storage (storage_key, key, value, PRIMARY KEY (storage_key, key))");
    database_->Run(std::format("PRAGMA user_version = {}", kFormatVersion));
    database_->Run("COMMIT");
  }
  return database_->TakeError();
}

}  // namespace bulkhead::browser
