#include "renderer_process/web/indexed_db/cursor.h"

#include <algorithm>
#include <array>
#include <utility>

#include "renderer_process/web/indexed_db/object_store.h"
#include "renderer_process/web/indexed_db/transaction.h"

namespace bulkhead::web::idb {

Cursor::Cursor(RecordSource& source, Request& request, Query query, bool has_values)
    : source_(&source),
      request_(&request),
      query_(std::move(query)),
      has_values_(has_values),
      write_count_(source.GetTransaction()->WriteCount()) {}

void Cursor::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(source_);
  visitor->Trace(request_);
  visitor->Trace(key_);
  visitor->Trace(primary_key_);
  visitor->Trace(value_);
}

std::string_view Cursor::DirectionName() const {
  return std::array{"next", "nextunique", "prev", "prevunique"}.at(std::to_underlying(query_.direction));
}

ScriptValue* Cursor::GetKey() {
  if (!key_) key_ = &Values().FromKey(source_->GetTransaction()->Realm(), CurrentKey());
  return key_.Get();
}

ScriptValue* Cursor::PrimaryKey() {
  if (!primary_key_) primary_key_ = &Values().FromKey(source_->GetTransaction()->Realm(), record_.primary_key());
  return primary_key_.Get();
}

ScriptValue* Cursor::GetValue() const {
  return value_ ? value_.Get() : &source_->GetTransaction()->Realm().Undefined();
}

DomResult<void> Cursor::CheckSource(DomResult<void> of_transaction) const {
  if (of_transaction && source_->IsDeleted())
    return Fail(DomError::kInvalidState, "The cursor's source has been deleted.");
  return of_transaction;
}

DomResult<void> Cursor::CheckHasRecord() const {
  if (!has_record_) return Fail(DomError::kInvalidState, "The cursor is being iterated or has iterated past its end.");
  return {};
}

DomResult<void> Cursor::CheckMayWrite() const {
  DomResult<void> ready =
      CheckSource(source_->GetTransaction()->CheckWritable()).and_then([this] { return CheckHasRecord(); });
  if (ready && !has_values_) return Fail(DomError::kInvalidState, "The cursor is a key cursor.");
  return ready;
}

DomResult<void> Cursor::Advance(double count) {
  const DomResult<uint32_t> steps = EnforceCount(count);
  if (steps.value_or(0) == 0) return Fail(DomError::kTypeError, "The count must be from 1 to 2^32 - 1.");
  return CheckSource(source_->GetTransaction()->CheckActive())
      .and_then([this] { return CheckHasRecord(); })
      .transform([&] { Step(*steps); });
}

// https://w3c.github.io/IndexedDB/#dom-idbcursor-continue
DomResult<void> Cursor::Continue(RecordSource::Given key) {
  if (!key) return Advance(1);
  DomResult<void> ready =
      CheckSource(source_->GetTransaction()->CheckActive()).and_then([this] { return CheckHasRecord(); });
  const std::optional<Key> target = ready ? Values().ToKey(**key) : std::nullopt;
  if (!target) return ready;
  if (IsBackward() ? *target >= CurrentKey() : *target <= CurrentKey())
    return Fail(DomError::kData, "The key is not beyond the cursor's position.");
  Seek(*target);
  return {};
}

// https://w3c.github.io/IndexedDB/#dom-idbcursor-continueprimarykey
DomResult<void> Cursor::ContinuePrimaryKey(ScriptValue& key, ScriptValue& primary_key) {
  if (DomResult<void> ready = CheckSource(source_->GetTransaction()->CheckActive()); !ready) return ready;
  if (!source_->IndexId() || IsUnique())
    return Fail(DomError::kInvalidAccess, "The cursor must be over an index, in the direction 'next' or 'prev'.");
  if (DomResult<void> ready = CheckHasRecord(); !ready) return ready;
  const std::optional<Key> first = Values().ToKey(key);
  const std::optional<Key> second = first ? Values().ToKey(primary_key) : std::nullopt;
  if (!second) return {};
  const std::string place = *first + *second;
  if (IsBackward() ? place >= Place() : place <= Place())
    return Fail(DomError::kData, "The keys are not beyond the cursor's position.");
  Seek(place);
  return {};
}

DomResult<Request*> Cursor::Update(ScriptValue& value) {
  return CheckMayWrite().and_then(
      [&] { return source_->Store().Write(value, record_.primary_key(), /*may_overwrite=*/true, this); });
}

DomResult<Request*> Cursor::Delete() {
  return CheckMayWrite().transform(
      [this] { return source_->Store().Erase(Bounds::Only(record_.primary_key()), this); });
}

void Cursor::Step(uint32_t count) {
  constexpr uint32_t kMaxReach = 1024;
  Transaction& transaction = *source_->GetTransaction();
  const bool is_undisturbed = transaction.WriteCount() == write_count_ && !transaction.HasRequests();
  if (!is_undisturbed || ahead_.size() < count) {
    const std::string passed = IsUnique() ? CurrentKey() : Place();
    return Read(IsBackward() ? passed : passed + kAfterKeys, count - 1,
                is_undisturbed ? std::min(reach_ * 4, kMaxReach) : 1);
  }
  proto::DatabaseResult next;
  *next.add_records() = std::move(ahead_[count - 1]);
  ahead_.erase(ahead_.begin(), ahead_.begin() + count);
  has_record_ = false;
  request_->MarkPending();
  transaction.AnswerSoon(*request_, std::move(next));
}

void Cursor::Seek(const std::string& place) { Read(IsBackward() ? place + kAfterKeys : place, 0, 1); }

void Cursor::Read(const std::string& edge, uint32_t skip, uint32_t count) {
  Query rest = query_;
  (IsBackward() ? rest.bounds.upper : rest.bounds.lower) = edge;
  rest.count = reach_ = count;
  proto::DatabaseOperation operation = source_->ReadOperation(std::move(rest), has_values_);
  operation.mutable_read()->set_skip(skip);
  operation.mutable_read()->set_is_prefetch(true);
  ahead_.clear();
  write_count_ = source_->GetTransaction()->WriteCount();
  has_record_ = false;
  request_->MarkPending();
  source_->GetTransaction()->Execute(*request_, std::move(operation));
}

ScriptValue* Cursor::Arrive(proto::DatabaseResult& answer) {
  ScriptRealm& realm = source_->GetTransaction()->Realm();
  for (int index = 1; index < answer.records_size(); ++index)
    ahead_.push_back(std::move(*answer.mutable_records(index)));
  has_record_ = !answer.records().empty();
  record_ = has_record_ ? std::move(*answer.mutable_records(0)) : proto::DatabaseResult::Record();
  key_ = primary_key_ = value_ = nullptr;
  if (!has_record_) return &realm.Null();
  if (has_values_) value_ = source_->Store().ValueOf(record_);
  return has_values_ && !value_ ? nullptr : &realm.NewValue(*this);
}

}  // namespace bulkhead::web::idb
