#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace bulkhead::html {

// One entry of a form, in UTF-8. With a `file_name`, `value` is the file's content.
struct FormPart {
  std::string_view name;
  std::string_view value;
  std::optional<std::string_view> file_name = {};
  std::string_view file_type = {};
};

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#multipart-form-data
std::string EncodeMultipart(std::span<const FormPart> parts, std::string_view boundary);
// One that no part contains.
std::string ChooseBoundary(std::span<const FormPart> parts);

}  // namespace bulkhead::html
