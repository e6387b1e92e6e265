// The part of BackingStore that reads and writes records. https://w3c.github.io/IndexedDB/#database-operations
#include <algorithm>
#include <utility>
#include <vector>

#include "base/database_key.h"
#include "browser_process/storage/indexed_db/backing_store.h"

namespace bulkhead::browser::idb {
namespace {

constexpr int64_t kLastGeneratedKey = int64_t{1} << 53;
constexpr size_t kMaxPrefetchSize = size_t{1} << 20;
constexpr size_t kMaxResultSize = size_t{768} << 20;

int64_t SqlId(uint64_t id) { return static_cast<int64_t>(id); }

proto::DatabaseResult Refusal(proto::DatabaseError::Kind kind, std::string_view message) {
  proto::DatabaseResult result;
  *result.mutable_error() = MakeError(kind, message);
  return result;
}

}  // namespace

int64_t& BackingStore::GeneratedOf(uint64_t store_id) {
  const auto [entry, is_new] = generated_.try_emplace(store_id);
  if (is_new) entry->second = sql_.NumberFrom("SELECT generated FROM stores WHERE id = ?", {SqlId(store_id)});
  return entry->second;
}

// All is checked before anything is written, so that a refusal has nothing to undo.
// https://w3c.github.io/IndexedDB/#store-a-record-into-an-object-store
proto::DatabaseResult BackingStore::Put(const Operation::Put& put) {
  constexpr auto kConstraint = proto::DatabaseError::CONSTRAINT;
  const int64_t store_id = SqlId(put.store_id());
  proto::DatabaseResult result;
  std::string& key = *result.mutable_key() = put.key();
  if (key.empty()) {
    if (GeneratedOf(store_id) == kLastGeneratedKey)
      return Refusal(kConstraint, "The key generator has run out of keys.");
    key = NumberKey(static_cast<double>(GeneratedOf(store_id) + 1));
  } else if (!put.may_overwrite() &&
             sql_.NumberFrom("SELECT 1 FROM records WHERE store_id = ? AND key = ?", {store_id, key})) {
    return Refusal(kConstraint, "Key already exists in the object store.");
  }

  std::vector<std::pair<uint64_t, std::string>> entries;
  for (const Operation::Put::IndexKey& given : put.index_keys()) {
    const proto::DatabaseSchema::Index* index = FindIndex(given.index_id());
    if (!index || index->store_id() != put.store_id()) continue;
    std::string& index_key = entries.emplace_back(index->id(), given.key()).second;
    for (const uint32_t offset : given.generated_at()) {
      if (offset + key.size() <= index_key.size()) index_key.replace(offset, key.size(), key);
    }
    if (!MayAddEntry(*index, index_key, key))
      return Refusal(kConstraint, "A unique index already has one of the record's keys.");
  }

  // https://w3c.github.io/IndexedDB/#possibly-update-the-key-generator
  if (std::string_view rest = key; FindStore(store_id)->generates_keys() && HasTag(key, KeyTag::kNumber)) {
    const double number = std::min(TakeNumberKey(rest), static_cast<double>(kLastGeneratedKey));
    if (number > static_cast<double>(GeneratedOf(store_id))) GeneratedOf(store_id) = static_cast<int64_t>(number);
  }
  for (const proto::DatabaseSchema::Index& index : schema_.indexes()) {
    if (index.store_id() == put.store_id() && put.may_overwrite())
      sql_.Run("DELETE FROM entries INDEXED BY entries_of_records WHERE index_id = ? AND primary_key = ?",
               {SqlId(index.id()), key});
  }
  sql_.Run("REPLACE INTO records VALUES (?, ?, ?)", {store_id, key, put.value()});
  for (const auto& [index_id, index_key] : entries) AddEntry(index_id, index_key, key);
  return result;
}

bool BackingStore::MayAddEntry(const proto::DatabaseSchema::Index& index, const std::string& key,
                               const std::string& primary_key) {
  return !index.is_unique() ||
         !sql_.NumberFrom("SELECT 1 FROM entries WHERE index_id = ? AND place >= ? AND place < ? AND primary_key != ?",
                          {SqlId(index.id()), key, key + kAfterKeys, primary_key});
}

void BackingStore::AddEntry(uint64_t index_id, const std::string& key, const std::string& primary_key) {
  sql_.Run("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", {SqlId(index_id), key + primary_key, primary_key});
}

proto::DatabaseResult BackingStore::Read(const Operation::Read& read) {
  const Operation::Range& range = read.range();
  proto::DatabaseResult result;
  size_t size = 0;
  const auto add = [&](std::string_view key, std::string_view primary_key, std::string_view value) {
    proto::DatabaseResult::Record& record = *result.add_records();
    record.set_key(key);
    record.set_primary_key(primary_key);
    record.set_value(value);
    size += key.size() + primary_key.size() + value.size() + sizeof record;
  };
  const auto wants_more = [&] {
    return std::cmp_less(result.records_size(), read.limit()) &&
           size <= (read.is_prefetch() ? kMaxPrefetchSize : kMaxResultSize);
  };

  if (range.index_id()) {
    const EntryHandler on_entry = [&](std::string_view key, std::string_view primary_key) {
      if (read.wants_values()) {
        sql_.Run("SELECT value FROM records WHERE store_id = ? AND key = ?", {SqlId(range.store_id()), primary_key},
                 [&](Database::Row row) { add(key, primary_key, row.Bytes(0)); });
      } else {
        add(key, primary_key, "");
      }
      return wants_more();
    };
    read.is_unique() ? ScanUniqueKeys(range, read.is_backward(), read.skip(), on_entry)
                     : ScanIndex(range, read.is_backward(), read.skip(), on_entry);
  } else {
    std::string sql = read.wants_values() ? "SELECT key, value" : "SELECT key, NULL";
    sql += " FROM records WHERE store_id = ? AND key >= ? AND key < ? ORDER BY key";
    sql += read.is_backward() ? " DESC LIMIT -1 OFFSET ?" : " LIMIT -1 OFFSET ?";
    sql_.RunWhile(sql, {SqlId(range.store_id()), range.lower(), range.upper(), int64_t{read.skip()}},
                  [&](Database::Row row) {
                    add("", row.Bytes(0), row.Bytes(1));
                    return wants_more();
                  });
  }
  if (size > kMaxResultSize) return Refusal(proto::DatabaseError::UNKNOWN, "The result is larger than 768 MiB.");
  return result;
}

void BackingStore::ScanIndex(const Operation::Range& range, bool is_backward, uint32_t skip,
                             const EntryHandler& on_record) {
  std::string sql =
      "SELECT place, primary_key FROM entries WHERE index_id = ? AND place >= ? AND place < ? ORDER BY place";
  sql += is_backward ? " DESC LIMIT -1 OFFSET ?" : " LIMIT -1 OFFSET ?";
  sql_.RunWhile(sql, {SqlId(range.index_id()), range.lower(), range.upper(), int64_t{skip}}, [&](Database::Row row) {
    const std::string_view place = row.Bytes(0);
    const std::string_view primary_key = row.Bytes(1);
    return on_record(place.substr(0, place.size() - primary_key.size()), primary_key);
  });
}

// In either direction, a key stands for the first of its records.
void BackingStore::ScanUniqueKeys(Operation::Range range, bool is_backward, uint32_t skip,
                                  const EntryHandler& on_record) {
  std::string key;
  std::string primary_key;
  const auto seek = [&](const Operation::Range& within, bool last) {
    key.clear();
    ScanIndex(within, last, 0, [&](std::string_view found, std::string_view found_primary) {
      key = found;
      primary_key = found_primary;
      return false;
    });
    return !key.empty();
  };
  while (seek(range, is_backward)) {
    if (is_backward) {
      Operation::Range same_key = range;
      same_key.set_lower(key);
      range.set_upper(key);
      seek(same_key, /*last=*/false);
    } else {
      // A key that a renderer has made up may not sort as it should, and the scan must still get on.
      range.set_lower(std::max(key + kAfterKeys, key + primary_key + '\0'));
    }
    if (skip > 0) {
      --skip;
    } else if (!on_record(key, primary_key)) {
      return;
    }
  }
}

proto::DatabaseResult BackingStore::Count(const Operation::Range& range) {
  proto::DatabaseResult result;
  result.set_count(
      sql_.NumberFrom(range.index_id() ? "SELECT count(*) FROM entries WHERE index_id = ? AND place >= ? AND place < ?"
                                       : "SELECT count(*) FROM records WHERE store_id = ? AND key >= ? AND key < ?",
                      {SqlId(range.index_id() ? range.index_id() : range.store_id()), range.lower(), range.upper()}));
  return result;
}

void BackingStore::Erase(const Operation::Range& range) {
  for (const proto::DatabaseSchema::Index& index : schema_.indexes()) {
    if (index.store_id() != range.store_id()) continue;
    sql_.Run(
        "DELETE FROM entries INDEXED BY entries_of_records WHERE index_id = ? AND primary_key >= ? AND primary_key < ?",
        {SqlId(index.id()), range.lower(), range.upper()});
  }
  sql_.Run("DELETE FROM records WHERE store_id = ? AND key >= ? AND key < ?",
           {SqlId(range.store_id()), range.lower(), range.upper()});
}

}  // namespace bulkhead::browser::idb
