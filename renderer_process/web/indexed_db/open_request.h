#pragma once

#include "renderer_process/web/indexed_db/request.h"

namespace bulkhead::web::idb {

class Connection;
class Factory;

// A request to open a database, or to delete one. https://w3c.github.io/IndexedDB/#idbopendbrequest
class OpenRequest final : public Request {
 public:
  explicit OpenRequest(Factory& factory);
  std::string_view InterfaceName() const override { return "IDBOpenDBRequest"; }
  void Trace(Visitor* visitor) const override;

  void OnEvent(const proto::DatabaseEvent& event);
  void DidFinishUpgrade(bool was_aborted);

 private:
  void Upgrade(uint64_t id, const proto::DatabaseEvent::Upgrade& upgrade);

  Member<Factory> factory_;
  Member<Connection> connection_;
};

}  // namespace bulkhead::web::idb
