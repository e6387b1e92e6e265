#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/encoding.h"

// https://url.spec.whatwg.org/#application/x-www-form-urlencoded
namespace bulkhead {

// Names and values, in valid UTF-8.
using FormEntries = std::vector<std::pair<std::string, std::string>>;

FormEntries ParseFormUrlEncoded(std::string_view bytes);
std::string SerializeFormUrlEncoded(const FormEntries& entries, Encoding encoding = Encoding::Utf8());

}  // namespace bulkhead
