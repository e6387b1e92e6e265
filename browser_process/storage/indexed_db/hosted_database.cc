#include "browser_process/storage/indexed_db/hosted_database.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <vector>

#include "browser_process/storage/indexed_db/bucket.h"

namespace bulkhead::browser::idb {
namespace {

using Command = proto::DatabaseCommand;
using Mode = HostedTransaction::Mode;

constexpr size_t kMaxQueuedBytes = size_t{1} << 30;

proto::DatabaseEvent::VersionChange ChangeOfVersion(uint64_t from, uint64_t to) {
  proto::DatabaseEvent::VersionChange change;
  change.set_old_version(from);
  change.set_new_version(to);
  return change;
}

proto::DatabaseError PlainAbort() { return MakeError(proto::DatabaseError::ABORT, "The transaction was aborted."); }

}  // namespace

// What names a connection or a transaction that is not there has crossed its end on the way.
void HostedDatabase::OnCommand(const std::shared_ptr<Client>& client, Command command) {
  if (command.has_open()) return requests_.push_back({client, command.connection_id(), command.open()});
  const ConnectionKey key = {client.get(), command.connection_id()};
  const auto found = connections_.find(key);
  if (found == connections_.end()) return;
  Connection& connection = found->second;
  if (command.has_close() || command.has_saw_version_change()) {
    connection.owes_answer = false;
    connection.is_closing |= command.has_close();
    return RemoveIfClosed(key);
  }

  const auto known = connection.orders.find(command.transaction_id());
  if (known == connection.orders.end()) {
    if (!command.has_begin() || connection.is_closing) return;
    const Command::Begin& begin = command.begin();
    Schedule(key, std::make_unique<HostedTransaction>(
                      client, command.transaction_id(), begin.writes() ? Mode::kReadWrite : Mode::kReadOnly,
                      std::vector<uint64_t>(begin.store_ids().begin(), begin.store_ids().end()), begin.is_strict()));
    return;
  }
  const uint64_t order = known->second;
  if (command.has_abort()) return Finish(order, PlainAbort());
  HostedTransaction& transaction = *transactions_.at(order).transaction;
  if (command.has_operation()) transaction.Enqueue(std::move(*command.mutable_operation()));
  if (command.has_indexed()) transaction.TakeIndexKeys(std::move(*command.mutable_indexed()));
  candidates_.insert(order);
  if (client->bytes_queued > kMaxQueuedBytes)
    Finish(order, MakeError(proto::DatabaseError::QUOTA_EXCEEDED, "More than 1 GiB is waiting to be written."));
}

void HostedDatabase::OnClientHasRoom(const Client& client) {
  for (const auto& [order, scheduled] : transactions_) {
    if (scheduled.connection.first == &client && scheduled.transaction->HasStarted()) candidates_.insert(order);
  }
}

void HostedDatabase::OnClientGone(const Client& client) {
  std::erase_if(requests_, [&](const OpenRequest& request) { return request.client.get() == &client; });
  OnClientHasRoom(client);
  std::vector<uint64_t> doomed;
  for (const auto& [order, scheduled] : std::views::reverse(transactions_)) {
    const HostedTransaction& transaction = *scheduled.transaction;
    // An upgrade may need its renderer, for the keys of an index.
    const bool goes_on = transaction.HasAskedToCommit() && transaction.GetMode() == Mode::kReadWrite;
    if (scheduled.connection.first == &client && !goes_on) doomed.push_back(order);
  }
  for (const uint64_t order : doomed) Finish(order, PlainAbort());
  for (auto next = connections_.lower_bound({&client, 0});
       next != connections_.end() && next->first.first == &client;) {
    auto& [key, connection] = *next++;
    connection.is_closing = true;
    connection.owes_answer = false;
    RemoveIfClosed(ConnectionKey(key));
  }
}

void HostedDatabase::Advance() {
  while (!candidates_.empty()) Run(candidates_.extract(candidates_.begin()).value());
  // https://w3c.github.io/IndexedDB/#connection-queue
  while (!is_upgrading_ && !requests_.empty() && Process(requests_.front())) {
    const OpenRequest& request = requests_.front();
    if (!connections_.contains({request.client.get(), request.id})) request.client->databases.erase(request.id);
    requests_.pop_front();
  }
  if (!store_ || !connections_.empty() || !requests_.empty()) return;
  if (version_ == 0) return Destroy();  // Its first upgrade has been aborted.
  if (bucket_.IsOnDisk()) store_.reset();
}

// https://w3c.github.io/IndexedDB/#open-a-database-connection
// https://w3c.github.io/IndexedDB/#delete-a-database
bool HostedDatabase::Process(OpenRequest& request) {
  Client& client = *request.client;
  if (!store_) {
    auto opened = bucket_.OpenStore(name_, /*creates=*/!request.wish.deletes());
    // One that is damaged can still be deleted.
    if (!opened && !request.wish.deletes()) {
      *client.Tell(request.id).mutable_open_failed() = opened.error();
      return true;
    }
    store_ = std::move(opened).value_or(nullptr);
    version_ = store_ ? store_->Schema().version() : 0;
  }
  if (request.wish.deletes()) {
    if (!CloseOthersFor(request, 0)) return false;
    *client.Tell(request.id).mutable_deleted() = ChangeOfVersion(version_, 0);
    Destroy();
    return true;
  }

  const uint64_t wanted = request.wish.version() ? request.wish.version() : std::max<uint64_t>(version_, 1);
  if (wanted < version_) {
    *client.Tell(request.id).mutable_open_failed() =
        MakeError(proto::DatabaseError::VERSION,
                  std::format("The requested version ({}) is less than the existing version ({}).", wanted, version_));
    return true;
  }
  if (wanted > version_ && !CloseOthersFor(request, wanted)) return false;
  connections_.emplace(ConnectionKey(&client, request.id), Connection{request.client});
  wanted > version_ ? StartUpgrade(request, wanted)
                    : client.Tell(request.id).mutable_opened()->CopyFrom(store_->Schema());
  return true;
}

bool HostedDatabase::CloseOthersFor(OpenRequest& request, uint64_t new_version) {
  const bool tells = !std::exchange(request.has_told_others, true);
  bool is_answered = true;
  bool is_refused = false;
  for (auto& [key, connection] : connections_) {
    if (connection.is_closing) continue;
    if (tells) {
      *connection.client->Tell(key.second).mutable_version_change() = ChangeOfVersion(version_, new_version);
      connection.owes_answer = true;
    }
    is_answered &= !connection.owes_answer;
    is_refused = true;
  }
  if (is_answered && is_refused && !std::exchange(request.is_blocked, true))
    *request.client->Tell(request.id).mutable_blocked() = ChangeOfVersion(version_, new_version);
  return connections_.empty();
}

// https://w3c.github.io/IndexedDB/#upgrade-a-database
void HostedDatabase::StartUpgrade(const OpenRequest& request, uint64_t new_version) {
  proto::DatabaseEvent::Upgrade& upgrade = *request.client->Tell(request.id).mutable_upgrade_needed();
  *upgrade.mutable_schema() = store_->Schema();
  upgrade.mutable_schema()->set_name(name_);
  upgrade.set_new_version(new_version);
  is_upgrading_ = true;
  Schedule(
      {request.client.get(), request.id},
      std::make_unique<HostedTransaction>(request.client, request.id, Mode::kUpgrade, std::vector<uint64_t>(), false))
      .Start(*store_);
  store_->SetVersion(name_, new_version);
}

void HostedDatabase::Destroy() {
  store_.reset();
  version_ = 0;
  bucket_.RemoveStore(name_);
}

HostedTransaction& HostedDatabase::Schedule(const ConnectionKey& key, std::unique_ptr<HostedTransaction> transaction) {
  const uint64_t order = ++last_order_;
  connections_.at(key).orders[transaction->Id()] = order;
  locks_.Request(order, transaction->Locks(), transaction->Writes());
  return *transactions_.emplace(order, Scheduled{key, std::move(transaction)}).first->second.transaction;
}

void HostedDatabase::Run(uint64_t order) {
  const auto found = transactions_.find(order);
  if (found == transactions_.end()) return;
  HostedTransaction& transaction = *found->second.transaction;
  if (!locks_.IsGranted(order, transaction.Locks())) return;
  if (transaction.Writes()) store_->LimitSize(bucket_.RoomFor(name_));
  const HostedTransaction::Progress progress = transaction.Run(*store_);
  const bool writes = transaction.Writes();
  if (!progress || *progress) Finish(order, progress ? std::nullopt : std::optional(progress.error()));
  if (writes) bucket_.NoteSize(name_, store_->Size());
}

void HostedDatabase::Finish(uint64_t order, const std::optional<proto::DatabaseError>& error) {
  const Scheduled scheduled = std::move(transactions_.extract(order).mapped());
  const HostedTransaction& transaction = *scheduled.transaction;
  Connection& connection = connections_.at(scheduled.connection);
  Client& client = *connection.client;
  connection.orders.erase(transaction.Id());
  locks_.Release(order, transaction.Locks(), candidates_);
  if (error && transaction.Writes() && transaction.HasStarted()) {
    store_->Rollback();
    bucket_.NoteSize(name_, store_->Size());
  }
  proto::DatabaseEvent& event = client.Tell(transaction.Id());
  error ? event.mutable_aborted()->CopyFrom(*error) : event.set_completed(true);

  if (transaction.GetMode() == Mode::kUpgrade) {
    is_upgrading_ = false;
    if (error) {
      connection.is_closing = true;
      *client.Tell(transaction.Id()).mutable_open_failed() =
          MakeError(proto::DatabaseError::ABORT, "The upgrade was aborted.");
    } else {
      version_ = store_->Schema().version();
      *client.Tell(transaction.Id()).mutable_opened() = store_->Schema();
    }
  }
  RemoveIfClosed(scheduled.connection);
}

void HostedDatabase::RemoveIfClosed(const ConnectionKey& key) {
  const Connection& connection = connections_.at(key);
  if (!connection.is_closing || !connection.orders.empty()) return;
  connection.client->databases.erase(key.second);
  connections_.erase(key);
}

}  // namespace bulkhead::browser::idb
