#include "renderer_process/web/window.h"

#include <string>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/web/devices/navigator_devices.h"
#include "renderer_process/web/events/hash_change_event.h"
#include "renderer_process/web/fetch/form_data.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/location.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/storage/storage.h"
#include "renderer_process/web/visual_viewport.h"

namespace bulkhead::web {

Window::Window(dom::Document& document, FrameClient& client, BrowsingContext& frame, WindowSecurity security)
    : GlobalScope(client), document_(&document), frame_(&frame), security_(std::move(security)) {
  html::HtmlDocument::Of(document).form_data_hook = FormData::OfferToScript;
}

Window::Window(dom::Document& document, FrameClient& client)
    : Window(document, client, *Make<BrowsingContext>(1, nullptr), {Origin::Of(document.GetUrl())}) {
  security_.is_secure_context = GlobalScope::IsSecureContext();
  frame_->SetLocalWindow(this);
}

void Window::TakeOver(dom::Document& document, FrameClient& client, WindowSecurity security) {
  security_ = std::move(security);
  is_completely_loaded_ = false;
  document_ = &document;
  html::HtmlDocument::Of(document).form_data_hook = FormData::OfferToScript;
  SetClient(client);
  storages_ = {};
}

Window* Window::Of(const dom::Document& document) {
  return document.Host() ? static_cast<Window*>(document.Host()->GetWindow()) : nullptr;
}

void Window::Trace(Visitor* visitor) const {
  GlobalScope::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(frame_);
  visitor->Trace(location_);
  visitor->Trace(history_);
  visitor->Trace(navigator_);
  visitor->Trace(navigator_devices_);
  visitor->Trace(user_activation_);
  visitor->Trace(screen_);
  visitor->Trace(visual_viewport_);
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

History& Window::GetHistory() {
  if (!history_) history_ = Make<History>(*this);
  return *history_;
}

Navigator& Window::GetNavigator() {
  if (!navigator_) navigator_ = Make<Navigator>(IsDetached() ? std::string_view() : Client()->UserAgent());
  return *navigator_;
}

NavigatorDevices& Window::GetNavigatorDevices() {
  if (!navigator_devices_) navigator_devices_ = Make<NavigatorDevices>(*this);
  return *navigator_devices_;
}

UserActivation& Window::GetUserActivation() {
  if (!user_activation_) user_activation_ = Make<UserActivation>();
  return *user_activation_;
}

VisualViewport& Window::GetVisualViewport() {
  if (!visual_viewport_) visual_viewport_ = Make<VisualViewport>(GetDocument());
  return *visual_viewport_;
}

Screen& Window::GetScreen() {
  if (!screen_) screen_ = Make<Screen>(*this);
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

void Window::FirePopState() {
  if (!HasEventListeners("popstate"_name)) return;
  PopStateEventInit init;
  init.state = GetHistory().State(*Realms().front()).value_or(nullptr);
  FireEvent(*Make<PopStateEvent>("popstate"_name, init));
}

}  // namespace bulkhead::web
