#pragma once

#include "base/url/origin.h"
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

// Whether a document of `origin` may come to have another URL at all. Beyond what pushState() allows, document.open()
// gives a blank document the URL of its writer, and a frame's first document may be "about:blank?anything".
inline bool CanTakeUrl(const Origin& origin, const Url& from, const Url& to) {
  return CanRewriteUrl(from, to) || (from.IsAboutBlank() && to.IsAboutBlank()) ||
         (to.IsHttp() && Origin::Of(to).IsSameOrigin(origin));
}

}  // namespace bulkhead
