#include "renderer_process/web/indexed_db/object_store.h"

#include <utility>

#include "renderer_process/web/indexed_db/index.h"
#include "renderer_process/web/indexed_db/stored_value.h"
#include "renderer_process/web/indexed_db/transaction.h"

namespace bulkhead::web::idb {

void ObjectStore::Trace(Visitor* visitor) const {
  RecordSource::Trace(visitor);
  visitor->Trace(key_path_);
  for (const auto& [id, index] : indexes_) visitor->Trace(index);
}

bool ObjectStore::IsDeleted() const { return !GetTransaction()->Database()->FindStore(Id()); }

DomResult<void> ObjectStore::CheckWritable() const {
  return CheckNotDeleted().and_then([this] { return GetTransaction()->CheckWritable(); });
}

DomResult<void> ObjectStore::CheckUpgrading() const {
  if (!GetTransaction()->IsUpgrade())
    return Fail(DomError::kInvalidState, "The database is not running a version change transaction.");
  return CheckReadable();
}

DomString ObjectStore::Name() const {
  const proto::DatabaseSchema::Store* live = GetTransaction()->Database()->FindStore(Id());
  return DecodeName(live ? live->name() : info_.name());
}

DomResult<void> ObjectStore::SetName(const DomString& name) {
  if (DomResult<void> ready = CheckUpgrading(); !ready || name == Name()) return ready;
  Connection& connection = *GetTransaction()->Database();
  if (connection.FindStore(name))
    return Fail(DomError::kConstraint, "An object store with the specified name already exists.");
  info_.set_name(EncodeName(name));
  proto::DatabaseOperation operation;
  *operation.mutable_define_store() = *connection.FindStore(Id()) = info_;
  GetTransaction()->Send(std::move(operation));
  return {};
}

ScriptValue* ObjectStore::KeyPath() {
  if (!key_path_ && info_.has_key_path()) key_path_ = &KeyPathAsValue(GetTransaction()->Realm(), info_.key_path());
  return key_path_.Get();
}

NameList* ObjectStore::IndexNames() const {
  std::vector<std::string> names;
  for (const auto& index : GetTransaction()->Database()->Schema().indexes()) {
    if (index.store_id() == Id()) names.push_back(index.name());
  }
  return Make<NameList>(std::move(names));
}

ScriptValue* ObjectStore::ValueOf(const proto::DatabaseResult::Record& record) const {
  return ReadStoredValue(GetTransaction()->Realm(), record.value(), InjectedPathOf(info_), record.primary_key());
}

// https://w3c.github.io/IndexedDB/#add-or-put
DomResult<Request*> ObjectStore::AddOrPut(ScriptValue& value, Given key, bool may_overwrite) {
  if (DomResult<void> ready = CheckWritable(); !ready) return std::unexpected(ready.error());
  if (key && info_.has_key_path())
    return Fail(DomError::kData, "The object store uses in-line keys, and a key was given.");
  if (!key && !info_.has_key_path() && !info_.generates_keys())
    return Fail(DomError::kData, "The object store has neither a key path nor a key generator, and no key was given.");
  std::optional<Key> given = key ? Values().ToKey(**key) : Key();
  if (!given) return nullptr;
  return Write(value, *std::move(given), may_overwrite, this);
}

DomResult<Request*> ObjectStore::Write(ScriptValue& value, Key key, bool may_overwrite, ScriptObject* source) {
  // A getter, in the key or in the value, may end the transaction.
  if (DomResult<void> ready = GetTransaction()->CheckActive(); !ready) return std::unexpected(ready.error());
  std::optional<std::string> bytes = GetTransaction()->Serialize(value);
  if (!bytes) return nullptr;
  proto::DatabaseOperation operation;
  proto::DatabaseOperation::Put& put = *operation.mutable_put();
  put.set_store_id(Id());
  put.set_key(std::move(key));
  put.set_value(*std::move(bytes));
  put.set_may_overwrite(may_overwrite);
  return GetTransaction()->CheckActive().and_then([&] { return ExtractKeys(put); }).transform([&] {
    return Ask(std::move(operation), Request::Yield::kKey, source);
  });
}

DomResult<void> ObjectStore::ExtractKeys(proto::DatabaseOperation::Put& put) const {
  const auto& indexes = GetTransaction()->Database()->Schema().indexes();
  if (!info_.has_key_path() && !std::ranges::contains(indexes, Id(), &proto::DatabaseSchema::Index::store_id))
    return {};
  // Keys come from a clone, which has no getters that could give another answer the next time.
  ScriptRealm& realm = GetTransaction()->Realm();
  ScriptValue* clone = ReadStoredValue(realm, put.value());
  if (!clone) return Fail(DomError::kDataClone, "The value could not be cloned.");

  if (info_.has_key_path()) {
    const std::expected<Key, KeyProblem> own = ExtractKey(realm, *clone, info_.key_path());
    if (!put.key().empty() && own != put.key())
      return Fail(DomError::kData, "The value's key is not that of the cursor's record.");
    if (!own && (own.error() == KeyProblem::kInvalid || !info_.generates_keys()))
      return Fail(DomError::kData, "Evaluating the object store's key path did not yield a valid key.");
    if (!own && !Values().Inject(realm, *clone, info_.key_path(), {}))
      return Fail(DomError::kData, "A generated key could not be inserted into the value.");
    put.set_key(own.value_or(""));
  }
  for (const proto::DatabaseSchema::Index& index : indexes) {
    if (index.store_id() != Id()) continue;
    PendingKey pending = {info_.key_path()};
    const bool is_pending = info_.has_key_path() && put.key().empty();
    for (Key& key :
         ExtractIndexKeys(realm, *clone, index.key_path(), index.is_multi_entry(), is_pending ? &pending : nullptr)) {
      proto::DatabaseOperation::Put::IndexKey& entry = *put.add_index_keys();
      entry.set_index_id(index.id());
      entry.set_key(std::move(key));
      entry.mutable_generated_at()->Assign(pending.offsets.begin(), pending.offsets.end());
    }
  }
  return {};
}

DomResult<Request*> ObjectStore::Delete(ScriptValue& query) {
  return CheckWritable().transform([&]() -> Request* {
    std::optional<Bounds> bounds = Values().ToBounds(&query, /*may_be_null=*/false);
    return bounds ? Erase(*std::move(bounds), this) : nullptr;
  });
}

DomResult<Request*> ObjectStore::Clear() {
  return CheckWritable().transform([this] { return Erase({}, this); });
}

Request* ObjectStore::Erase(Bounds bounds, ScriptObject* source) {
  proto::DatabaseOperation operation;
  *operation.mutable_erase() = RangeOf(std::move(bounds));
  return Ask(std::move(operation), Request::Yield::kNothing, source);
}

Index& ObjectStore::HandleOf(const proto::DatabaseSchema::Index& index) {
  Member<Index>& handle = indexes_[index.id()];
  if (!handle) handle = Make<Index>(*this, index);
  return *handle;
}

DomResult<Index*> ObjectStore::IndexNamed(const DomString& name) {
  if (DomResult<void> ready = CheckNotDeleted(); !ready) return std::unexpected(ready.error());
  if (GetTransaction()->IsFinished()) return Fail(DomError::kInvalidState, "The transaction has finished.");
  const proto::DatabaseSchema::Index* index = GetTransaction()->Database()->FindIndex(Id(), name);
  if (!index) return Fail(DomError::kNotFound, "The specified index was not found.");
  return &HandleOf(*index);
}

// https://w3c.github.io/IndexedDB/#dom-idbobjectstore-createindex
DomResult<Index*> ObjectStore::CreateIndex(const DomString& name, const GivenKeyPath& key_path,
                                           const IndexOptions& options) {
  if (DomResult<void> ready = CheckUpgrading(); !ready) return std::unexpected(ready.error());
  Connection& connection = *GetTransaction()->Database();
  if (connection.FindIndex(Id(), name))
    return Fail(DomError::kConstraint, "An index with the specified name already exists.");
  const DomResult<std::string> path = ParseKeyPath(key_path);
  if (!path) return std::unexpected(path.error());
  if (options.multi_entry && IsList(*path))
    return Fail(DomError::kInvalidAccess, "With multiEntry, the key path may not be a list.");
  proto::DatabaseSchema::Index& index = *connection.Schema().add_indexes();
  index.set_id(connection.NewSchemaId());
  index.set_store_id(Id());
  index.set_name(EncodeName(name));
  index.set_key_path(*path);
  index.set_is_unique(options.unique);
  index.set_is_multi_entry(options.multi_entry);
  Index& handle = HandleOf(index);
  proto::DatabaseOperation operation;
  *operation.mutable_define_index() = index;
  GetTransaction()->Send(std::move(operation));
  return &handle;
}

DomResult<void> ObjectStore::DeleteIndex(const DomString& name) {
  if (DomResult<void> ready = CheckUpgrading(); !ready) return ready;
  Connection& connection = *GetTransaction()->Database();
  if (!connection.FindIndex(Id(), name)) return Fail(DomError::kNotFound, "The specified index was not found.");
  const uint64_t id = connection.FindIndex(Id(), name)->id();
  EraseFromSchema(*connection.Schema().mutable_indexes(), [id](const auto& index) { return index.id() == id; });
  proto::DatabaseOperation operation;
  operation.set_drop_index(id);
  GetTransaction()->Send(std::move(operation));
  return {};
}

}  // namespace bulkhead::web::idb
