#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/http/referrer_policy.h"
#include "base/ids.h"
#include "browser_process/navigation/principal.h"

namespace bulkhead::browser {

// The document that has asked for a navigation.
struct Initiator {
  Principal principal;
  RendererId renderer;
  Url referrer = {};
  ReferrerPolicy referrer_policy = {};
  Url base_url = {};  // For a blank or srcdoc document to inherit.
  NavigationId document = {};
  FrameId frame = {};
};

// All that it takes to make a document, or to make it again from the session history.
struct NavigationRequest {
  // What to POST to an HTTP URL. For about:srcdoc, blob: and a script's result it is the document itself.
  struct Body {
    std::string content_type;
    std::string bytes;
  };

  Url url = {};
  std::optional<Initiator> initiator = {};  // Absent when the user asked.
  std::shared_ptr<const Body> body = {};
  std::optional<std::string> download_name = {};  // A link's `download` attribute.
  bool is_program = false;                        // The URL is a script, to be run in a blank page.
  bool is_form_submission = false;
  bool is_script_result = false;  // A javascript: URL has replaced the document at `url`.
  // One that a DevTools client has named.
  std::optional<Url> referrer = {};
  ReferrerPolicy referrer_policy = {};
};

// Why a navigation is made, which decides what it does to the session history.
struct NavigationCause {
  enum class Kind : uint8_t {
    kPush,
    kReplace,
    kRevisit,  // A reload, or a step back or forward: to `entry_id`.
    kInitial,  // The blank document that a frame starts with.
  };

  bool IsTraversal() const { return kind == Kind::kRevisit && !is_reload; }

  Kind kind = Kind::kPush;
  int entry_id = 0;
  bool is_by_page = false;
  bool is_placeholder = false;  // For kInitial: another navigation follows at once.
  bool is_reload = false;
};

}  // namespace bulkhead::browser
