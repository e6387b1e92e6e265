#include "renderer_process/html/elements/html_link_element.h"

#include "renderer_process/css/style_scope.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/html/elements/sheet_owner.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/scripts/script_loader.h"
#include "renderer_process/loader/potential_cors_request.h"

namespace bulkhead::html {
namespace {

bool NamesAnySheet(std::span<const dom::Attribute> link) {
  const DomString* rel = dom::FindAttribute(link, "rel"_name);
  if (!rel || !HasKeyword(*rel, "stylesheet") || dom::FindAttribute(link, "disabled"_name)) return false;
  const DomString* given = dom::FindAttribute(link, "type"_name);
  const DomString type = given ? ToAsciiLower(TrimAsciiWhitespace(*given)) : DomString();
  return type.empty() || type.View().StartsWith("text/css");
}

}  // namespace

bool IsStyleSheetLink(std::span<const dom::Attribute> link) {
  return NamesAnySheet(link) && !HasKeyword(*dom::FindAttribute(link, "rel"_name), "alternate");
}

std::optional<loader::Request> PreloadRequestOf(std::span<const dom::Attribute> link, const Url& url) {
  const DomString* rel = dom::FindAttribute(link, "rel"_name);
  const DomString* as = dom::FindAttribute(link, "as"_name);
  const DomString* cross_origin = dom::FindAttribute(link, "crossorigin"_name);
  if (rel && HasKeyword(*rel, "modulepreload")) return ScriptRequest(url, cross_origin, ScriptType::kModule);
  if (!rel || !as || !HasKeyword(*rel, "preload")) return std::nullopt;
  const DomString kind = ToAsciiLower(*as);
  if (kind == "style") return loader::PotentialCorsRequest(url, loader::Destination::kStyle, cross_origin);
  // One of several images is chosen by the element that shows it.
  if (kind == "image" && !dom::FindAttribute(link, "imagesrcset"_name) && !dom::FindAttribute(link, "media"_name))
    return loader::Request{.url = url, .destination = loader::Destination::kImage};
  if (kind == "font") return loader::PotentialCorsRequest(url, loader::Destination::kFont, cross_origin);
  return kind == "script" ? std::optional(ScriptRequest(url, cross_origin)) : std::nullopt;
}

HtmlLinkElement::~HtmlLinkElement() = default;

void HtmlLinkElement::Trace(Visitor* visitor) const {
  HtmlElement::Trace(visitor);
  visitor->Trace(sheet_);
}

void HtmlLinkElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "disabled"_name) is_explicitly_enabled_ = !value;
  if (!IsConnected() || (old_value && value && *old_value == *value)) return;
  if (name == "media"_name && sheet_) sheet_->MediaChanged();
  if (name == "title"_name && sheet_) css::StyleScope::Of(Root()).SheetsChanged();
  if (name == "href"_name || name == "rel"_name || name == "type"_name || name == "disabled"_name ||
      name == "crossorigin"_name) {
    Update();
  }
}

void HtmlLinkElement::Moved() {
  if (sheet_ && !sheet_->FollowMove()) Update();
}

void HtmlLinkElement::Update() {
  if (sheet_) sheet_->Clear();
  const DomString href = AttributeValue("href"_name);
  if (!IsConnected() || !NodeDocument().Host() || TrimAsciiWhitespace(href).empty()) return;
  const std::optional<Url> url = NodeDocument().ParseUrl(href);
  if (!url) return;

  const bool is_usual = IsStyleSheetLink(Attributes());
  if (is_usual || (NamesAnySheet(Attributes()) && (is_explicitly_enabled_ || !AttributeValue("title"_name).empty()))) {
    using enum css::StyleScope::Choice;
    if (!sheet_) sheet_ = Make<SheetOwner>(*this);
    sheet_->SetFromUrl(*url, parser_inserted_ && is_usual);
    css::StyleScope::Of(Root()).owned.at(this).choice = is_explicitly_enabled_ ? kEnabledByScript
                                                        : is_usual             ? kUnlessRival
                                                                               : kAlternative;
  } else if (std::optional<loader::Request> request = PreloadRequestOf(Attributes(), *url)) {
    Preload(*std::move(request));
  }
}

void HtmlLinkElement::Preload(loader::Request request) {
  request.referrer_policy = ReferrerPolicyIn(FindAttribute("referrerpolicy"_name));
  request.metadata = {.nonce = dom::NonceOf(*this),
                      .integrity = AttributeValue("integrity"_name).ToUtf8(),
                      .is_parser_inserted = parser_inserted_};
  loader::Fetcher& fetcher = NodeDocument().Host()->GetFetcher();
  if (!HasEventListeners("load"_name)) return fetcher.Preload(std::move(request));

  // Many pages turn the link into a style sheet from its load event, so the window's load event waits for that.
  if (preload_) return;
  HtmlDocument& document = HtmlDocument::Of(*this);
  document.BeginLoadDelay();
  auto on_done = [self = Persistent(this), document = Persistent(&document)](const loader::FetchResult& result) {
    document->FireEventSoon(*self, result && result->IsOk() ? "load"_name : "error"_name);
    document->EndLoadDelay();
    self->preload_.reset();
  };
  preload_ = fetcher.Start(std::move(request), {.on_done = std::move(on_done)});
}

}  // namespace bulkhead::html
