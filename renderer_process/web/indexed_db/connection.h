#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "proto/renderer_database.pb.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/indexed_db/key_path.h"
#include "renderer_process/web/indexed_db/names.h"

namespace bulkhead::web::idb {

class Factory;
class ObjectStore;
class OpenRequest;
class Transaction;

enum class TransactionMode : uint8_t { kReadOnly, kReadWrite, kVersionChange };
enum class Durability : uint8_t { kDefault, kStrict, kRelaxed };

struct TransactionOptions {
  Durability durability = Durability::kDefault;
};

struct StoreOptions {
  bool auto_increment = false;
  Nullable<GivenKeyPath> key_path = {};
};

// An IDBDatabase. It has a copy of the schema, which only its own upgrade can change, and which its stores and indexes
// look themselves up in. https://w3c.github.io/IndexedDB/#database-interface
class Connection final : public dom::EventTarget {
 public:
  Connection(Factory& factory, uint64_t id, const proto::DatabaseSchema& schema);
  std::string_view InterfaceName() const override { return "IDBDatabase"; }
  void Trace(Visitor* visitor) const override;

  DomString Name() const { return DecodeName(schema_.name()); }
  double Version() const { return static_cast<double>(schema_.version()); }
  NameList* StoreNames() const;
  DomResult<Transaction*> NewTransaction(const std::variant<std::vector<DomString>, DomString>& names,
                                         std::optional<TransactionMode> mode, const TransactionOptions& options);
  void Close();
  DomResult<ObjectStore*> CreateStore(const DomString& name, const StoreOptions& options);
  DomResult<void> DeleteStore(const DomString& name);

  // For the rest of this folder. The finders give null for what does not exist.
  Factory& GetFactory() const { return *factory_; }
  uint64_t Id() const { return id_; }
  bool IsClosing() const { return is_closing_; }
  proto::DatabaseSchema& Schema() { return schema_; }
  uint64_t NewSchemaId() { return ++last_schema_id_; }
  proto::DatabaseSchema::Store* FindStore(uint64_t id);
  proto::DatabaseSchema::Store* FindStore(const DomString& name);
  proto::DatabaseSchema::Index* FindIndex(uint64_t id);
  proto::DatabaseSchema::Index* FindIndex(uint64_t store_id, const DomString& name);

  Transaction& BeginUpgrade(OpenRequest& request, uint64_t version);
  // https://w3c.github.io/IndexedDB/#abort-an-upgrade-transaction
  void RevertUpgrade() { schema_ = schema_before_upgrade_; }
  void EndUpgrade() { upgrade_ = nullptr; }
  void OnVersionChange(const proto::DatabaseEvent::VersionChange& change);

 private:
  DomResult<void> CheckUpgrading() const;

  Member<Factory> factory_;
  const uint64_t id_;
  proto::DatabaseSchema schema_;
  proto::DatabaseSchema schema_before_upgrade_;
  uint64_t last_schema_id_ = 0;
  Member<Transaction> upgrade_;
  bool is_closing_ = false;
};

// Removes from a list of the schema's.
template <typename List, typename Predicate>
void EraseFromSchema(List& list, Predicate matches) {
  list.erase(std::remove_if(list.begin(), list.end(), matches), list.end());
}

}  // namespace bulkhead::web::idb
