#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/time.h"
#include "renderer_process/web/animation_frames.h"
#include "renderer_process/web/frame_client.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/storage/storage_backend.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::web {

class Location;
class Navigator;
class Screen;
class Storage;

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
class Window final : public GlobalScope {
 public:
  // performance.now() counts from the moment of construction. Keep the window alive until Detach().
  Window(dom::Document& document, FrameClient& client);

  // The window that shows the document, if any.
  static Window* Of(const dom::Document& document);

  std::string_view InterfaceName() const override { return "Window"; }
  void Trace(Visitor* visitor) const override;
  bool IsWindow() const override { return true; }
  void Detach() override;
  const Url& GetUrl() const override;
  const Url& BaseUrl() const override;
  std::optional<Url> EncodingParseUrl(DomStringView text) const override;

  FrameClient* Client() const { return static_cast<FrameClient*>(GlobalScope::Client()); }
  dom::Document& GetDocument() const { return *document_; }
  Location& GetLocation();
  Navigator& GetNavigator();
  Screen& GetScreen();
  DomResult<Storage*> GetStorage(StorageType type);
  DomResult<Storage*> LocalStorage() { return GetStorage(StorageType::kLocal); }
  DomResult<Storage*> SessionStorage() { return GetStorage(StorageType::kSession); }
  const DomString& Name() const { return name_; }
  void SetName(DomString name) { name_ = std::move(name); }
  Size ViewportSize() const { return IsDetached() ? Size() : Client()->ViewportSize(); }

  uint32_t RequestAnimationFrame(AnimationFrames::FrameCallback& callback);
  void CancelAnimationFrame(uint32_t handle) { animation_frames_.Cancel(handle); }
  // The animation frame step of "update the rendering".
  void RunAnimationFrameCallbacks(TimeTicks frame_time) { animation_frames_.Run(RelativeTime(frame_time)); }

  void FireHashChangeSoon(const Url& old_url, const Url& new_url);

  // https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
  DomResult<void> PostMessage(ScriptRealm& sender, ScriptValue& message, std::string_view target_origin,
                              ScriptValue* transfer);

 private:
  Member<dom::Document> document_;
  Member<Location> location_;
  Member<Navigator> navigator_;
  Member<Screen> screen_;
  std::array<Member<Storage>, 2> storages_;
  AnimationFrames animation_frames_;
  DomString name_;
};

}  // namespace bulkhead::web
