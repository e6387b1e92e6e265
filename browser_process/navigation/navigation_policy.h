#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/http/headers.h"
#include "browser_process/navigation/navigation_request.h"

// Where a page may send which frame, and who may put a page in a frame.
namespace bulkhead::browser {

class FrameHost;

// These give the reason, if it may not.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#allowed-to-navigate
std::optional<std::string> RefuseTarget(const FrameHost& source, const FrameHost& target);
std::optional<std::string> RefuseUrl(const Url& url, const Principal& source, bool is_child_frame);

// X-Frame-Options and Content-Security-Policy's frame-ancestors. `ancestors` are the origins around the frame.
// https://html.spec.whatwg.org/multipage/speculative-loading.html#the-x-frame-options-header
bool MayBeFramed(const HttpHeaders& headers, const Url& url, std::span<const Origin> ancestors);

// Each violation is reported to the document of `owner`, if that is not null, as one of `told_url`.
bool PoliciesAllow(const PolicyList& policies, std::string_view effective, const Url& url, bool is_redirected,
                   const Url& told_url, FrameHost* owner);

// What Content-Security-Policy's sandbox directives forbid.
SandboxFlags SandboxOf(const HttpHeaders& headers);

}  // namespace bulkhead::browser
