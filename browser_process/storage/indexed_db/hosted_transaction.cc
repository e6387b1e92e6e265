#include "browser_process/storage/indexed_db/hosted_transaction.h"

#include <algorithm>
#include <utility>

#include "base/database_key.h"

namespace bulkhead::browser::idb {
namespace {

using Operation = proto::DatabaseOperation;

size_t QueuedSizeOf(const Operation& operation) { return operation.ByteSizeLong() + sizeof operation; }

}  // namespace

HostedTransaction::HostedTransaction(std::shared_ptr<Client> client, uint64_t id, Mode mode,
                                     std::vector<uint64_t> store_ids, bool is_strict)
    : client_(std::move(client)), id_(id), mode_(mode), locks_(std::move(store_ids)), is_strict_(is_strict) {
  if (Writes()) locks_.push_back(kWriterLock);
}

HostedTransaction::~HostedTransaction() {
  for (const Operation& operation : operations_) client_->bytes_queued -= QueuedSizeOf(operation);
}

void HostedTransaction::Enqueue(Operation operation) {
  has_asked_to_commit_ |= operation.has_commit();
  client_->bytes_queued += QueuedSizeOf(operation);
  operations_.push_back(std::move(operation));
}

void HostedTransaction::Start(BackingStore& store) {
  if (!std::exchange(has_started_, true) && Writes()) store.Begin(is_strict_);
}

HostedTransaction::Progress HostedTransaction::Run(BackingStore& store) {
  Start(store);
  // A reader's failure can end it, as they share a connection. What it wrote next would then be committed at once.
  if (Writes() && !store.IsInTransaction()) {
    return std::unexpected(store.TakeFailure().value_or(
        MakeError(proto::DatabaseError::UNKNOWN, "The database has failed, and has undone the transaction.")));
  }
  if (indexing_ && index_keys_ && !AddIndexKeys(store))
    return std::unexpected(MakeError(proto::DatabaseError::CONSTRAINT, "The keys of a new index are not unique."));
  std::optional<proto::DatabaseError> failure = store.TakeFailure();
  while (!failure && !indexing_ && !operations_.empty() && !client_->IsFull()) {
    const Operation operation = std::move(operations_.front());
    operations_.pop_front();
    client_->bytes_queued -= QueuedSizeOf(operation);
    if (!MayCarryOut(store, operation))
      return std::unexpected(MakeError(proto::DatabaseError::UNKNOWN, "The transaction cannot do that."));
    // The page has asked to commit before it could hear of an error.
    if (operation.has_commit() && operation.commit() < error_count_) return std::unexpected(last_error_);

    std::optional<proto::DatabaseResult> result = CarryOut(store, operation);
    failure = store.TakeFailure();
    if (operation.has_commit() && !failure) return true;
    if (!result || failure) continue;
    if (result->has_error()) {
      ++error_count_;
      last_error_ = result->error();
    }
    client_->TellResult(id_, *std::move(result));
  }
  if (failure) return std::unexpected(*std::move(failure));
  return false;
}

bool HostedTransaction::MayUse(const BackingStore& store, uint64_t store_id) const {
  return store.FindStore(store_id) && (mode_ == Mode::kUpgrade || std::ranges::contains(locks_, store_id));
}

// The renderer checks all this too. One that does not can harm only its own site's data, but must not confuse us.
bool HostedTransaction::MayCarryOut(const BackingStore& store, const Operation& operation) const {
  switch (operation.operation_case()) {
    case Operation::kPut: return Writes() && MayUse(store, operation.put().store_id());
    case Operation::kErase: return Writes() && MayUse(store, operation.erase().store_id());
    case Operation::kRead: return MayUse(store, operation.read().range().store_id());
    case Operation::kCount: return MayUse(store, operation.count().store_id());
    case Operation::kDefineIndex: return mode_ == Mode::kUpgrade && MayUse(store, operation.define_index().store_id());
    case Operation::kCommit: return true;
    default: return mode_ == Mode::kUpgrade;
  }
}

std::optional<proto::DatabaseResult> HostedTransaction::CarryOut(BackingStore& store, const Operation& operation) {
  switch (operation.operation_case()) {
    case Operation::kPut: return store.Put(operation.put());
    case Operation::kRead: return store.Read(operation.read());
    case Operation::kCount: return store.Count(operation.count());
    case Operation::kErase: store.Erase(operation.erase()); return proto::DatabaseResult();
    case Operation::kDefineStore: store.DefineStore(operation.define_store()); break;
    case Operation::kDropStore: store.DropStore(operation.drop_store()); break;
    case Operation::kDropIndex: store.DropIndex(operation.drop_index()); break;
    case Operation::kDefineIndex:
      if (!store.FindIndex(operation.define_index().id())) indexing_ = Indexing{operation.define_index().id()};
      store.DefineIndex(operation.define_index());
      if (indexing_) AskForIndexKeys(store);
      break;
    case Operation::kCommit:
      if (Writes()) store.Commit();
      break;
    case Operation::OPERATION_NOT_SET: break;
  }
  return std::nullopt;
}

void HostedTransaction::AskForIndexKeys(BackingStore& store) {
  const proto::DatabaseSchema::Index& index = *store.FindIndex(indexing_->index_id);
  Operation::Read read;
  read.mutable_range()->set_store_id(index.store_id());
  read.mutable_range()->set_lower(indexing_->from_key);
  read.mutable_range()->set_upper(std::string(1, kAfterKeys));
  read.set_limit(UINT32_MAX);
  read.set_wants_values(true);
  read.set_is_prefetch(true);
  proto::DatabaseResult batch = store.Read(read);
  index_keys_.reset();
  if (batch.records().empty()) return indexing_.reset();
  indexing_->from_key = batch.records().rbegin()->primary_key() + kAfterKeys;
  proto::DatabaseEvent::Unindexed& question = *client_->Tell(id_).mutable_unindexed();
  *question.mutable_store() = *store.FindStore(index.store_id());
  *question.mutable_index() = index;
  *question.mutable_batch() = std::move(batch);
}

bool HostedTransaction::AddIndexKeys(BackingStore& store) {
  const proto::DatabaseSchema::Index& index = *store.FindIndex(indexing_->index_id);
  for (const proto::DatabaseCommand::Indexed::Record& record : index_keys_->records()) {
    for (const std::string& key : record.keys()) {
      if (!store.MayAddEntry(index, key, record.primary_key())) return false;
      store.AddEntry(index.id(), key, record.primary_key());
    }
  }
  AskForIndexKeys(store);
  return true;
}

}  // namespace bulkhead::browser::idb
