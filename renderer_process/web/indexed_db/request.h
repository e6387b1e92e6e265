#pragma once

#include <cstdint>
#include <optional>

#include "proto/renderer_database.pb.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/web/dom_exception.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web::idb {

class Cursor;
class RecordSource;
class Transaction;

DomException& ExceptionFor(const proto::DatabaseError& error);

// https://w3c.github.io/IndexedDB/#request-api
class Request : public dom::EventTarget {
 public:
  // What script gets of the browser's answer.
  enum class Yield : uint8_t { kNothing, kKey, kCount, kFirstValue, kFirstKey, kValues, kKeys, kRecords, kCursor };

  // `source` is what script sees, which is `records` or a cursor over them.
  Request(ScriptRealm& realm, Transaction* transaction, RecordSource* records, ScriptObject* source, Yield yield);
  std::string_view InterfaceName() const override { return "IDBRequest"; }
  void Trace(Visitor* visitor) const override;

  DomResult<ScriptValue*> Result() const;
  DomResult<DomException*> Error() const;
  ScriptObject* Source() const { return source_.Get(); }
  Transaction* GetTransaction() const { return transaction_.Get(); }
  std::string_view ReadyState() const { return is_done_ ? "done" : "pending"; }

  void SetCursor(Cursor& cursor);
  void MarkPending() { is_done_ = false; }
  void Settle(proto::DatabaseResult& answer);
  void Succeed(ScriptValue* result);
  void FailWith(DomException& error);
  DomException* Failure() const { return error_.Get(); }
  // `success` or `error`, whichever it has come to.
  dom::Event& NewOutcomeEvent() const;

 protected:
  dom::EventTarget* ParentForEvent(const dom::Event&) const override;

  Member<ScriptRealm> realm_;
  Member<Transaction> transaction_;

 private:
  // Null if a value cannot be read.
  ScriptValue* YieldOf(proto::DatabaseResult& answer);
  ScriptValue* YieldOf(const proto::DatabaseResult::Record& record);

  Member<RecordSource> records_;
  Member<ScriptObject> source_;
  Member<Cursor> cursor_;
  Member<ScriptValue> result_;  // Null for undefined.
  Member<DomException> error_;
  Yield yield_;
  bool is_done_ = false;
};

// https://w3c.github.io/IndexedDB/#record-interface
class Record final : public ScriptObject {
 public:
  Record(ScriptValue& key, ScriptValue& primary_key, ScriptValue& value)
      : key_(&key), primary_key_(&primary_key), value_(&value) {}
  std::string_view InterfaceName() const override { return "IDBRecord"; }
  void Trace(Visitor* visitor) const override;

  ScriptValue* GetKey() const { return key_.Get(); }
  ScriptValue* PrimaryKey() const { return primary_key_.Get(); }
  ScriptValue* GetValue() const { return value_.Get(); }

 private:
  Member<ScriptValue> key_;
  Member<ScriptValue> primary_key_;
  Member<ScriptValue> value_;
};

}  // namespace bulkhead::web::idb
