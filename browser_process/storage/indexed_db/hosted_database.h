#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "browser_process/storage/indexed_db/hosted_transaction.h"
#include "browser_process/storage/indexed_db/store_locks.h"

namespace bulkhead::browser::idb {

class Bucket;

// One database: who has it open, who waits to, and whose transaction runs. Commands are only noted, and take effect
// in Advance(). https://w3c.github.io/IndexedDB/#database-construct
class HostedDatabase {
 public:
  HostedDatabase(Bucket& bucket, std::string name) : bucket_(bucket), name_(std::move(name)) {}

  // As it has been committed. Absent while its file is closed.
  std::optional<uint64_t> Version() const { return store_ ? std::optional(version_) : std::nullopt; }
  // It holds nothing that could not be had again.
  bool IsIdle() const { return !store_ && requests_.empty() && connections_.empty(); }

  void OnCommand(const std::shared_ptr<Client>& client, proto::DatabaseCommand command);
  void OnClientHasRoom(const Client& client);
  // Aborts what it has not asked to commit.
  void OnClientGone(const Client& client);
  void Advance();

 private:
  using ConnectionKey = std::pair<const Client*, uint64_t>;

  struct OpenRequest {
    std::shared_ptr<Client> client;
    uint64_t id;
    proto::DatabaseCommand::Open wish;
    bool has_told_others = false;
    bool is_blocked = false;
  };
  struct Connection {
    std::shared_ptr<Client> client;
    std::map<uint64_t, uint64_t> orders = {};  // Of its transactions, by the renderer's ids.
    bool is_closing = false;
    bool owes_answer = false;  // To a versionchange event.
  };
  struct Scheduled {
    ConnectionKey connection;
    std::unique_ptr<HostedTransaction> transaction;
  };

  // These return false while the request has to wait.
  bool Process(OpenRequest& request);
  bool CloseOthersFor(OpenRequest& request, uint64_t new_version);
  void StartUpgrade(const OpenRequest& request, uint64_t new_version);
  void Destroy();

  HostedTransaction& Schedule(const ConnectionKey& key, std::unique_ptr<HostedTransaction> transaction);
  void Run(uint64_t order);
  void Finish(uint64_t order, const std::optional<proto::DatabaseError>& error);
  void RemoveIfClosed(const ConnectionKey& key);

  Bucket& bucket_;
  const std::string name_;
  std::unique_ptr<BackingStore> store_;
  uint64_t version_ = 0;
  std::deque<OpenRequest> requests_;
  std::map<ConnectionKey, Connection> connections_;
  bool is_upgrading_ = false;

  StoreLocks locks_;
  std::map<uint64_t, Scheduled> transactions_;  // In order of creation.
  std::set<uint64_t> candidates_;               // Those that may have something to do.
  uint64_t last_order_ = 0;
};

}  // namespace bulkhead::browser::idb
