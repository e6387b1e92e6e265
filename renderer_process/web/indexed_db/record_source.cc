#include "renderer_process/web/indexed_db/record_source.h"

#include <utility>

#include "renderer_process/web/indexed_db/cursor.h"
#include "renderer_process/web/indexed_db/object_store.h"
#include "renderer_process/web/indexed_db/transaction.h"

namespace bulkhead::web::idb {

DomResult<uint32_t> EnforceCount(double count) {
  if (count > -1 && count < 0x1p32) return static_cast<uint32_t>(count);
  return Fail(DomError::kTypeError, "The count is outside the range of 'unsigned long'.");
}

RecordSource::RecordSource(Transaction& transaction, uint64_t index_id)
    : transaction_(&transaction), index_id_(index_id) {}

void RecordSource::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(transaction_);
}

DomResult<void> RecordSource::CheckNotDeleted() const {
  if (IsDeleted()) return Fail(DomError::kInvalidState, "The object store or the index has been deleted.");
  return {};
}

DomResult<void> RecordSource::CheckReadable() const {
  return CheckNotDeleted().and_then([this] { return transaction_->CheckActive(); });
}

proto::DatabaseOperation::Range RecordSource::RangeOf(Bounds bounds) {
  proto::DatabaseOperation::Range range;
  range.set_store_id(Store().Id());
  range.set_index_id(index_id_);
  range.set_lower(std::move(bounds.lower));
  range.set_upper(std::move(bounds.upper));
  return range;
}

proto::DatabaseOperation RecordSource::ReadOperation(Query query, bool wants_values) {
  proto::DatabaseOperation operation;
  proto::DatabaseOperation::Read& read = *operation.mutable_read();
  *read.mutable_range() = RangeOf(std::move(query.bounds));
  read.set_is_backward(query.direction >= Direction::kPrev);
  read.set_is_unique(query.direction == Direction::kNextUnique || query.direction == Direction::kPrevUnique);
  read.set_limit(query.count ? query.count : UINT32_MAX);
  read.set_wants_values(wants_values);
  return operation;
}

Request* RecordSource::Ask(proto::DatabaseOperation operation, Request::Yield yield, ScriptObject* source) {
  auto* request = Make<Request>(transaction_->Realm(), transaction_.Get(), this, source ? source : this, yield);
  transaction_->Execute(*request, std::move(operation));
  return request;
}

DomResult<Request*> RecordSource::ReadFirst(ScriptValue& query, Request::Yield yield) {
  return CheckReadable().transform([&]() -> Request* {
    std::optional<Bounds> bounds = Values().ToBounds(&query, /*may_be_null=*/false);
    if (!bounds) return nullptr;
    return Ask(ReadOperation({.bounds = *std::move(bounds), .count = 1}, yield == Request::Yield::kFirstValue), yield);
  });
}

// https://w3c.github.io/IndexedDB/#create-a-request-to-retrieve-multiple-items
DomResult<Request*> RecordSource::ReadAll(Given query, std::optional<double> count, Request::Yield yield) {
  const DomResult<uint32_t> limit = EnforceCount(count.value_or(0));
  if (!limit) return std::unexpected(limit.error());
  return CheckReadable().transform([&]() -> Request* {
    std::optional<Query> wanted = Values().ToQuery(query.value_or(nullptr), *limit, yield == Request::Yield::kRecords);
    return wanted ? Ask(ReadOperation(*std::move(wanted), yield != Request::Yield::kKeys), yield) : nullptr;
  });
}

DomResult<Request*> RecordSource::Count(Given query) {
  return CheckReadable().transform([&]() -> Request* {
    std::optional<Bounds> bounds = Values().ToBounds(query.value_or(nullptr), /*may_be_null=*/true);
    if (!bounds) return nullptr;
    proto::DatabaseOperation operation;
    *operation.mutable_count() = RangeOf(*std::move(bounds));
    return Ask(std::move(operation), Request::Yield::kCount);
  });
}

DomResult<Request*> RecordSource::StartCursor(Given query, std::optional<Direction> direction, bool wants_values) {
  return CheckReadable().transform([&]() -> Request* {
    const std::optional<Bounds> bounds = Values().ToBounds(query.value_or(nullptr), /*may_be_null=*/true);
    if (!bounds) return nullptr;
    const Query first = {*bounds, direction.value_or(Direction::kNext), 1};
    Request* request = Ask(ReadOperation(first, wants_values), Request::Yield::kCursor);
    request->SetCursor(*Make<Cursor>(*this, *request, first, wants_values));
    return request;
  });
}

}  // namespace bulkhead::web::idb
