#pragma once

#include <expected>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "browser_process/storage/indexed_db/hosted_database.h"

namespace bulkhead::browser::idb {

// All the databases of one storage key in one context, with their quota and the globals that use them. It lives on
// the `db` thread. https://storage.spec.whatwg.org/#storage-bucket
class Bucket {
 public:
  static constexpr uint64_t kQuotaOnDisk = uint64_t{2} << 30;
  static constexpr uint64_t kQuotaInMemory = uint64_t{512} << 20;
  static constexpr size_t kMaxDatabases = 1000;

  // With no `root` folder, nothing reaches the disk.
  Bucket(const std::string& root, const std::string& storage_key);
  ~Bucket();
  Bucket(const Bucket&) = delete;
  Bucket& operator=(const Bucket&) = delete;

  // `on_lie` hears of a message that cannot be true.
  void AddClient(UniqueFd channel, std::function<void(std::string_view reason)> on_lie);
  void OverrideQuota(std::optional<uint64_t> bytes) { quota_ = bytes; }

  // For its databases.
  bool IsOnDisk() const { return !folder_.empty(); }
  // Null if there is none, and none is to be made.
  std::expected<std::unique_ptr<BackingStore>, proto::DatabaseError> OpenStore(const std::string& name, bool creates);
  void RemoveStore(const std::string& name);
  void NoteSize(const std::string& name, uint64_t size);
  // How large that database may be, beside the others.
  uint64_t RoomFor(const std::string& name);

 private:
  bool OnMessage(const std::shared_ptr<Client>& client, const ipc::Received<proto::RendererToDatabase>& received);
  void RemoveClient(const std::shared_ptr<Client>& client);
  void Advance(const std::set<std::string>& names);
  proto::DatabaseEvent::Listing List();
  uint64_t Quota() const { return quota_.value_or(IsOnDisk() ? kQuotaOnDisk : kQuotaInMemory); }
  uint64_t Usage() const;
  const std::string& FileNameOf(const std::string& name);

  const std::string folder_;
  std::optional<uint64_t> quota_;
  std::map<std::string, uint64_t> sizes_;          // By file name, for all the databases that there are.
  std::map<std::string, std::string> file_names_;  // For those in `databases_`.
  std::set<std::shared_ptr<Client>> clients_;
  std::map<std::string, HostedDatabase> databases_;
};

}  // namespace bulkhead::browser::idb
