#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/url/url.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

class UrlSearchParams;

// The URL interface. https://url.spec.whatwg.org/#url-class
class DomUrl final : public ScriptObject {
 public:
  static DomResult<DomUrl*> Create(const std::string& url, const std::optional<std::string>& base);
  // Null if it is not valid.
  static DomUrl* Parse(const std::string& url, const std::optional<std::string>& base);
  static bool CanParse(const std::string& url, const std::optional<std::string>& base) { return Parse(url, base); }

  explicit DomUrl(Url url) : url_(std::move(url)) {}

  std::string_view InterfaceName() const override { return "URL"; }
  void Trace(Visitor* visitor) const override;

  const Url& GetUrl();
  void SetUrl(Url url);
  DomResult<void> SetHref(const std::string& href);
  UrlSearchParams& SearchParams();

 private:
  friend class UrlSearchParams;

  Url url_;
  Member<UrlSearchParams> params_;
  // The query is written from `params_` only when it is read, so that adding a parameter takes constant time.
  bool query_is_stale_ = false;
};

}  // namespace bulkhead::web
