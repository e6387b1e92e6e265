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

// By the file's extension, in any case, or else by its contents.
std::string MimeTypeOfFile(std::string_view path, std::string_view contents);

}  // namespace bulkhead
