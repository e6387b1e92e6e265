#include "renderer_process/web/indexed_db/factory.h"

#include <cmath>
#include <vector>

#include "renderer_process/loader/database_access.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/indexed_db/connection.h"
#include "renderer_process/web/indexed_db/names.h"
#include "renderer_process/web/indexed_db/open_request.h"
#include "renderer_process/web/indexed_db/transaction.h"
#include "renderer_process/web/indexed_db/value_access.h"

namespace bulkhead::web::idb {

void Factory::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  for (const auto& [id, request] : openings_) visitor->Trace(request);
  for (const auto& [id, promise] : listings_) visitor->Trace(promise);
  for (const auto& [id, connection] : connections_) visitor->Trace(connection);
  for (const auto& [id, transaction] : transactions_) visitor->Trace(transaction);
}

DomResult<void> Factory::EnsureChannel() {
  if (channel_) return {};
  GlobalScope& global = realm_->Global();
  const loader::DatabaseAccess* access = global.IsDetached() ? nullptr : global.Client()->Databases();
  if (!access || !access->IsAvailable() || global.Client()->Fetcher().HasGivenUpOrigin())
    return Fail(DomError::kSecurity, "A document or a worker with an opaque origin has no databases.");
  UniqueFd socket = access->Connect();
  if (!socket) return Fail(DomError::kUnknown, "The renderer has no descriptor left for a database.");
  channel_ = std::make_unique<Channel>(std::move(socket), global.Client()->IoRunner(),
                                       [this](proto::DatabaseEvent& event) { OnEvent(event); });
  // The browser then aborts what is unfinished, and closes the connections.
  global.KeepAlive(*this, [this] {
    channel_.reset();
    UpdatePendingWork();
  });
  return {};
}

DomResult<OpenRequest*> Factory::Open(const DomString& name, std::optional<double> version) {
  if (version && !(*version >= 1 && *version < 0x1p53))
    return Fail(DomError::kTypeError, "The version must be a whole number from 1 to 2^53 - 1.");
  return StartOpening(name, static_cast<uint64_t>(version.value_or(0)), /*deletes=*/false);
}

DomResult<OpenRequest*> Factory::DeleteDatabase(const DomString& name) {
  return StartOpening(name, 0, /*deletes=*/true);
}

DomResult<OpenRequest*> Factory::StartOpening(const DomString& name, uint64_t version, bool deletes) {
  return EnsureChannel().transform([&] {
    proto::DatabaseCommand command;
    command.mutable_open()->set_name(EncodeName(name));
    command.mutable_open()->set_version(version);
    command.mutable_open()->set_deletes(deletes);
    auto* request = Make<OpenRequest>(*this);
    openings_[NewId()] = request;
    Send(last_id_, 0, std::move(command), name.size());
    UpdatePendingWork();
    return request;
  });
}

DomResult<Promise*> Factory::Databases() {
  return EnsureChannel().transform([this] {
    proto::DatabaseCommand command;
    command.set_list(true);
    Promise* promise = &realm_->NewPromise();
    listings_[NewId()] = promise;
    Send(last_id_, 0, std::move(command));
    UpdatePendingWork();
    return promise;
  });
}

int32_t Factory::Compare(ScriptValue& first, ScriptValue& second) const {
  const std::optional<Key> a = Values().ToKey(first);
  const std::optional<Key> b = a ? Values().ToKey(second) : std::nullopt;
  return (a > b) - (a < b);
}

void Factory::Send(uint64_t connection_id, uint64_t transaction_id, proto::DatabaseCommand command, size_t size) {
  command.set_connection_id(connection_id);
  command.set_transaction_id(transaction_id);
  if (channel_) channel_->Send(std::move(command), size);
}

Connection& Factory::AddConnection(uint64_t id, const proto::DatabaseSchema& schema) {
  auto* connection = Make<Connection>(*this, id, schema);
  connections_[id] = connection;
  return *connection;
}

void Factory::AddTransaction(uint64_t id, Transaction& transaction) {
  transactions_[id] = &transaction;
  UpdatePendingWork();
}

void Factory::RemoveTransaction(uint64_t id) {
  transactions_.erase(id);
  UpdatePendingWork();
}

void Factory::OnEvent(proto::DatabaseEvent& event) {
  using Event = proto::DatabaseEvent;
  const uint64_t id = event.id();
  switch (event.event_case()) {
    case Event::kListed: OnListed(id, event.listed()); break;
    case Event::kVersionChange:
      if (connections_.contains(id)) connections_.at(id)->OnVersionChange(event.version_change());
      break;
    case Event::kResult:
    case Event::kUnindexed:
    case Event::kCompleted:
    case Event::kAborted:
      if (const auto found = transactions_.find(id); found != transactions_.end()) found->second->OnEvent(event);
      break;
    default: {
      OpenRequest& request = *openings_.at(id);
      event.has_blocked() ? void(blocked_.insert(id)) : void(blocked_.erase(id));
      if (!event.has_blocked() && !event.has_upgrade_needed()) openings_.erase(id);
      request.OnEvent(event);
    }
  }
  UpdatePendingWork();
}

void Factory::OnListed(uint64_t id, const proto::DatabaseEvent::Listing& listing) {
  RootedVector<ScriptValue> items;
  for (const proto::DatabaseSchema& database : listing.databases())
    items.push_back(&Values().NewDatabaseInfo(*realm_, DecodeName(database.name()), database.version()));
  ScriptValue& array = realm_->NewArray(std::vector<ScriptValue*>(items.begin(), items.end()));
  listings_.extract(id).mapped()->Resolve(array);
}

// A request that is blocked waits for a page, whose timers must be able to run under virtual time.
void Factory::UpdatePendingWork() {
  const bool waits =
      channel_ && (!transactions_.empty() || !listings_.empty() || (!openings_.empty() && blocked_.empty()));
  if (waits && !pending_work_) pending_work_.emplace();
  if (!waits) pending_work_.reset();
}

}  // namespace bulkhead::web::idb
