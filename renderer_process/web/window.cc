#include "renderer_process/web/window.h"

#include <string>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/web/events/hash_change_event.h"
#include "renderer_process/web/location.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/storage/storage.h"

namespace bulkhead::web {

Window::Window(dom::Document& document, FrameClient& client) : GlobalScope(client), document_(&document) {}

Window* Window::Of(const dom::Document& document) {
  return document.Host() ? static_cast<Window*>(document.Host()->GetWindow()) : nullptr;
}

void Window::Trace(Visitor* visitor) const {
  GlobalScope::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(location_);
  visitor->Trace(navigator_);
  visitor->Trace(screen_);
  TraceAll(visitor, storages_);
  animation_frames_.Trace(visitor);
}

void Window::Detach() {
  GlobalScope::Detach();
  animation_frames_.CancelAll();
}

const Url& Window::GetUrl() const { return document_->GetUrl(); }

const Url& Window::BaseUrl() const { return document_->BaseUrl(); }

std::optional<Url> Window::EncodingParseUrl(DomStringView text) const { return document_->ParseUrl(text); }

Location& Window::GetLocation() {
  if (!location_) location_ = Make<Location>(*this);
  return *location_;
}

Navigator& Window::GetNavigator() {
  if (!navigator_) navigator_ = Make<Navigator>(IsDetached() ? std::string_view() : Client()->UserAgent());
  return *navigator_;
}

Screen& Window::GetScreen() {
  if (!screen_) screen_ = Make<Screen>(ViewportSize());
  return *screen_;
}

// https://html.spec.whatwg.org/multipage/webstorage.html#dom-localstorage
DomResult<Storage*> Window::GetStorage(StorageType type) {
  Member<Storage>& storage = storages_[std::to_underlying(type)];
  if (storage) return storage.Get();
  StorageBackend* backend = IsDetached() ? nullptr : Client()->GetStorageBackend();
  if (!backend) return Fail(DomError::kSecurity, "A document with an opaque origin has no storage.");
  storage = Make<Storage>(*this, type, *backend);
  return storage.Get();
}

uint32_t Window::RequestAnimationFrame(AnimationFrames::FrameCallback& callback) {
  if (!IsDetached()) Client()->ScheduleFrame();
  return animation_frames_.Request(callback);
}

void Window::FireHashChangeSoon(const Url& old_url, const Url& new_url) {
  Tasks().Post(scheduler::TaskSource::kDomManipulation,
               [this, init = HashChangeEventInit{{}, old_url.Href(), new_url.Href()}] {
                 FireEvent(*Make<HashChangeEvent>("hashchange"_name, init));
               });
}

DomResult<void> Window::PostMessage(ScriptRealm& sender, ScriptValue& message, std::string_view target_origin,
                                    ScriptValue* transfer) {
  // 4-5, 8.1. "/" is the sender's own origin.
  GlobalScope& source = sender.Global();
  bool accepted = target_origin == "*";
  if (target_origin == "/") {
    accepted = &source == this || source.GetOrigin().IsSameOrigin(GetOrigin());
  } else if (!accepted) {
    const std::optional<Url> url = Url::Parse(target_origin);
    if (!url) return Fail(DomError::kSyntax, "Invalid target origin '" + std::string(target_origin) + "'.");
    accepted = Origin::Of(*url).IsSameOrigin(GetOrigin());
  }
  SerializedValue* serialized = sender.Serialize(message, transfer);
  if (!serialized || !accepted) return {};
  Tasks().Post(scheduler::TaskSource::kPostedMessage,
               [this, serialized = Persistent(serialized), source = Persistent(&source)] {
                 FireEvent(*Make<MessageEvent>(*serialized, source->SerializedOrigin(), source.Get()));
               });
  return {};
}

}  // namespace bulkhead::web
