#include "renderer_process/html/parser/preload_scanner.h"

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/elements/document_elements.h"
#include "renderer_process/html/elements/html_link_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/parser/tree_builder.h"
#include "renderer_process/html/scripts/script_loader.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::html {

void PreloadScanner::Scan(DomStringView text, HtmlDocument& document) {
  input_.Append(text);
  while (const Token* token = tokenizer_.Next(input_)) {
    if (token->IsEndTag("template"_name) && template_depth_ > 0) --template_depth_;
    if (token->IsEndTag("picture"_name)) in_picture_ = false;
    if (token->type != TokenType::kStartTag) continue;
    // A self-closing <title/> or <style/> is SVG's, and has no content.
    if (!token->self_closing) tokenizer_.SetState(TreeBuilder::StateInside(token->name.Known(), /*scripting=*/true));
    if (token->IsStartTag("template"_name)) ++template_depth_;
    if (template_depth_ == 0 && !has_met_policy_) ScanStartTag(*token, document);
  }
}

void PreloadScanner::ScanStartTag(const Token& token, HtmlDocument& document) {
  loader::Fetcher& fetcher = document.Host()->GetFetcher();
  const auto attribute = [&](const Atom& name) { return token.FindAttribute(name); };
  const std::optional<ReferrerPolicy> policy = ReferrerPolicyIn(attribute("referrerpolicy"_name));
  const auto preload = [&](loader::Request request) {
    request.referrer_policy = policy;
    request.metadata.is_parser_inserted = true;
    if (const DomString* nonce = attribute("nonce"_name)) request.metadata.nonce = nonce->ToUtf8();
    fetcher.Preload(std::move(request));
  };
  switch (token.name.Known()) {
    case "meta"_name:
      if (const DomString* pragma = attribute("http-equiv"_name))
        has_met_policy_ = EqualsIgnoringAsciiCase(*pragma, "content-security-policy");
      return ApplyReferrerMeta(fetcher, attribute("name"_name), attribute("content"_name));
    case "base"_name:
      if (attribute("href"_name) && !base_url_ && document.BaseUrl() == document.GetUrl()) {
        base_url_ = document.ParseUrl(*attribute("href"_name));
      }
      return;
    case "picture"_name: in_picture_ = true; return;
    case "script"_name: {
      const ScriptType type = ClassifyScript(attribute("type"_name), attribute("language"_name));
      if (type != ScriptType::kModule && (type != ScriptType::kClassic || attribute("nomodule"_name))) return;
      if (std::optional<Url> url = NewUrl(attribute("src"_name), document)) {
        preload(ScriptRequest(*std::move(url), attribute("crossorigin"_name), type));
      }
      return;
    }
    case "link"_name:
      if (!attribute("rel"_name) || !IsStyleSheetRel(*attribute("rel"_name)) || attribute("disabled"_name)) return;
      if (std::optional<Url> url = NewUrl(attribute("href"_name), document)) {
        preload({.url = *std::move(url), .destination = loader::Destination::kStyle});
      }
      return;
    case "img"_name:
      // Where there is a choice of images, the element makes it.
      if (in_picture_ || attribute("srcset"_name)) return;
      if (const std::optional<Url> url = NewUrl(attribute("src"_name), document)) {
        loader::Request request = {.url = *url, .destination = loader::Destination::kImage};
        if (fetcher.Policies().AllowsRequest(request, /*is_guess=*/true)) document.GetImageCache().Load(*url, policy);
      }
      return;
    default: return;
  }
}

std::optional<Url> PreloadScanner::NewUrl(const DomString* attribute, const HtmlDocument& document) {
  if (!attribute || attribute->empty() || attribute->View().StartsWith("data:")) return std::nullopt;
  std::optional<Url> url = base_url_ ? Url::Parse(attribute->ToUtf8(), &*base_url_) : document.ParseUrl(*attribute);
  return url && seen_.insert(url->Href()).second ? url : std::nullopt;
}

}  // namespace bulkhead::html
