#include "renderer_process/web/messaging/broadcast_channel.h"

#include "renderer_process/web/crypto.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/messaging/portable_message.h"

namespace bulkhead::web {

DomResult<BroadcastChannel*> BroadcastChannel::Create(ScriptRealm& realm, DomString name) {
  constexpr size_t kMaxNameLength = 65536;
  if (name.size() > kMaxNameLength) return Fail(DomError::kRangeError, "A channel's name may have 65,536 characters.");
  GlobalScope& global = realm.Global();
  auto* channel = Make<BroadcastChannel>(global, std::move(name));
  if (loader::BroadcastHub* hub = global.IsDetached() ? nullptr : global.Client()->Broadcasts()) {
    // To the browser a data: worker is of its document's origin, so its names are ones that nobody else can say.
    thread_local const std::string secret = RandomUuid();
    const std::string prefix = global.Client()->Fetcher().HasGivenUpOrigin() ? secret : "";
    channel->line_ = hub->Join(prefix + channel->name_.ToUtf8(),
                               [channel](std::string bytes) { channel->Deliver(std::move(bytes)); });
    global.KeepAlive(*channel, [channel] { channel->line_.reset(); });
  }
  return channel;
}

BroadcastChannel::BroadcastChannel(GlobalScope& global, DomString name) : global_(&global), name_(std::move(name)) {}

void BroadcastChannel::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
}

DomResult<void> BroadcastChannel::PostMessage(ScriptRealm& realm, ScriptValue& message) {
  if (is_closed_) return Fail(DomError::kInvalidState, "The channel is closed.");
  SerializedValue* serialized = realm.Serialize(message, nullptr);
  if (serialized && line_ && global_->Client()->Broadcasts())
    line_->Post(ToPortableMessage(*serialized, *global_).bytes);
  return {};
}

void BroadcastChannel::Close() {
  is_closed_ = true;
  line_.reset();
  global_->LetGo(*this);
}

void BroadcastChannel::Deliver(std::string bytes) {
  FireEvent(*Make<MessageEvent>(FromPortableMessage({std::move(bytes), {}}, *global_), global_->SerializedOrigin()));
}

}  // namespace bulkhead::web
