#include "renderer_process/web/frames/history.h"

#include "base/url/document_url.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/messaging/portable_message.h"
#include "renderer_process/web/messaging/serialized_value.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

History::History(Window& window) : window_(&window) {}

void History::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
  visitor->Trace(state_);
  visitor->Trace(state_realm_);
}

DomResult<FrameController*> History::ActiveController() const {
  if (FrameController* controller = window_->Controller()) return controller;
  return Fail(DomError::kSecurity, "A document that is not in a frame has no history.");
}

DomResult<uint32_t> History::Length() const {
  return ActiveController().transform([this](FrameController*) { return window_->Frame().Top().history.length; });
}

DomResult<ScriptValue*> History::State(ScriptRealm& realm) {
  if (const DomResult<FrameController*> active = ActiveController(); !active) return std::unexpected(active.error());
  if (serialized_state_.empty()) return nullptr;
  if (state_realm_ != &realm) {
    state_ = realm.Deserialize(FromPortableMessage({serialized_state_, {}}, *window_));
    state_realm_ = &realm;
  }
  return state_.Get();
}

void History::SetSerializedState(std::string state) {
  serialized_state_ = std::move(state);
  state_ = nullptr;
  state_realm_ = nullptr;
}

DomResult<std::string_view> History::ScrollRestoration() const {
  return ActiveController().transform(
      [this](FrameController*) { return std::string_view(is_scroll_manual_ ? "manual" : "auto"); });
}

DomResult<void> History::SetScrollRestoration(std::string_view mode) {
  if (mode != "auto" && mode != "manual") return {};
  return ActiveController().transform([&](FrameController* frame) {
    is_scroll_manual_ = mode == "manual";
    frame->SetScrollManual(is_scroll_manual_);
  });
}

DomResult<void> History::Go(std::optional<int32_t> delta) {
  return ActiveController().transform([delta](FrameController* frame) { frame->TraverseHistory(delta.value_or(0)); });
}

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#shared-history-push/replace-state-steps
DomResult<void> History::PushOrReplace(ScriptRealm& realm, ScriptValue& data, const DomString& url,
                                       dom::HistoryHandling handling) {
  // 4. Serializing runs getters, which may even remove the frame, so the check of step 2 comes after it.
  SerializedValue* serialized = realm.Serialize(data, nullptr);
  if (!serialized) return {};
  const DomResult<FrameController*> controller = ActiveController();
  if (!controller) return std::unexpected(controller.error());
  std::string state = ToPortableMessage(*serialized, *window_).bytes;
  if (state.size() > kMaxStateSize)
    return Fail(DomError::kDataClone, "A history entry's state may have at most 4 MiB.");
  // 6.
  const std::optional<Url> new_url = url.empty() ? window_->GetUrl() : window_->EncodingParseUrl(url);
  if (!new_url || new_url->Href().size() > Url::kMaxLength || !CanRewriteUrl(window_->GetUrl(), *new_url)) {
    return Fail(DomError::kSecurity,
                "A document at '" + window_->GetUrl().Href() + "' cannot have that URL in its history.");
  }
  (*controller)->UpdateUrlAndHistory(*new_url, std::move(state), handling);
  return {};
}

void PopStateEvent::Trace(Visitor* visitor) const {
  Event::Trace(visitor);
  visitor->Trace(state_);
}

}  // namespace bulkhead::web
