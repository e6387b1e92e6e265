#pragma once

#include <memory>
#include <string_view>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/loader/broadcasts.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// Every message goes through the browser, so that all receivers, in whichever processes, get them in one order.
// https://html.spec.whatwg.org/multipage/web-messaging.html#broadcasting-to-other-browsing-contexts
class BroadcastChannel final : public dom::EventTarget {
 public:
  static DomResult<BroadcastChannel*> Create(ScriptRealm& realm, DomString name);
  BroadcastChannel(GlobalScope& global, DomString name);

  std::string_view InterfaceName() const override { return "BroadcastChannel"; }
  void Trace(Visitor* visitor) const override;

  const DomString& Name() const { return name_; }
  DomResult<void> PostMessage(ScriptRealm& realm, ScriptValue& message);
  void Close();

 private:
  void Deliver(std::string bytes);

  Member<GlobalScope> global_;
  DomString name_;
  bool is_closed_ = false;
  std::unique_ptr<loader::BroadcastLine> line_;
};

}  // namespace bulkhead::web
