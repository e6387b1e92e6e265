#include "renderer_process/web/url/dom_url.h"

#include "renderer_process/web/url/url_search_params.h"

namespace bulkhead::web {

DomResult<DomUrl*> DomUrl::Create(const std::string& url, const std::optional<std::string>& base) {
  if (DomUrl* parsed = Parse(url, base)) return parsed;
  return Fail(DomError::kTypeError, "Invalid URL");
}

DomUrl* DomUrl::Parse(const std::string& url, const std::optional<std::string>& base) {
  const std::optional<Url> parsed_base = base ? Url::Parse(*base) : std::nullopt;
  if (base && !parsed_base) return nullptr;
  std::optional<Url> parsed = Url::Parse(url, parsed_base ? &*parsed_base : nullptr);
  return parsed ? Make<DomUrl>(*std::move(parsed)) : nullptr;
}

void DomUrl::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(params_);
}

const Url& DomUrl::GetUrl() {
  if (std::exchange(query_is_stale_, false)) url_.SetSearch(params_->ToString());
  return url_;
}

void DomUrl::SetUrl(Url url) {
  url_ = std::move(url);
  query_is_stale_ = false;
  if (params_) params_->entries_ = ParseFormUrlEncoded(url_.Query().value_or(""));
}

DomResult<void> DomUrl::SetHref(const std::string& href) {
  std::optional<Url> parsed = Url::Parse(href);
  if (!parsed) return Fail(DomError::kTypeError, "Invalid URL");
  SetUrl(*std::move(parsed));
  return {};
}

UrlSearchParams& DomUrl::SearchParams() {
  if (!params_) params_ = Make<UrlSearchParams>(ParseFormUrlEncoded(url_.Query().value_or("")), this);
  return *params_;
}

}  // namespace bulkhead::web
