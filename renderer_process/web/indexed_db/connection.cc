#include "renderer_process/web/indexed_db/connection.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/indexed_db/factory.h"
#include "renderer_process/web/indexed_db/object_store.h"
#include "renderer_process/web/indexed_db/transaction.h"
#include "renderer_process/web/indexed_db/version_change_event.h"

namespace bulkhead::web::idb {
namespace {

template <typename List, typename Predicate>
auto* FindInSchema(List& list, const Predicate& matches) {
  const auto found = std::find_if(list.begin(), list.end(), matches);
  return found == list.end() ? nullptr : &*found;
}

}  // namespace

Connection::Connection(Factory& factory, uint64_t id, const proto::DatabaseSchema& schema)
    : factory_(&factory), id_(id), schema_(schema) {
  for (const auto& store : schema.stores()) last_schema_id_ = std::max(last_schema_id_, store.id());
  for (const auto& index : schema.indexes()) last_schema_id_ = std::max(last_schema_id_, index.id());
}

void Connection::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(factory_);
  visitor->Trace(upgrade_);
}

proto::DatabaseSchema::Store* Connection::FindStore(uint64_t id) {
  return FindInSchema(*schema_.mutable_stores(), [id](const auto& store) { return store.id() == id; });
}

proto::DatabaseSchema::Store* Connection::FindStore(const DomString& name) {
  return FindInSchema(*schema_.mutable_stores(),
                      [wanted = EncodeName(name)](const auto& store) { return store.name() == wanted; });
}

proto::DatabaseSchema::Index* Connection::FindIndex(uint64_t id) {
  return FindInSchema(*schema_.mutable_indexes(), [id](const auto& index) { return index.id() == id; });
}

proto::DatabaseSchema::Index* Connection::FindIndex(uint64_t store_id, const DomString& name) {
  return FindInSchema(*schema_.mutable_indexes(), [store_id, wanted = EncodeName(name)](const auto& index) {
    return index.store_id() == store_id && index.name() == wanted;
  });
}

NameList* Connection::StoreNames() const {
  std::vector<std::string> names;
  for (const auto& store : schema_.stores()) names.push_back(store.name());
  return Make<NameList>(std::move(names));
}

// https://w3c.github.io/IndexedDB/#dom-idbdatabase-transaction
DomResult<Transaction*> Connection::NewTransaction(const std::variant<std::vector<DomString>, DomString>& names,
                                                   std::optional<TransactionMode> mode,
                                                   const TransactionOptions& options) {
  if (upgrade_) return Fail(DomError::kInvalidState, "A version change transaction is running.");
  if (is_closing_) return Fail(DomError::kInvalidState, "The database connection is closing.");
  std::vector<uint64_t> scope;
  for (const DomString& name : names.index() == 0 ? std::get<0>(names) : std::vector{std::get<1>(names)}) {
    const proto::DatabaseSchema::Store* store = FindStore(name);
    if (!store) return Fail(DomError::kNotFound, "One of the specified object stores was not found.");
    if (!std::ranges::contains(scope, store->id())) scope.push_back(store->id());
  }
  if (scope.empty()) return Fail(DomError::kInvalidAccess, "The list of object stores is empty.");
  if (mode == TransactionMode::kVersionChange)
    return Fail(DomError::kTypeError, "The mode must be 'readonly' or 'readwrite'.");
  return &Transaction::Begin(*this, std::move(scope), mode.value_or(TransactionMode::kReadOnly), options.durability);
}

void Connection::Close() {
  if (std::exchange(is_closing_, true)) return;
  proto::DatabaseCommand command;
  command.set_close(true);
  factory_->Send(id_, 0, std::move(command));
  factory_->RemoveConnection(id_);
}

DomResult<void> Connection::CheckUpgrading() const {
  if (!upgrade_) return Fail(DomError::kInvalidState, "The database is not running a version change transaction.");
  return upgrade_->CheckActive();
}

// https://w3c.github.io/IndexedDB/#dom-idbdatabase-createobjectstore
DomResult<ObjectStore*> Connection::CreateStore(const DomString& name, const StoreOptions& options) {
  if (DomResult<void> ready = CheckUpgrading(); !ready) return std::unexpected(ready.error());
  const DomResult<std::string> key_path = options.key_path ? ParseKeyPath(*options.key_path) : "";
  if (!key_path) return std::unexpected(key_path.error());
  if (FindStore(name)) return Fail(DomError::kConstraint, "An object store with the specified name already exists.");
  if (options.auto_increment && options.key_path && (key_path->empty() || IsList(*key_path)))
    return Fail(DomError::kInvalidAccess, "With autoIncrement, the key path may be neither empty nor a list.");
  proto::DatabaseSchema::Store& store = *schema_.add_stores();
  store.set_id(NewSchemaId());
  store.set_name(EncodeName(name));
  if (options.key_path) store.set_key_path(*key_path);
  store.set_generates_keys(options.auto_increment);
  ObjectStore& handle = upgrade_->HandleOf(store);
  proto::DatabaseOperation operation;
  *operation.mutable_define_store() = store;
  upgrade_->Send(std::move(operation));
  return &handle;
}

DomResult<void> Connection::DeleteStore(const DomString& name) {
  if (DomResult<void> ready = CheckUpgrading(); !ready) return ready;
  if (!FindStore(name)) return Fail(DomError::kNotFound, "The specified object store was not found.");
  const uint64_t id = FindStore(name)->id();
  EraseFromSchema(*schema_.mutable_stores(), [id](const auto& store) { return store.id() == id; });
  EraseFromSchema(*schema_.mutable_indexes(), [id](const auto& index) { return index.store_id() == id; });
  proto::DatabaseOperation operation;
  operation.set_drop_store(id);
  upgrade_->Send(std::move(operation));
  return {};
}

Transaction& Connection::BeginUpgrade(OpenRequest& request, uint64_t version) {
  schema_before_upgrade_ = schema_;
  schema_.set_version(version);
  upgrade_ = &Transaction::AdoptUpgrade(*this, request);
  return *upgrade_;
}

void Connection::OnVersionChange(const proto::DatabaseEvent::VersionChange& change) {
  FireEvent(VersionChangeEvent::Of("versionchange"_name, change.old_version(), change.new_version()));
  proto::DatabaseCommand command;
  command.set_saw_version_change(true);
  factory_->Send(id_, 0, std::move(command));
}

}  // namespace bulkhead::web::idb
