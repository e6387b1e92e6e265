#pragma once

#include "renderer_process/web/indexed_db/object_store.h"

namespace bulkhead::web::idb {

// One transaction's handle on an index. https://w3c.github.io/IndexedDB/#index-interface
class Index final : public RecordSource {
 public:
  Index(ObjectStore& store, const proto::DatabaseSchema::Index& info)
      : RecordSource(*store.GetTransaction(), info.id()), store_(&store), info_(info) {}
  std::string_view InterfaceName() const override { return "IDBIndex"; }
  void Trace(Visitor* visitor) const override;

  DomString Name() const;
  DomResult<void> SetName(const DomString& name);
  ObjectStore* GetStore() const { return store_.Get(); }
  ScriptValue* KeyPath();
  bool IsMultiEntry() const { return info_.is_multi_entry(); }
  bool IsUnique() const { return info_.is_unique(); }

  ObjectStore& Store() override { return *store_; }
  bool IsDeleted() const override;

 private:
  Member<ObjectStore> store_;
  proto::DatabaseSchema::Index info_;  // As it last knew it. The connection has the name that holds now.
  Member<ScriptValue> key_path_;
};

}  // namespace bulkhead::web::idb
