#pragma once

#include <deque>
#include <expected>
#include <memory>
#include <optional>
#include <vector>

#include "browser_process/storage/indexed_db/backing_store.h"
#include "browser_process/storage/indexed_db/client.h"

namespace bulkhead::browser::idb {

// The browser's side of a transaction: the operations that have come, which it carries out when its turn has.
class HostedTransaction {
 public:
  enum class Mode : uint8_t { kReadOnly, kReadWrite, kUpgrade };
  // True once it has been committed.
  using Progress = std::expected<bool, proto::DatabaseError>;

  // SQLite has one writer at a time, so those all lock this, which is no store's id.
  static constexpr uint64_t kWriterLock = 0;

  HostedTransaction(std::shared_ptr<Client> client, uint64_t id, Mode mode, std::vector<uint64_t> store_ids,
                    bool is_strict);
  ~HostedTransaction();
  HostedTransaction(const HostedTransaction&) = delete;
  HostedTransaction& operator=(const HostedTransaction&) = delete;

  uint64_t Id() const { return id_; }
  Mode GetMode() const { return mode_; }
  bool Writes() const { return mode_ != Mode::kReadOnly; }
  const std::vector<uint64_t>& Locks() const { return locks_; }
  bool HasStarted() const { return has_started_; }
  bool HasAskedToCommit() const { return has_asked_to_commit_; }

  void Enqueue(proto::DatabaseOperation operation);
  void TakeIndexKeys(proto::DatabaseCommand::Indexed keys) { index_keys_ = std::move(keys); }
  void Start(BackingStore& store);
  // Goes on until it has to wait for the renderer.
  Progress Run(BackingStore& store);

 private:
  bool MayUse(const BackingStore& store, uint64_t store_id) const;
  bool MayCarryOut(const BackingStore& store, const proto::DatabaseOperation& operation) const;
  // A request's result, if it is one.
  std::optional<proto::DatabaseResult> CarryOut(BackingStore& store, const proto::DatabaseOperation& operation);
  void AskForIndexKeys(BackingStore& store);
  // False if they are not unique, and must be.
  bool AddIndexKeys(BackingStore& store);

  struct Indexing {
    uint64_t index_id;
    std::string from_key = {};
  };

  const std::shared_ptr<Client> client_;
  const uint64_t id_;
  const Mode mode_;
  std::vector<uint64_t> locks_;
  const bool is_strict_;
  bool has_started_ = false;
  bool has_asked_to_commit_ = false;
  std::deque<proto::DatabaseOperation> operations_;
  uint32_t error_count_ = 0;
  proto::DatabaseError last_error_;
  std::optional<Indexing> indexing_;
  std::optional<proto::DatabaseCommand::Indexed> index_keys_;
};

}  // namespace bulkhead::browser::idb
