#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/url/origin.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::web {

// What the browser has decided about a window, which its URL alone does not tell, and what document.domain has made
// of that. Two windows that can join in this way are of one site, and so share a renderer anyway.
struct WindowSecurity {
  // Whether script of one may touch the other. https://html.spec.whatwg.org/multipage/browsers.html#same-origin-domain
  bool IsSameOriginDomain(const WindowSecurity& other) const;
  // Whether they may share compiled code. https://html.spec.whatwg.org/multipage/webappapis.html#agent-cluster-key
  bool IsInAgentClusterOf(const WindowSecurity& other) const;

  // https://html.spec.whatwg.org/multipage/browsers.html#relaxing-the-same-origin-restriction
  std::string Domain() const;
  DomResult<void> SetDomain(std::string_view text) const;
  bool HasSetDomain() const { return !domain->empty(); }

  Origin origin;
  bool is_secure_context = false;
  bool is_origin_keyed = false;
  // Empty until it is set. A blank or srcdoc document shares its maker's.
  std::shared_ptr<std::string> domain = std::make_shared<std::string>();
};

}  // namespace bulkhead::web
