#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "renderer_process/web/indexed_db/connection.h"
#include "renderer_process/web/indexed_db/request.h"

namespace bulkhead::web::idb {

// The page's side of a transaction. Its requests go out as they are made, and their results come back in that order.
// https://w3c.github.io/IndexedDB/#transaction-construct
class Transaction final : public dom::EventTarget {
 public:
  static Transaction& Begin(Connection& connection, std::vector<uint64_t> scope, TransactionMode mode,
                            Durability durability);
  // One that the browser has begun.
  static Transaction& AdoptUpgrade(Connection& connection, OpenRequest& request);
  Transaction(Connection& connection, uint64_t id, TransactionMode mode);
  std::string_view InterfaceName() const override { return "IDBTransaction"; }
  void Trace(Visitor* visitor) const override;

  NameList* StoreNames() const;
  std::string_view ModeName() const;
  std::string_view DurabilityName() const;
  Connection* Database() const { return connection_.Get(); }
  DomException* Error() const { return error_.Get(); }
  DomResult<ObjectStore*> StoreNamed(const DomString& name);
  DomResult<void> Commit();
  DomResult<void> Abort();

  // For the rest of this folder.
  ScriptRealm& Realm() const;
  bool IsUpgrade() const { return mode_ == TransactionMode::kVersionChange; }
  bool IsFinished() const { return state_ == State::kFinished; }
  DomResult<void> CheckActive() const;
  DomResult<void> CheckWritable() const;
  ObjectStore& HandleOf(const proto::DatabaseSchema::Store& store);
  // Script that runs meanwhile cannot use this transaction. https://w3c.github.io/IndexedDB/#clone-value
  std::optional<std::string> Serialize(ScriptValue& value);

  void Send(proto::DatabaseOperation operation);
  // https://w3c.github.io/IndexedDB/#asynchronously-execute-a-request
  void Execute(Request& request, proto::DatabaseOperation operation);
  // For a cursor that has read ahead. What it has read holds while WriteCount() stays the same, and it may answer by
  // itself while no other request is before it.
  uint64_t WriteCount() const { return write_count_; }
  bool HasRequests() const { return !requests_.empty(); }
  void AnswerSoon(Request& request, proto::DatabaseResult result);

  void OnEvent(proto::DatabaseEvent& event);
  // https://w3c.github.io/IndexedDB/#fire-a-success-event
  void FireWhileActive(Request& request, dom::Event& event);

 private:
  enum class State : uint8_t { kActive, kInactive, kCommitting, kFinished };

  dom::EventTarget* ParentForEvent(const dom::Event&) const override { return connection_.Get(); }
  void SendCommand(proto::DatabaseCommand command, size_t size = 0);
  void Deactivate();
  void StartCommitting();
  void AbortWith(DomException* error);
  void MarkAborted(DomException* error);
  void OnResult(proto::DatabaseResult& result);
  void OnUnindexed(const proto::DatabaseEvent::Unindexed& question);
  void OnAborted(const proto::DatabaseError& error);
  void Finish(bool was_aborted);

  Member<Connection> connection_;
  const uint64_t id_;
  const TransactionMode mode_;
  Durability durability_ = Durability::kDefault;
  std::vector<uint64_t> scope_;
  State state_ = State::kActive;
  Member<OpenRequest> open_request_;
  Member<DomException> error_;
  std::map<uint64_t, Member<ObjectStore>> stores_;
  std::deque<Member<Request>> requests_;
  uint64_t write_count_ = 0;
  uint32_t errors_seen_ = 0;
  bool has_had_result_ = false;
};

}  // namespace bulkhead::web::idb
