#pragma once

#include <cstdint>
#include <deque>

#include "renderer_process/web/indexed_db/record_source.h"

namespace bulkhead::web::idb {

// The browser knows nothing of cursors. Each step reads what is left of the range, and a cursor that is only walked
// reads ever further ahead. https://w3c.github.io/IndexedDB/#cursor-interface
class Cursor final : public ScriptObject {
 public:
  Cursor(RecordSource& source, Request& request, Query query, bool has_values);
  std::string_view InterfaceName() const override { return has_values_ ? "IDBCursorWithValue" : "IDBCursor"; }
  void Trace(Visitor* visitor) const override;

  ScriptObject* Source() const { return source_.Get(); }
  std::string_view DirectionName() const;
  ScriptValue* GetKey();
  ScriptValue* PrimaryKey();
  ScriptValue* GetValue() const;
  Request* GetRequest() const { return request_.Get(); }

  DomResult<void> Advance(double count);
  DomResult<void> Continue(RecordSource::Given key);
  DomResult<void> ContinuePrimaryKey(ScriptValue& key, ScriptValue& primary_key);
  DomResult<Request*> Update(ScriptValue& value);
  DomResult<Request*> Delete();

  // Moves to the first of the records, and keeps the rest. Gives the request's result, or null if that cannot be read.
  ScriptValue* Arrive(proto::DatabaseResult& answer);

 private:
  bool IsBackward() const { return query_.direction >= Direction::kPrev; }
  bool IsUnique() const {
    return query_.direction == Direction::kNextUnique || query_.direction == Direction::kPrevUnique;
  }
  const Key& CurrentKey() const { return source_->IndexId() ? record_.key() : record_.primary_key(); }
  std::string Place() const { return record_.key() + record_.primary_key(); }
  // `of_transaction` comes first, as the standard has it.
  DomResult<void> CheckSource(DomResult<void> of_transaction) const;
  DomResult<void> CheckHasRecord() const;
  DomResult<void> CheckMayWrite() const;
  void Step(uint32_t count);
  // To the first record at `place` or beyond it.
  void Seek(const std::string& place);
  void Read(const std::string& edge, uint32_t skip, uint32_t count);

  Member<RecordSource> source_;
  Member<Request> request_;
  const Query query_;
  const bool has_values_;
  bool has_record_ = false;  // It is neither moving nor past its end.
  proto::DatabaseResult::Record record_;
  Member<ScriptValue> key_;
  Member<ScriptValue> primary_key_;
  Member<ScriptValue> value_;

  std::deque<proto::DatabaseResult::Record> ahead_;
  uint64_t write_count_;  // The transaction's, when those were asked for.
  uint32_t reach_ = 1;    // How many were.
};

}  // namespace bulkhead::web::idb
