#pragma once

#include <optional>

#include "renderer_process/web/indexed_db/request.h"
#include "renderer_process/web/indexed_db/value_access.h"

namespace bulkhead::web::idb {

class ObjectStore;

// The ways to read that an object store shares with an index.
class RecordSource : public ScriptObject {
 public:
  using Given = std::optional<ScriptValue*>;

  void Trace(Visitor* visitor) const override;

  DomResult<Request*> Get(ScriptValue& query) { return ReadFirst(query, Request::Yield::kFirstValue); }
  DomResult<Request*> GetKey(ScriptValue& query) { return ReadFirst(query, Request::Yield::kFirstKey); }
  DomResult<Request*> GetAll(Given query, std::optional<double> count) {
    return ReadAll(query, count, Request::Yield::kValues);
  }
  DomResult<Request*> GetAllKeys(Given query, std::optional<double> count) {
    return ReadAll(query, count, Request::Yield::kKeys);
  }
  DomResult<Request*> GetAllRecords(Given options) { return ReadAll(options, {}, Request::Yield::kRecords); }
  DomResult<Request*> Count(Given query);
  DomResult<Request*> OpenCursor(Given query, std::optional<Direction> direction) {
    return StartCursor(query, direction, true);
  }
  DomResult<Request*> OpenKeyCursor(Given query, std::optional<Direction> direction) {
    return StartCursor(query, direction, false);
  }

  // For the rest of this folder.
  Transaction* GetTransaction() const { return transaction_.Get(); }
  virtual ObjectStore& Store() = 0;
  uint64_t IndexId() const { return index_id_; }  // 0 for a store.
  virtual bool IsDeleted() const = 0;
  // That it is not deleted, and that its transaction is active.
  DomResult<void> CheckReadable() const;
  proto::DatabaseOperation::Range RangeOf(Bounds bounds);
  proto::DatabaseOperation ReadOperation(Query query, bool wants_values);

 protected:
  RecordSource(Transaction& transaction, uint64_t index_id);

  DomResult<void> CheckNotDeleted() const;
  Request* Ask(proto::DatabaseOperation operation, Request::Yield yield, ScriptObject* source = nullptr);

 private:
  DomResult<Request*> ReadFirst(ScriptValue& query, Request::Yield yield);
  DomResult<Request*> ReadAll(Given query, std::optional<double> count, Request::Yield yield);
  DomResult<Request*> StartCursor(Given query, std::optional<Direction> direction, bool wants_values);

  Member<Transaction> transaction_;
  const uint64_t index_id_;
};

// https://webidl.spec.whatwg.org/#EnforceRange
DomResult<uint32_t> EnforceCount(double count);

}  // namespace bulkhead::web::idb
