#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "base/url/url.h"
#include "renderer_process/html/images/image_source.h"
#include "renderer_process/html/parser/input_stream.h"
#include "renderer_process/html/parser/tokenizer.h"

namespace bulkhead::html {

class HtmlDocument;

// While the parser waits for a script, this reads ahead and starts fetching the scripts, style sheets and images that
// it will probably meet. It builds no tree, so a wrong guess costs only a request.
// https://html.spec.whatwg.org/#speculative-html-parsing
class PreloadScanner {
 public:
  // Each call continues where the last one stopped.
  void Scan(DomStringView text, HtmlDocument& document);

 private:
  dom::Namespace CurrentNamespace() const {
    return contexts_.empty() ? dom::Namespace::kHtml : contexts_.back().second;
  }
  void FollowNamespace(const Token& token);
  void ScanStartTag(const Token& token, HtmlDocument& document);
  // Absent if the attribute is absent, is no URL or has been seen before.
  std::optional<Url> NewUrl(const DomString* attribute, const HtmlDocument& document);

  InputStream input_;
  Tokenizer tokenizer_;
  std::optional<Url> base_url_;
  std::unordered_set<std::string> seen_;
  // The open elements that change the namespace of what is in them, with that namespace.
  std::vector<std::pair<Atom, dom::Namespace>> contexts_;
  uint32_t template_depth_ = 0;
  bool in_picture_ = false;
  std::optional<ImageSource> picture_source_;
  bool has_met_policy_ = false;  // One that is not in force yet, and may forbid what follows.
};

}  // namespace bulkhead::html
