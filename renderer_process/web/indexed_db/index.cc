#include "renderer_process/web/indexed_db/index.h"

#include <utility>

#include "renderer_process/web/indexed_db/transaction.h"

namespace bulkhead::web::idb {

void Index::Trace(Visitor* visitor) const {
  RecordSource::Trace(visitor);
  visitor->Trace(store_);
  visitor->Trace(key_path_);
}

bool Index::IsDeleted() const { return !GetTransaction()->Database()->FindIndex(IndexId()); }

DomString Index::Name() const {
  const proto::DatabaseSchema::Index* live = GetTransaction()->Database()->FindIndex(IndexId());
  return DecodeName(live ? live->name() : info_.name());
}

DomResult<void> Index::SetName(const DomString& name) {
  Transaction& transaction = *GetTransaction();
  if (!transaction.IsUpgrade())
    return Fail(DomError::kInvalidState, "The database is not running a version change transaction.");
  DomResult<void> ready = transaction.CheckActive().and_then([this] { return CheckNotDeleted(); });
  if (!ready || name == Name()) return ready;
  if (transaction.Database()->FindIndex(store_->Id(), name))
    return Fail(DomError::kConstraint, "An index with the specified name already exists.");
  info_.set_name(EncodeName(name));
  proto::DatabaseOperation operation;
  *operation.mutable_define_index() = *transaction.Database()->FindIndex(IndexId()) = info_;
  transaction.Send(std::move(operation));
  return {};
}

ScriptValue* Index::KeyPath() {
  if (!key_path_) key_path_ = &KeyPathAsValue(GetTransaction()->Realm(), info_.key_path());
  return key_path_.Get();
}

}  // namespace bulkhead::web::idb
