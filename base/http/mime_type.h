#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead {

class HttpHeaders;

// https://mimesniff.spec.whatwg.org/#understanding-mime-types
class MimeType {
 public:
  // `input` has a byte for each character, as a header does.
  static std::optional<MimeType> Parse(std::string_view input);
  // From Content-Type. https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
  static std::optional<MimeType> Extract(const HttpHeaders& headers);

  // "text/html", in lower case.
  const std::string& Essence() const { return essence_; }
  std::optional<std::string_view> Parameter(std::string_view name) const;
  void SetParameter(std::string_view name, std::string_view value);
  std::string Serialize() const;

 private:
  std::string essence_;
  std::vector<std::pair<std::string, std::string>> parameters_;
};

// These take an essence. https://mimesniff.spec.whatwg.org/#mime-type-groups
bool IsJavaScriptMimeType(std::string_view essence);
bool IsJsonMimeType(std::string_view essence);
bool IsXmlMimeType(std::string_view essence);

}  // namespace bulkhead
