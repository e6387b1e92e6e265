#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/http/referrer_policy.h"
#include "base/http/sandbox_flags.h"
#include "base/url/url.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::dom {

class Document;

// A frame, as the element that holds it sees it. To script it is the frame's WindowProxy.
// https://html.spec.whatwg.org/multipage/document-sequences.html#navigable
class Navigable : public EventTarget {
 public:
  // The browser's id of the frame, or 0 once that has gone.
  virtual uint32_t Id() const = 0;
  // Null if the document is in another renderer.
  virtual Document* LocalDocument() const = 0;
};

// What an <iframe> says about the frame inside it.
struct ChildFrameSettings {
  std::optional<DomString> name = {};
  SandboxFlags sandbox = 0;
  bool is_for_plugin_element = false;  // An <embed> or an <object>.
};

// A page that leaves while it is still loading is often only a redirect, and then keeps no place in the history.
enum class HistoryHandling : uint8_t { kPush, kReplace, kReplaceIfLoading };

// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
struct NavigationParams {
  struct Body {
    std::string content_type;
    std::string bytes;
  };

  Url url = {};
  HistoryHandling history = HistoryHandling::kPush;
  // Which frame: this one, or else the one that a link's `target` of this name chooses.
  Navigable* frame = nullptr;
  DomString target_name = {};
  bool no_opener = false;
  std::optional<ReferrerPolicy> referrer_policy = {};
  // For about:srcdoc it is the document itself, and for an HTTP URL what to POST.
  std::optional<Body> body = {};
  std::optional<DomString> download_name = {};  // The response is to be saved, and not shown.
  bool is_form_submission = false;
  bool is_first_of_frame = false;  // Its <iframe> has just been inserted, and is owed a load event.
};

}  // namespace bulkhead::dom
