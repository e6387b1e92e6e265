#include "renderer_process/web/indexed_db/open_request.h"

#include "renderer_process/web/indexed_db/connection.h"
#include "renderer_process/web/indexed_db/factory.h"
#include "renderer_process/web/indexed_db/transaction.h"
#include "renderer_process/web/indexed_db/version_change_event.h"

namespace bulkhead::web::idb {

OpenRequest::OpenRequest(Factory& factory)
    : Request(factory.Realm(), nullptr, nullptr, nullptr, Yield::kNothing), factory_(&factory) {}

void OpenRequest::Trace(Visitor* visitor) const {
  Request::Trace(visitor);
  visitor->Trace(factory_);
  visitor->Trace(connection_);
}

void OpenRequest::OnEvent(const proto::DatabaseEvent& event) {
  if (event.has_upgrade_needed()) return Upgrade(event.id(), event.upgrade_needed());
  if (event.has_blocked())
    return void(FireEvent(
        VersionChangeEvent::Of("blocked"_name, event.blocked().old_version(), event.blocked().new_version())));
  if (event.has_deleted()) {
    Succeed(nullptr);
    return void(FireEvent(VersionChangeEvent::Of("success"_name, event.deleted().old_version(), 0)));
  }
  if (event.has_open_failed()) {
    FailWith(ExceptionFor(event.open_failed()));
  } else if (connection_ && connection_->IsClosing()) {
    FailWith(*Make<DomException>(DomError(DomError::kAbort, "The connection was closed during its upgrade.")));
  } else {
    if (!connection_) connection_ = &factory_->AddConnection(event.id(), event.opened());
    Succeed(&realm_->NewValue(*connection_));
  }
  FireEvent(NewOutcomeEvent());
}

// https://w3c.github.io/IndexedDB/#upgrade-a-database
void OpenRequest::Upgrade(uint64_t id, const proto::DatabaseEvent::Upgrade& upgrade) {
  connection_ = &factory_->AddConnection(id, upgrade.schema());
  transaction_ = &connection_->BeginUpgrade(*this, upgrade.new_version());
  Succeed(&realm_->NewValue(*connection_));
  transaction_->FireWhileActive(
      *this, VersionChangeEvent::Of("upgradeneeded"_name, upgrade.schema().version(), upgrade.new_version()));
}

void OpenRequest::DidFinishUpgrade(bool was_aborted) {
  transaction_ = nullptr;
  if (!was_aborted) return;
  MarkPending();
  connection_->Close();
}

}  // namespace bulkhead::web::idb
