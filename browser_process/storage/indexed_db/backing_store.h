#pragma once

#include <expected>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "browser_process/storage/database.h"
#include "proto/renderer_database.pb.h"

namespace bulkhead::browser::idb {

proto::DatabaseError MakeError(proto::DatabaseError::Kind kind, std::string_view message);

// One IndexedDB database as one of SQLite's, whose transactions are then its own. docs/profile.md has the format.
//
// A result's error is that of one request, which has changed nothing. A failure is SQLite's, and ends the transaction.
class BackingStore {
 public:
  static constexpr int kFormatVersion = 1;
  using Operation = proto::DatabaseOperation;

  // Makes the file if need be. With no path it is all in memory.
  static std::expected<std::unique_ptr<BackingStore>, proto::DatabaseError> Open(const std::string& path);

  const proto::DatabaseSchema& Schema() const { return schema_; }
  const proto::DatabaseSchema::Store* FindStore(uint64_t id) const;
  const proto::DatabaseSchema::Index* FindIndex(uint64_t id) const;
  uint64_t Size();
  void LimitSize(uint64_t bytes);

  void Begin(bool is_strict);
  void Commit();
  void Rollback();
  bool IsInTransaction() const { return sql_.IsInTransaction(); }
  std::optional<proto::DatabaseError> TakeFailure();

  proto::DatabaseResult Put(const Operation::Put& put);
  proto::DatabaseResult Read(const Operation::Read& read);
  proto::DatabaseResult Count(const Operation::Range& range);
  void Erase(const Operation::Range& range);

  void SetVersion(const std::string& name, uint64_t version);
  void DefineStore(const proto::DatabaseSchema::Store& store);
  void DefineIndex(const proto::DatabaseSchema::Index& index);
  void DropStore(uint64_t id);
  void DropIndex(uint64_t id);
  // False if the index is unique, and has that key for another record.
  bool MayAddEntry(const proto::DatabaseSchema::Index& index, const std::string& key, const std::string& primary_key);
  void AddEntry(uint64_t index_id, const std::string& key, const std::string& primary_key);

 private:
  explicit BackingStore(const std::string& path) : sql_(path) {}

  void CreateTables();
  void LoadSchema();
  // The last number that the store's key generator has passed. It is written at the commit.
  int64_t& GeneratedOf(uint64_t store_id);
  // Each calls `on_record` with a key and a primary key, until that returns false.
  using EntryHandler = std::function<bool(std::string_view key, std::string_view primary_key)>;
  void ScanIndex(const Operation::Range& range, bool is_backward, uint32_t skip, const EntryHandler& on_record);
  void ScanUniqueKeys(Operation::Range range, bool is_backward, uint32_t skip, const EntryHandler& on_record);

  Database sql_;
  proto::DatabaseSchema schema_;
  std::map<uint64_t, int64_t> generated_;
  bool has_changed_schema_ = false;
  bool is_strict_ = false;
  uint64_t page_limit_ = 0;
};

}  // namespace bulkhead::browser::idb
