// The part of BackingStore that keeps its file, its transactions and its schema.
#include "browser_process/storage/indexed_db/backing_store.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <format>
#include <utility>

#include "base/unique_fd.h"

namespace bulkhead::browser::idb {
namespace {

constexpr uint64_t kSqlPageSize = 4096;

}  // namespace

proto::DatabaseError MakeError(proto::DatabaseError::Kind kind, std::string_view message) {
  proto::DatabaseError error;
  error.set_kind(kind);
  error.set_message(message);
  return error;
}

std::expected<std::unique_ptr<BackingStore>, proto::DatabaseError> BackingStore::Open(const std::string& path) {
  // Made here for its mode, which SQLite then gives to its log too.
  if (!path.empty() && !UniqueFd(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR))) {
    const bool is_full = errno == ENOSPC || errno == EDQUOT;
    return std::unexpected(MakeError(is_full ? proto::DatabaseError::QUOTA_EXCEEDED : proto::DatabaseError::UNKNOWN,
                                     std::string("The database cannot be opened: ") + std::strerror(errno)));
  }
  std::unique_ptr<BackingStore> store(new BackingStore(path.empty() ? ":memory:" : path));
  Database& sql = store->sql_;
  // The profile's lock keeps other browsers out, so no transaction need take one.
  sql.Run("PRAGMA locking_mode = EXCLUSIVE");
  const int64_t format = sql.NumberFrom("PRAGMA user_version");
  if (format > kFormatVersion) {
    return std::unexpected(
        MakeError(proto::DatabaseError::UNKNOWN,
                  std::format("The database has format {}, and this program knows only {}.", format, kFormatVersion)));
  }
  sql.Run("PRAGMA temp_store = MEMORY");
  // With a write-ahead log, a commit need not wait for the disk in order to survive our death.
  sql.Run("PRAGMA synchronous = NORMAL");
  if (format == 0) store->CreateTables();
  store->LoadSchema();
  if (std::optional<proto::DatabaseError> failure = store->TakeFailure()) return std::unexpected(*std::move(failure));
  return store;
}

void BackingStore::CreateTables() {
  sql_.Run(std::format("PRAGMA page_size = {}", kSqlPageSize));
  sql_.Run("PRAGMA journal_mode = MEMORY");  // The next two write one page of an empty file.
  sql_.Run("PRAGMA auto_vacuum = FULL");     // So that what is deleted stops counting against the quota.
  sql_.Run("PRAGMA journal_mode = WAL");
  sql_.Run("BEGIN");
  sql_.Run("CREATE TABLE database (name, version)");
  sql_.Run("CREATE TABLE stores (id INTEGER PRIMARY KEY, name, has_key_path, key_path, generates_keys, generated)");
  sql_.Run("CREATE TABLE indexes (id INTEGER PRIMARY KEY, store_id, name, key_path, is_unique, is_multi_entry)");
  sql_.Run("CREATE TABLE records (store_id, key, value, UNIQUE (store_id, key))");
  sql_.Run("CREATE TABLE entries (index_id, place, primary_key, PRIMARY KEY (index_id, place)) WITHOUT ROWID");
  sql_.Run("CREATE INDEX entries_of_records ON entries (index_id, primary_key)");
  sql_.Run(std::format("PRAGMA user_version = {}", kFormatVersion));
  sql_.Run("COMMIT");
}

void BackingStore::LoadSchema() {
  schema_.Clear();
  sql_.Run("SELECT * FROM database", {}, [this](Database::Row row) {
    schema_.set_name(row.Bytes(0));
    schema_.set_version(row.Number(1));
  });
  sql_.Run("SELECT * FROM stores", {}, [this](Database::Row row) {
    proto::DatabaseSchema::Store& store = *schema_.add_stores();
    store.set_id(row.Number(0));
    store.set_name(row.Bytes(1));
    if (row.Number(2)) store.set_key_path(row.Bytes(3));
    store.set_generates_keys(row.Number(4));
  });
  sql_.Run("SELECT * FROM indexes", {}, [this](Database::Row row) {
    proto::DatabaseSchema::Index& index = *schema_.add_indexes();
    index.set_id(row.Number(0));
    index.set_store_id(row.Number(1));
    index.set_name(row.Bytes(2));
    index.set_key_path(row.Bytes(3));
    index.set_is_unique(row.Number(4));
    index.set_is_multi_entry(row.Number(5));
  });
}

const proto::DatabaseSchema::Store* BackingStore::FindStore(uint64_t id) const {
  const auto found = std::ranges::find(schema_.stores(), id, &proto::DatabaseSchema::Store::id);
  return found == schema_.stores().end() ? nullptr : &*found;
}

const proto::DatabaseSchema::Index* BackingStore::FindIndex(uint64_t id) const {
  const auto found = std::ranges::find(schema_.indexes(), id, &proto::DatabaseSchema::Index::id);
  return found == schema_.indexes().end() ? nullptr : &*found;
}

uint64_t BackingStore::Size() { return sql_.NumberFrom("PRAGMA page_count") * kSqlPageSize; }

// SQLite then fails as it does on a full disk. It never sets the limit below the present size.
void BackingStore::LimitSize(uint64_t bytes) {
  const uint64_t pages = std::clamp<uint64_t>(bytes / kSqlPageSize, 1, INT32_MAX);
  if (std::exchange(page_limit_, pages) != pages) sql_.Run(std::format("PRAGMA max_page_count = {}", pages));
}

void BackingStore::Begin(bool is_strict) {
  if (std::exchange(is_strict_, is_strict) != is_strict)
    sql_.Run(is_strict ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
  sql_.Run("BEGIN");
  has_changed_schema_ = false;
}

void BackingStore::Commit() {
  for (const auto& [id, number] : std::exchange(generated_, {}))
    sql_.Run("UPDATE stores SET generated = ? WHERE id = ?", {number, static_cast<int64_t>(id)});
  sql_.Run("COMMIT");
}

void BackingStore::Rollback() {
  generated_.clear();
  sql_.TakeError();
  sql_.Run("ROLLBACK");
  sql_.TakeError();  // A failure may have done it already.
  if (has_changed_schema_) LoadSchema();
}

std::optional<proto::DatabaseError> BackingStore::TakeFailure() {
  const std::string error = sql_.TakeError();
  if (error.empty()) return std::nullopt;
  if (sql_.IsFull())
    return MakeError(proto::DatabaseError::QUOTA_EXCEEDED, "The quota is used up, or the disk is full.");
  return MakeError(proto::DatabaseError::UNKNOWN, "The database has failed: " + error);
}

void BackingStore::SetVersion(const std::string& name, uint64_t version) {
  has_changed_schema_ = true;
  schema_.set_name(name);
  schema_.set_version(version);
  sql_.Run("DELETE FROM database");
  sql_.Run("INSERT INTO database VALUES (?, ?)", {name, static_cast<int64_t>(version)});
}

void BackingStore::DefineStore(const proto::DatabaseSchema::Store& store) {
  const auto old = std::ranges::find(*schema_.mutable_stores(), store.id(), &proto::DatabaseSchema::Store::id);
  old == schema_.mutable_stores()->end() ? schema_.add_stores()->CopyFrom(store) : old->set_name(store.name());
  sql_.Run(
      "INSERT INTO stores VALUES (?, ?, ?, ?, ?, 0) ON CONFLICT DO UPDATE SET name = excluded.name",
      {static_cast<int64_t>(store.id()), store.name(), store.has_key_path(), store.key_path(), store.generates_keys()});
}

void BackingStore::DefineIndex(const proto::DatabaseSchema::Index& index) {
  const auto old = std::ranges::find(*schema_.mutable_indexes(), index.id(), &proto::DatabaseSchema::Index::id);
  old == schema_.mutable_indexes()->end() ? schema_.add_indexes()->CopyFrom(index) : old->set_name(index.name());
  sql_.Run("INSERT INTO indexes VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name",
           {static_cast<int64_t>(index.id()), static_cast<int64_t>(index.store_id()), index.name(), index.key_path(),
            index.is_unique(), index.is_multi_entry()});
}

void BackingStore::DropStore(uint64_t id) {
  const auto store_id = static_cast<int64_t>(id);
  sql_.Run("DELETE FROM entries WHERE index_id IN (SELECT id FROM indexes WHERE store_id = ?)", {store_id});
  sql_.Run("DELETE FROM indexes WHERE store_id = ?", {store_id});
  sql_.Run("DELETE FROM records WHERE store_id = ?", {store_id});
  sql_.Run("DELETE FROM stores WHERE id = ?", {store_id});
  generated_.erase(id);
  LoadSchema();
}

void BackingStore::DropIndex(uint64_t id) {
  sql_.Run("DELETE FROM entries WHERE index_id = ?", {static_cast<int64_t>(id)});
  sql_.Run("DELETE FROM indexes WHERE id = ?", {static_cast<int64_t>(id)});
  LoadSchema();
}

}  // namespace bulkhead::browser::idb
