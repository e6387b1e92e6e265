#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "renderer_process/web/indexed_db/channel.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web::idb {

class Connection;
class OpenRequest;
class Transaction;

// A realm's `indexedDB`. It numbers all that the realm has asked the browser for, keeps that alive, and hands each of
// the browser's events to the object that it is about. https://w3c.github.io/IndexedDB/#factory-interface
class Factory final : public ScriptObject {
 public:
  explicit Factory(ScriptRealm& realm) : realm_(&realm) {}
  std::string_view InterfaceName() const override { return "IDBFactory"; }
  void Trace(Visitor* visitor) const override;

  DomResult<OpenRequest*> Open(const DomString& name, std::optional<double> version);
  DomResult<OpenRequest*> DeleteDatabase(const DomString& name);
  DomResult<Promise*> Databases();
  int32_t Compare(ScriptValue& first, ScriptValue& second) const;

  // For the rest of this folder.
  ScriptRealm& Realm() const { return *realm_; }
  uint64_t NewId() { return ++last_id_; }
  // `size` is that of whatever in it may be large.
  void Send(uint64_t connection_id, uint64_t transaction_id, proto::DatabaseCommand command, size_t size = 0);
  Connection& AddConnection(uint64_t id, const proto::DatabaseSchema& schema);
  void RemoveConnection(uint64_t id) { connections_.erase(id); }
  void AddTransaction(uint64_t id, Transaction& transaction);
  void RemoveTransaction(uint64_t id);

 private:
  DomResult<void> EnsureChannel();
  DomResult<OpenRequest*> StartOpening(const DomString& name, uint64_t version, bool deletes);
  void OnEvent(proto::DatabaseEvent& event);
  void OnListed(uint64_t id, const proto::DatabaseEvent::Listing& listing);
  void UpdatePendingWork();

  Member<ScriptRealm> realm_;
  std::unique_ptr<Channel> channel_;  // From the first request until the global is detached.
  uint64_t last_id_ = 0;
  std::map<uint64_t, Member<OpenRequest>> openings_;
  std::set<uint64_t> blocked_;
  std::map<uint64_t, Member<Promise>> listings_;
  std::map<uint64_t, Member<Connection>> connections_;
  std::map<uint64_t, Member<Transaction>> transactions_;
  std::optional<scheduler::PendingWork> pending_work_;
};

}  // namespace bulkhead::web::idb
