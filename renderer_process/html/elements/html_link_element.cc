#include "renderer_process/html/elements/html_link_element.h"

#include "renderer_process/dom/content_security.h"
#include "renderer_process/html/elements/sheet_owner.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/scripts/script_loader.h"

namespace bulkhead::html {

bool IsStyleSheetRel(DomStringView rel) { return HasKeyword(rel, "stylesheet") && !HasKeyword(rel, "alternate"); }

HtmlLinkElement::~HtmlLinkElement() = default;

void HtmlLinkElement::Trace(Visitor* visitor) const {
  HtmlElement::Trace(visitor);
  visitor->Trace(sheet_);
}

void HtmlLinkElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (!IsConnected() || (old_value && value && *old_value == *value)) return;
  if (name == "media"_name && sheet_) sheet_->MediaChanged();
  if (name == "href"_name || name == "rel"_name || name == "type"_name || name == "disabled"_name) Update();
}

void HtmlLinkElement::Update() {
  if (sheet_) sheet_->Clear();
  const DomString href = AttributeValue("href"_name);
  if (!IsConnected() || !NodeDocument().Host() || TrimAsciiWhitespace(href).empty()) return;
  const std::optional<Url> url = NodeDocument().ParseUrl(href);
  if (!url) return;

  const DomString rel = AttributeValue("rel"_name);
  const DomString type = ToAsciiLower(TrimAsciiWhitespace(AttributeValue("type"_name)));
  if (IsStyleSheetRel(rel) && !Has("disabled"_name) && (type.empty() || type.View().StartsWith("text/css"))) {
    if (!sheet_) sheet_ = Make<SheetOwner>(*this);
    sheet_->SetFromUrl(*url, parser_inserted_);
  } else if (HasKeyword(rel, "preload") || HasKeyword(rel, "modulepreload")) {
    Preload(*url);
  }
}

// https://html.spec.whatwg.org/#link-type-preload
void HtmlLinkElement::Preload(const Url& url) {
  const bool is_module = HasKeyword(AttributeValue("rel"_name), "modulepreload");
  const DomString kind = is_module ? "script" : ToAsciiLower(AttributeValue("as"_name));
  if (kind != "style" && kind != "script") return;
  loader::Request request = {.url = url, .destination = loader::Destination::kStyle};
  if (kind == "script")
    request =
        ScriptRequest(url, FindAttribute("crossorigin"_name), is_module ? ScriptType::kModule : ScriptType::kClassic);
  request.referrer_policy = ReferrerPolicyIn(FindAttribute("referrerpolicy"_name));
  request.metadata = {.nonce = dom::NonceOf(*this), .is_parser_inserted = parser_inserted_};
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
