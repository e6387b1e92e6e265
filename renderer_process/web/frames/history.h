#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

class FrameController;
class ScriptRealm;
class Window;

// The entries themselves are the browser's. https://html.spec.whatwg.org/multipage/nav-history-apis.html#history-3
class History final : public ScriptObject {
 public:
  static constexpr size_t kMaxStateSize = size_t{4} << 20;

  explicit History(Window& window);

  std::string_view InterfaceName() const override { return "History"; }
  void Trace(Visitor* visitor) const override;

  DomResult<uint32_t> Length() const;
  DomResult<ScriptValue*> State(ScriptRealm& realm);
  // Empty for null.
  const std::string& SerializedState() const { return serialized_state_; }
  void SetSerializedState(std::string state);
  DomResult<std::string_view> ScrollRestoration() const;
  DomResult<void> SetScrollRestoration(std::string_view mode);
  bool IsScrollManual() const { return is_scroll_manual_; }
  void SetScrollManual(bool is_manual) { is_scroll_manual_ = is_manual; }

  DomResult<void> Go(std::optional<int32_t> delta);
  DomResult<void> Back() { return Go(-1); }
  DomResult<void> Forward() { return Go(1); }

  template <dom::HistoryHandling kHandling>
  DomResult<void> AddState(ScriptRealm& realm, ScriptValue& data, const DomString& /*unused*/,
                           const std::optional<Nullable<DomString>>& url) {
    return PushOrReplace(realm, data, url && *url ? **url : DomString(), kHandling);
  }

 private:
  DomResult<FrameController*> ActiveController() const;
  DomResult<void> PushOrReplace(ScriptRealm& realm, ScriptValue& data, const DomString& url,
                                dom::HistoryHandling handling);

  Member<Window> window_;
  std::string serialized_state_;
  // Read when first asked for, and again if another world asks.
  Member<ScriptValue> state_;
  Member<ScriptRealm> state_realm_;
  bool is_scroll_manual_ = false;
};

struct PopStateEventInit : dom::EventInit {
  bool has_ua_visual_transition = false;
  ScriptValue* state = nullptr;
};

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-popstateevent-interface
class PopStateEvent final : public dom::Event {
 public:
  PopStateEvent(Atom type, const PopStateEventInit& init)
      : Event(std::move(type), init), has_ua_visual_transition_(init.has_ua_visual_transition), state_(init.state) {}

  std::string_view InterfaceName() const override { return "PopStateEvent"; }
  void Trace(Visitor* visitor) const override;

  bool HasUaVisualTransition() const { return has_ua_visual_transition_; }
  ScriptValue* State() const { return state_.Get(); }

 private:
  bool has_ua_visual_transition_;
  Member<ScriptValue> state_;
};

}  // namespace bulkhead::web
