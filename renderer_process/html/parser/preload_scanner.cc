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
#include "renderer_process/loader/potential_cors_request.h"

namespace bulkhead::html {

void PreloadScanner::Scan(DomStringView text, HtmlDocument& document) {
  input_.Append(text);
  while (const Token* token = tokenizer_.Next(input_)) {
    if (token->IsEndTag("template"_name) && template_depth_ > 0) --template_depth_;
    if (token->IsEndTag("picture"_name)) in_picture_ = false;
    FollowNamespace(*token);
    if (token->type != TokenType::kStartTag) continue;
    const bool is_html = CurrentNamespace() == dom::Namespace::kHtml;
    // A scan may start inside an SVG, where a self-closing <title/> or <style/> has no content.
    if (is_html && !token->self_closing)
      tokenizer_.SetState(TreeBuilder::StateInside(token->name.Known(), /*scripting=*/true));
    // What is in a declarative shadow root does load.
    if (token->IsStartTag("template"_name) && (template_depth_ > 0 || !token->FindAttribute("shadowrootmode"_name)))
      ++template_depth_;
    if (template_depth_ == 0 && !has_met_policy_ && CurrentNamespace() != dom::Namespace::kMathMl)
      ScanStartTag(*token, document);
  }
}

// Roughly as the tree builder would.
void PreloadScanner::FollowNamespace(const Token& token) {
  using enum dom::Namespace;
  if (token.type == TokenType::kEndTag && !contexts_.empty() && contexts_.back().first == token.name)
    contexts_.pop_back();
  if (token.type != TokenType::kStartTag) return;
  while (CurrentNamespace() != kHtml && TreeBuilder::BreaksOutOfForeignContent(token)) contexts_.pop_back();
  if (token.self_closing) return;
  if (token.name == "svg"_name || token.name == "math"_name)
    contexts_.emplace_back(token.name, token.name == "svg"_name ? kSvg : kMathMl);
  if (token.name == "foreignobject"_name && CurrentNamespace() == kSvg) contexts_.emplace_back(token.name, kHtml);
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
  const auto preload_image = [&](const DomString* source) {
    const std::optional<Url> url = NewUrl(source, document);
    if (!url) return;
    loader::Request request = {.url = *url, .destination = loader::Destination::kImage};
    if (fetcher.Policies().AllowsRequest(request, /*is_guess=*/true)) document.GetImageCache().Load(*url, policy);
  };
  const bool is_svg = CurrentNamespace() == dom::Namespace::kSvg;
  if (is_svg && token.name != "script"_name && token.name != "image"_name) return;
  const DomString* svg_href = attribute("href"_name) ? attribute("href"_name) : attribute("xlink:href"_name);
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
    case "picture"_name:
      in_picture_ = true;
      picture_source_.reset();
      return;
    case "source"_name:
      if (in_picture_ && !picture_source_) picture_source_ = BestOfSource(token.attributes, document);
      return;
    case "script"_name: {
      const ScriptType type = ClassifyScript(attribute("type"_name), attribute("language"_name));
      if (type != ScriptType::kModule && (type != ScriptType::kClassic || attribute("nomodule"_name))) return;
      if (std::optional<Url> url = NewUrl(is_svg ? svg_href : attribute("src"_name), document)) {
        preload(ScriptRequest(*std::move(url), attribute("crossorigin"_name), type));
      }
      return;
    }
    case "link"_name: {
      const bool is_sheet = IsStyleSheetLink(token.attributes);
      const std::optional<Url> url =
          is_sheet || PreloadRequestOf(token.attributes, {}) ? NewUrl(attribute("href"_name), document) : std::nullopt;
      if (!url) return;
      return preload(
          is_sheet ? loader::PotentialCorsRequest(*url, loader::Destination::kStyle, attribute("crossorigin"_name))
                   : *PreloadRequestOf(token.attributes, *url));
    }
    case "image"_name:
    case "img"_name: {
      if (is_svg) return preload_image(svg_href);
      if (attribute("loading"_name) && EqualsIgnoringAsciiCase(*attribute("loading"_name), "lazy")) return;
      const std::optional<ImageSource> source =
          in_picture_ && picture_source_ ? picture_source_ : BestOfImage(token.attributes, document);
      return preload_image(source ? &source->url : nullptr);
    }
    default: return;
  }
}

std::optional<Url> PreloadScanner::NewUrl(const DomString* attribute, const HtmlDocument& document) {
  if (!attribute || attribute->empty() || attribute->View().StartsWith("data:")) return std::nullopt;
  std::optional<Url> url = base_url_ ? Url::Parse(attribute->ToUtf8(), &*base_url_) : document.ParseUrl(*attribute);
  return url && seen_.insert(url->Href()).second ? url : std::nullopt;
}

}  // namespace bulkhead::html
