#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/http/headers.h"

// https://mimesniff.spec.whatwg.org/#determining-the-computed-mime-type-of-a-resource
namespace bulkhead {

// No more of a body than this is ever looked at.
inline constexpr size_t kSniffLength = 1445;

// https://fetch.spec.whatwg.org/#determine-nosniff
bool HasNoSniff(const HttpHeaders& headers);

// Whether ComputeMimeType() would look at the body, and so is worth waiting for.
bool NeedsSniffing(const HttpHeaders& headers);

// The essence of the type that a navigation treats the response as.
std::string ComputeMimeType(const HttpHeaders& headers, std::string_view body_start);

// The extension may be in any case. Empty if it is not one that we know.
std::string_view MimeTypeOfExtension(std::string_view path);

// By the file's extension, or else by its contents.
std::string MimeTypeOfFile(std::string_view path, std::string_view contents);

}  // namespace bulkhead
