#pragma once

#include <string>
#include <string_view>

#include "base/http/headers.h"
#include "base/url/url.h"

namespace bulkhead::browser {

// Whether Content-Disposition asks for the response to be saved. https://www.rfc-editor.org/rfc/rfc6266
bool IsAttachment(const HttpHeaders& headers);

// From that header, or else a link's `download` attribute, or else the URL. It is one visible name in UTF-8, which can
// lead to no other folder. https://html.spec.whatwg.org/multipage/links.html#getting-the-suggested-filename
std::string SuggestFileName(const HttpHeaders& headers, std::string_view attribute, const Url& url);

}  // namespace bulkhead::browser
