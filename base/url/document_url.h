#pragma once

#include "base/url/url.h"

// Rules about a document's own URL, which the renderer applies and the browser checks.
namespace bulkhead {

inline bool IsAboutSrcdoc(const Url& url) { return url.Scheme() == "about" && url.Pathname() == "srcdoc"; }

// Whether history.pushState() may make the change.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#can-have-its-url-rewritten
inline bool CanRewriteUrl(const Url& from, const Url& to) {
  if (from.Scheme() != to.Scheme() || from.Username() != to.Username() || from.Password() != to.Password() ||
      from.Host() != to.Host()) {
    return false;
  }
  if (to.IsHttp()) return true;
  return to.Scheme() == "file" ? from.Pathname() == to.Pathname()
                               : from.HrefWithoutFragment() == to.HrefWithoutFragment();
}

}  // namespace bulkhead
