#pragma once

#include <cstddef>
#include <string>

#include "base/url/url.h"

namespace bulkhead::browser {

// The name under --output-dir of the results of argument `number`, as in "07-example.com-docs", without an extension.
// The number makes it unique, and it holds only letters, digits, dots and hyphens.
std::string ResultNameOf(const Url& url, size_t number, size_t count);

}  // namespace bulkhead::browser
