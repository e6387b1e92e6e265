#include "renderer_process/web/indexed_db/transaction.h"

#include <algorithm>
#include <array>
#include <utility>

#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/indexed_db/factory.h"
#include "renderer_process/web/indexed_db/object_store.h"
#include "renderer_process/web/indexed_db/open_request.h"
#include "renderer_process/web/indexed_db/stored_value.h"

namespace bulkhead::web::idb {
namespace {

constexpr scheduler::TaskSource kDatabaseTasks = scheduler::TaskSource::kDomManipulation;

void FailForAbort(Request& request) {
  request.FailWith(*Make<DomException>(DomError(DomError::kAbort, "The transaction was aborted.")));
  request.FireEvent(request.NewOutcomeEvent());
}

}  // namespace

Transaction& Transaction::Begin(Connection& connection, std::vector<uint64_t> scope, TransactionMode mode,
                                Durability durability) {
  auto* transaction = Make<Transaction>(connection, connection.GetFactory().NewId(), mode);
  proto::DatabaseCommand command;
  command.mutable_begin()->mutable_store_ids()->Assign(scope.begin(), scope.end());
  command.mutable_begin()->set_writes(mode == TransactionMode::kReadWrite);
  command.mutable_begin()->set_is_strict(durability == Durability::kStrict);
  transaction->SendCommand(std::move(command));
  transaction->scope_ = std::move(scope);
  transaction->durability_ = durability;
  connection.GetFactory().AddTransaction(transaction->id_, *transaction);
  Values().AfterMicrotasks([transaction = Persistent<Transaction>(transaction)] { transaction->Deactivate(); });
  return *transaction;
}

Transaction& Transaction::AdoptUpgrade(Connection& connection, OpenRequest& request) {
  auto* transaction = Make<Transaction>(connection, connection.Id(), TransactionMode::kVersionChange);
  transaction->open_request_ = &request;
  connection.GetFactory().AddTransaction(transaction->id_, *transaction);
  return *transaction;
}

Transaction::Transaction(Connection& connection, uint64_t id, TransactionMode mode)
    : connection_(&connection), id_(id), mode_(mode) {}

void Transaction::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(connection_);
  visitor->Trace(open_request_);
  visitor->Trace(error_);
  for (const auto& [id, store] : stores_) visitor->Trace(store);
  TraceAll(visitor, requests_);
}

NameList* Transaction::StoreNames() const {
  if (IsUpgrade()) return connection_->StoreNames();
  std::vector<std::string> names(scope_.size());
  std::ranges::transform(scope_, names.begin(), [this](uint64_t id) { return connection_->FindStore(id)->name(); });
  return Make<NameList>(std::move(names));
}

std::string_view Transaction::ModeName() const {
  return std::array{"readonly", "readwrite", "versionchange"}.at(std::to_underlying(mode_));
}

std::string_view Transaction::DurabilityName() const {
  return std::array{"default", "strict", "relaxed"}.at(std::to_underlying(durability_));
}

ScriptRealm& Transaction::Realm() const { return connection_->GetFactory().Realm(); }

DomResult<ObjectStore*> Transaction::StoreNamed(const DomString& name) {
  if (IsFinished()) return Fail(DomError::kInvalidState, "The transaction has finished.");
  const proto::DatabaseSchema::Store* store = connection_->FindStore(name);
  if (!store || !(IsUpgrade() || std::ranges::contains(scope_, store->id())))
    return Fail(DomError::kNotFound, "The specified object store was not found.");
  return &HandleOf(*store);
}

ObjectStore& Transaction::HandleOf(const proto::DatabaseSchema::Store& store) {
  Member<ObjectStore>& handle = stores_[store.id()];
  if (!handle) handle = Make<ObjectStore>(*this, store);
  return *handle;
}

DomResult<void> Transaction::CheckActive() const {
  if (state_ == State::kActive) return {};
  return Fail(DomError::kTransactionInactive,
              IsFinished() ? "The transaction has finished." : "The transaction is not active.");
}

DomResult<void> Transaction::CheckWritable() const {
  if (state_ == State::kActive && mode_ == TransactionMode::kReadOnly)
    return Fail(DomError::kReadOnly, "The transaction is read-only.");
  return CheckActive();
}

std::optional<std::string> Transaction::Serialize(ScriptValue& value) {
  state_ = State::kInactive;
  std::optional<std::string> bytes = SerializeForStorage(Realm(), value);
  if (state_ == State::kInactive) state_ = State::kActive;
  return bytes;
}

void Transaction::SendCommand(proto::DatabaseCommand command, size_t size) {
  connection_->GetFactory().Send(connection_->Id(), id_, std::move(command), size);
}

void Transaction::Send(proto::DatabaseOperation operation) {
  constexpr size_t kMaxOperationSize = size_t{512} << 20;
  const size_t size = operation.ByteSizeLong();
  if (size > kMaxOperationSize)
    return AbortWith(Make<DomException>(DomError(DomError::kQuotaExceeded, "A record may have 512 MiB at most.")));
  if (!operation.has_read() && !operation.has_count()) ++write_count_;
  proto::DatabaseCommand command;
  *command.mutable_operation() = std::move(operation);
  SendCommand(std::move(command), size);
}

void Transaction::Execute(Request& request, proto::DatabaseOperation operation) {
  requests_.emplace_back(&request);
  Send(std::move(operation));
}

void Transaction::AnswerSoon(Request& request, proto::DatabaseResult result) {
  requests_.emplace_back(&request);
  Realm().Global().Tasks().Post(kDatabaseTasks, [self = Persistent<Transaction>(this),
                                                 result = std::move(result)] mutable { self->OnResult(result); });
}

void Transaction::Deactivate() {
  if (state_ != State::kActive) return;
  // It may have made only half of its requests.
  if (Values().WasScriptTerminated())
    return AbortWith(Make<DomException>(DomError(DomError::kAbort, "Its script was terminated.")));
  state_ = State::kInactive;
  if (requests_.empty()) StartCommitting();
}

DomResult<void> Transaction::Commit() {
  if (state_ != State::kActive) return Fail(DomError::kInvalidState, "The transaction is not active.");
  StartCommitting();
  return {};
}

void Transaction::StartCommitting() {
  state_ = State::kCommitting;
  proto::DatabaseOperation operation;
  operation.set_commit(errors_seen_);
  Send(std::move(operation));
  // One that has had its turn and has only read cannot fail now, so nobody need wait for the browser's word.
  if (mode_ != TransactionMode::kReadOnly || !has_had_result_ || HasRequests()) return;
  connection_->GetFactory().RemoveTransaction(id_);
  Realm().Global().Tasks().Post(kDatabaseTasks,
                                [self = Persistent<Transaction>(this)] { self->Finish(/*was_aborted=*/false); });
}

DomResult<void> Transaction::Abort() {
  if (state_ == State::kCommitting || IsFinished())
    return Fail(DomError::kInvalidState, "The transaction has already committed or aborted.");
  AbortWith(nullptr);
  return {};
}

// The events wait for the browser to have undone it all.
// https://w3c.github.io/IndexedDB/#abort-a-transaction
void Transaction::AbortWith(DomException* error) {
  MarkAborted(error);
  proto::DatabaseCommand command;
  command.set_abort(true);
  SendCommand(std::move(command));
}

void Transaction::MarkAborted(DomException* error) {
  if (std::exchange(state_, State::kFinished) == State::kFinished) return;
  error_ = error;
  if (IsUpgrade()) connection_->RevertUpgrade();
}

void Transaction::OnEvent(proto::DatabaseEvent& event) {
  if (event.has_result()) return OnResult(*event.mutable_result());
  if (event.has_unindexed()) return OnUnindexed(event.unindexed());
  event.has_aborted() ? OnAborted(event.aborted()) : Finish(/*was_aborted=*/false);
}

void Transaction::OnResult(proto::DatabaseResult& result) {
  if (IsFinished()) return;
  Request& request = *requests_.front();
  requests_.pop_front();
  has_had_result_ = true;
  if (result.has_error()) ++errors_seen_;
  request.Settle(result);
  FireWhileActive(request, request.NewOutcomeEvent());
}

void Transaction::FireWhileActive(Request& request, dom::Event& event) {
  if (state_ == State::kInactive) state_ = State::kActive;
  const bool threw = Values().FireAndCatch(request, event);
  if (state_ != State::kActive) return;
  if (threw)
    return AbortWith(Make<DomException>(DomError(DomError::kAbort, "An event listener has thrown an exception.")));
  request.Failure() && !event.DefaultPrevented() ? AbortWith(request.Failure()) : Deactivate();
}

void Transaction::OnUnindexed(const proto::DatabaseEvent::Unindexed& question) {
  const proto::DatabaseSchema::Index& index = question.index();
  proto::DatabaseCommand command;
  proto::DatabaseCommand::Indexed& answer = *command.mutable_indexed();
  for (const proto::DatabaseResult::Record& record : question.batch().records()) {
    ScriptValue* value =
        ReadStoredValue(Realm(), record.value(), InjectedPathOf(question.store()), record.primary_key());
    if (!value) continue;
    proto::DatabaseCommand::Indexed::Record& indexed = *answer.add_records();
    indexed.set_primary_key(record.primary_key());
    for (Key& key : ExtractIndexKeys(Realm(), *value, index.key_path(), index.is_multi_entry()))
      indexed.add_keys(std::move(key));
  }
  SendCommand(std::move(command));
}

void Transaction::OnAborted(const proto::DatabaseError& error) {
  MarkAborted(&ExceptionFor(error));
  for (; !requests_.empty(); requests_.pop_front()) FailForAbort(*requests_.front());
  Finish(/*was_aborted=*/true);
}

void Transaction::Finish(bool was_aborted) {
  state_ = State::kFinished;
  if (IsUpgrade()) connection_->EndUpgrade();
  FireEvent(was_aborted ? "abort"_name : "complete"_name, {.bubbles = was_aborted});
  if (open_request_) open_request_->DidFinishUpgrade(was_aborted);
  connection_->GetFactory().RemoveTransaction(id_);
}

}  // namespace bulkhead::web::idb
