#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/http/referrer_policy.h"
#include "base/url/url.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::loader {
class Fetcher;
enum class CredentialsMode : uint8_t;
}  // namespace bulkhead::loader

namespace bulkhead::dom {

class Document;
class Element;
class ModuleHost;

// https://html.spec.whatwg.org/#classic-script
struct ClassicScript {
  DomString source;
  std::string url;
  uint32_t line = 0;  // Where an inline script starts in its document, counted from 0.
  uint32_t column = 0;
  bool muted_errors = false;  // It came from another origin without CORS.
  // These are for its imports. https://html.spec.whatwg.org/#script-fetch-options
  std::string nonce = {};
  std::string base_url = {};                                // If that is not `url`.
  std::optional<loader::CredentialsMode> credentials = {};  // By default, same-origin.
  std::optional<ReferrerPolicy> referrer_policy = {};
};

// What a document needs from the frame that shows it. Documents made by script have no host, so they load nothing
// and run nothing. The host calls Document::Detach() before it goes away.
class DocumentHost {
 public:
  virtual loader::Fetcher& GetFetcher() = 0;
  // Runs `fetch`, and makes the next screenshot wait for the images that it asks for.
  virtual void DelayScreenshotFor(const std::function<void()>& fetch) { fetch(); }
  virtual EventTarget* GetWindow() = 0;

  // Runs the script, reports its exception, and then drains microtasks if no other script is on the stack.
  virtual void RunClassicScript(const ClassicScript& script) = 0;
  // Null for a frame with no script engine.
  virtual ModuleHost* Modules() { return nullptr; }
  // Compiles `owner`'s handler attribute for events of `type` at `target`, which is `owner` or, for a body's onload
  // and the like, the window. A syntax error is reported, and gives null.
  virtual EventListener* CompileEventHandler(EventTarget& target, Element& owner, const Atom& type,
                                             const DomString& source) = 0;

  // document.cookie, in UTF-8.
  virtual std::string GetCookies() = 0;
  virtual void SetCookie(std::string_view cookie) = 0;
  // Navigates this document's frame or another, with this document as the one that asks.
  virtual void Navigate(NavigationParams params) = 0;
  virtual SandboxFlags Sandbox() const { return 0; }
  // The content of a <meta> that sets a Content Security Policy.
  virtual void AddMetaPolicy(std::string_view /*content*/) {}

  // The frame has a blank document at once. Null if there can be no more frames.
  virtual Navigable* CreateChildFrame(Element& /*owner*/, const ChildFrameSettings&, bool /*will_navigate*/) {
    return nullptr;
  }
  virtual void UpdateChildFrame(Navigable&, const ChildFrameSettings&) {}
  // Runs no script.
  virtual void DestroyChildFrame(Navigable&) {}
  // Style and layout call this first, since the size of a child frame is up to its parent's layout.
  virtual void UpdateViewport() {}

  // A file input has been activated.
  virtual void ChooseFiles(Element& /*input*/) {}

  virtual void Warn(std::string_view message) = 0;
  // Asks for "update the rendering". Cheap to call often.
  virtual void ScheduleFrame() = 0;

  // Keys are for this document from now on.
  virtual void DidFocus() {}

  virtual void DidChangeTitle(const DomString& title) = 0;
  // The steps of document.open() that concern the frame. `writer` is the document whose script has called it.
  virtual bool MayBeOpenedBy(const Document& /*writer*/) const { return true; }
  virtual void WillOpen(bool /*is_about_to_refresh*/) {}
  virtual void DidOpen(const Document* /*writer*/) {}
  // The task that has opened it has not closed it.
  virtual void DidLeaveOpen() {}
  // These follow the DOMContentLoaded event, and the load and pageshow events.
  virtual void DidLoadDomContent() = 0;
  virtual void DidLoad() = 0;

 protected:
  ~DocumentHost() = default;
};

}  // namespace bulkhead::dom
