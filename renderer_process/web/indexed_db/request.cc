#include "renderer_process/web/indexed_db/request.h"

#include <array>
#include <vector>

#include "renderer_process/web/indexed_db/cursor.h"
#include "renderer_process/web/indexed_db/object_store.h"
#include "renderer_process/web/indexed_db/transaction.h"

namespace bulkhead::web::idb {

DomException& ExceptionFor(const proto::DatabaseError& error) {
  constexpr std::array kKinds = {DomError::kUnknown, DomError::kAbort, DomError::kConstraint, DomError::kQuotaExceeded,
                                 DomError::kVersion};
  return *Make<DomException>(DomError(kKinds.at(error.kind()), error.message()));
}

Request::Request(ScriptRealm& realm, Transaction* transaction, RecordSource* records, ScriptObject* source, Yield yield)
    : realm_(&realm), transaction_(transaction), records_(records), source_(source), yield_(yield) {}

void Request::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(transaction_);
  visitor->Trace(records_);
  visitor->Trace(source_);
  visitor->Trace(cursor_);
  visitor->Trace(result_);
  visitor->Trace(error_);
}

DomResult<ScriptValue*> Request::Result() const {
  if (!is_done_) return Fail(DomError::kInvalidState, "The request has not finished.");
  return result_ ? result_.Get() : &realm_->Undefined();
}

DomResult<DomException*> Request::Error() const {
  if (!is_done_) return Fail(DomError::kInvalidState, "The request has not finished.");
  return error_.Get();
}

void Request::SetCursor(Cursor& cursor) { cursor_ = &cursor; }

void Request::Settle(proto::DatabaseResult& answer) {
  if (answer.has_error()) return FailWith(ExceptionFor(answer.error()));
  if (ScriptValue* result = YieldOf(answer)) return Succeed(result);
  FailWith(*Make<DomException>(DomError(DomError::kUnknown, "A stored value cannot be read.")));
}

void Request::Succeed(ScriptValue* result) {
  is_done_ = true;
  result_ = result;
  error_ = nullptr;
}

void Request::FailWith(DomException& error) {
  Succeed(nullptr);
  error_ = &error;
}

dom::Event& Request::NewOutcomeEvent() const {
  return error_ ? *Make<dom::Event>("error"_name, dom::EventInit{.bubbles = true, .cancelable = true})
                : *Make<dom::Event>("success"_name);
}

dom::EventTarget* Request::ParentForEvent(const dom::Event&) const { return records_ ? transaction_.Get() : nullptr; }

ScriptValue* Request::YieldOf(proto::DatabaseResult& answer) {
  switch (yield_) {
    case Yield::kNothing:
    case Yield::kKey: return &Values().FromKey(*realm_, answer.key());
    case Yield::kCount: return &Values().FromKey(*realm_, NumberKey(static_cast<double>(answer.count())));
    case Yield::kFirstValue:
    case Yield::kFirstKey: return answer.records().empty() ? &realm_->Undefined() : YieldOf(answer.records(0));
    case Yield::kCursor: return cursor_->Arrive(answer);
    default: break;
  }
  RootedVector<ScriptValue> items;
  for (const proto::DatabaseResult::Record& record : answer.records()) {
    items.push_back(YieldOf(record));
    if (!items.back()) return nullptr;
  }
  return &realm_->NewArray(std::vector<ScriptValue*>(items.begin(), items.end()));
}

ScriptValue* Request::YieldOf(const proto::DatabaseResult::Record& record) {
  if (yield_ == Yield::kFirstKey || yield_ == Yield::kKeys) return &Values().FromKey(*realm_, record.primary_key());
  ScriptValue* value = records_->Store().ValueOf(record);
  if (!value || yield_ != Yield::kRecords) return value;
  ScriptValue& key = Values().FromKey(*realm_, record.key().empty() ? record.primary_key() : record.key());
  return &realm_->NewValue(*Make<Record>(key, Values().FromKey(*realm_, record.primary_key()), *value));
}

void Record::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(key_);
  visitor->Trace(primary_key_);
  visitor->Trace(value_);
}

}  // namespace bulkhead::web::idb
