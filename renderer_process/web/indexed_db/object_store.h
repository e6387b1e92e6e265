#pragma once

#include <map>
#include <string>

#include "renderer_process/web/indexed_db/key_path.h"
#include "renderer_process/web/indexed_db/names.h"
#include "renderer_process/web/indexed_db/record_source.h"

namespace bulkhead::web::idb {

class Index;

struct IndexOptions {
  bool multi_entry = false;
  bool unique = false;
};

// Where a value that is read gets its key, or nothing if it has its own.
inline std::string_view InjectedPathOf(const proto::DatabaseSchema::Store& store) {
  return store.generates_keys() ? store.key_path() : std::string_view();
}

// One transaction's handle on a store. https://w3c.github.io/IndexedDB/#object-store-interface
class ObjectStore final : public RecordSource {
 public:
  ObjectStore(Transaction& transaction, proto::DatabaseSchema::Store info)
      : RecordSource(transaction, 0), info_(std::move(info)) {}
  std::string_view InterfaceName() const override { return "IDBObjectStore"; }
  void Trace(Visitor* visitor) const override;

  DomString Name() const;
  DomResult<void> SetName(const DomString& name);
  ScriptValue* KeyPath();
  NameList* IndexNames() const;
  bool AutoIncrement() const { return info_.generates_keys(); }

  DomResult<Request*> Put(ScriptValue& value, Given key) { return AddOrPut(value, key, /*may_overwrite=*/true); }
  DomResult<Request*> Add(ScriptValue& value, Given key) { return AddOrPut(value, key, /*may_overwrite=*/false); }
  DomResult<Request*> Delete(ScriptValue& query);
  DomResult<Request*> Clear();

  DomResult<Index*> IndexNamed(const DomString& name);
  DomResult<Index*> CreateIndex(const DomString& name, const GivenKeyPath& key_path, const IndexOptions& options);
  DomResult<void> DeleteIndex(const DomString& name);

  // For the rest of this folder.
  uint64_t Id() const { return info_.id(); }
  ObjectStore& Store() override { return *this; }
  bool IsDeleted() const override;
  // Null if it cannot be read.
  ScriptValue* ValueOf(const proto::DatabaseResult::Record& record) const;
  // `key` is empty if none was given. If the store has a key path too, they must agree.
  DomResult<Request*> Write(ScriptValue& value, Key key, bool may_overwrite, ScriptObject* source);
  Request* Erase(Bounds bounds, ScriptObject* source);

 private:
  DomResult<void> CheckWritable() const;
  DomResult<void> CheckUpgrading() const;
  DomResult<Request*> AddOrPut(ScriptValue& value, Given key, bool may_overwrite);
  // Finds the record's own key, if it has a key path, and those for the indexes.
  DomResult<void> ExtractKeys(proto::DatabaseOperation::Put& put) const;
  Index& HandleOf(const proto::DatabaseSchema::Index& index);

  proto::DatabaseSchema::Store info_;  // As it last knew it. The connection has the name that holds now.
  Member<ScriptValue> key_path_;
  std::map<uint64_t, Member<Index>> indexes_;
};

}  // namespace bulkhead::web::idb
