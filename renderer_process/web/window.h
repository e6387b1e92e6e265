#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/time.h"
#include "renderer_process/web/animation_frames.h"
#include "renderer_process/web/frame_client.h"
#include "renderer_process/web/frames/window_security.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/storage/storage_backend.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::web {

class BrowsingContext;
class History;
class Location;
class Navigator;
class NavigatorDevices;
class Screen;
class UserActivation;
class VisualViewport;
class Storage;

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-window-object
class Window final : public GlobalScope {
 public:
  // Keep the window alive until Detach().
  Window(dom::Document& document, FrameClient& client, BrowsingContext& frame, WindowSecurity security);
  // One that is alone in a frame of its own, and is what its URL says.
  Window(dom::Document& document, FrameClient& client);

  // Goes on with another document of the same origin, in place of the frame's first, blank one.
  void TakeOver(dom::Document& document, FrameClient& client, WindowSecurity security);

  // The window that shows the document, if any.
  static Window* Of(const dom::Document& document);

  std::string_view InterfaceName() const override { return "Window"; }
  void Trace(Visitor* visitor) const override;
  bool IsWindow() const override { return true; }
  void Detach() override;
  const Url& GetUrl() const override;
  const Url& BaseUrl() const override;
  std::optional<Url> EncodingParseUrl(DomStringView text) const override;
  Origin GetOrigin() const override { return security_.origin; }
  bool IsSecureContext() const override { return security_.is_secure_context; }
  const WindowSecurity& Security() const { return security_; }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): the same client, by its narrower type.
  FrameClient* Client() const { return static_cast<FrameClient*>(GlobalScope::Client()); }
  dom::Document& GetDocument() const { return *document_; }
  // The frame that it was made for, which may have gone on to another window since.
  BrowsingContext& Frame() const { return *frame_; }
  FrameController* Controller() const { return IsDetached() ? nullptr : Client()->Controller(); }
  DeviceAccess* Devices() const { return IsDetached() ? nullptr : Client()->Devices(); }
  // https://html.spec.whatwg.org/multipage/document-lifecycle.html#completely-loaded
  bool IsCompletelyLoaded() const { return is_completely_loaded_; }
  void MarkCompletelyLoaded() { is_completely_loaded_ = true; }

  Location& GetLocation();
  // No status bar shows it.
  const DomString& Status() const { return status_; }
  void SetStatus(DomString status) { status_ = std::move(status); }
  History& GetHistory();
  Navigator& GetNavigator();
  NavigatorDevices& GetNavigatorDevices();
  UserActivation& GetUserActivation();
  Screen& GetScreen();
  VisualViewport& GetVisualViewport();
  DomResult<Storage*> GetStorage(StorageType type);
  DomResult<Storage*> LocalStorage() { return GetStorage(StorageType::kLocal); }
  DomResult<Storage*> SessionStorage() { return GetStorage(StorageType::kSession); }
  Size ViewportSize() const { return IsDetached() ? Size() : Client()->ViewportSize(); }

  uint32_t RequestAnimationFrame(AnimationFrames::FrameCallback& callback);
  void CancelAnimationFrame(uint32_t handle) { animation_frames_.Cancel(handle); }
  // The animation frame step of "update the rendering".
  void RunAnimationFrameCallbacks(TimeTicks frame_time) { animation_frames_.Run(RelativeTime(frame_time)); }

  void FireHashChangeSoon(const Url& old_url, const Url& new_url);

  void FirePopState();

 private:
  Member<dom::Document> document_;
  Member<BrowsingContext> frame_;
  WindowSecurity security_;
  bool is_completely_loaded_ = false;
  DomString status_;
  Member<Location> location_;
  Member<History> history_;
  Member<Navigator> navigator_;
  Member<NavigatorDevices> navigator_devices_;
  Member<UserActivation> user_activation_;
  Member<Screen> screen_;
  Member<VisualViewport> visual_viewport_;
  std::array<Member<Storage>, 2> storages_;
  AnimationFrames animation_frames_;
};

}  // namespace bulkhead::web
