#pragma once

#include <cstdint>
#include <string_view>

namespace bulkhead {

// What a sandboxed frame may not do. Each bit forbids.
// https://html.spec.whatwg.org/multipage/browsers.html#sandboxing-flag-set
enum SandboxFlag : uint16_t {
  kSandboxNavigation = 1 << 0,  // Of frames other than its own descendants.
  kSandboxTopNavigation = 1 << 1,
  kSandboxPopups = 1 << 2,
  kSandboxPopupEscape = 1 << 3,  // Its popups inherit the flags.
  kSandboxOrigin = 1 << 4,
  kSandboxScripts = 1 << 5,
  kSandboxForms = 1 << 6,
  kSandboxModals = 1 << 7,
  kSandboxDownloads = 1 << 8,
  kSandboxTopNavigationByUser = 1 << 9,  // Without it, kSandboxTopNavigation is lifted just after a click or a key.
};
using SandboxFlags = uint32_t;

// The value of a sandbox attribute or of Content-Security-Policy's directive.
// https://html.spec.whatwg.org/multipage/browsers.html#parse-a-sandboxing-directive
SandboxFlags ParseSandboxingDirective(std::string_view tokens);

}  // namespace bulkhead
