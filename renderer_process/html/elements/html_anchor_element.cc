#include "renderer_process/html/elements/html_anchor_element.h"

#include "base/url/origin.h"
#include "base/url/percent_encoding.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

void FollowUrl(dom::Element& source, const Url& url, DomStringView target) {
  HtmlDocument& document = HtmlDocument::Of(source);
  if (!document.Host()) return;
  const DomString name = ToAsciiLower(target);
  if (!name.empty() && name != "_self" && name != "_top" && name != "_parent") {
    return document.Host()->Warn("Did not open " + url.Href() + ": a page cannot open another window.");
  }
  if (url.Scheme() != "javascript") {
    const bool replaces = url == document.GetUrl();
    return document.Host()->Navigate(url, replaces ? dom::HistoryHandling::kReplace : dom::HistoryHandling::kPush);
  }
  const DomString source_text = DomString::FromUtf8(PercentDecode(url.Href().substr(url.Protocol().size())));
  document.PostTask(scheduler::TaskSource::kNavigation, [&document, source_text] {
    document.Host()->RunClassicScript({.source = source_text, .url = document.GetUrl().Href()});
  });
}

bool HtmlAnchorElement::HasState(dom::ElementState state) const {
  return state == dom::ElementState::kLink ? Has("href"_name) : HtmlElement::HasState(state);
}

std::optional<Url> HtmlAnchorElement::GetUrl() const {
  const DomString* href = FindAttribute("href"_name);
  return href ? NodeDocument().ParseUrl(*href) : std::nullopt;
}

std::string HtmlAnchorElement::OriginText() const {
  const std::optional<Url> url = GetUrl();
  return url ? Origin::Of(*url).Serialize() : std::string();
}

void HtmlAnchorElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "href"_name && !old_value != !value) NodeDocument().NotifyStateChanged(*this);
}

void HtmlAnchorElement::Activate(dom::Event&) {
  const std::optional<Url> url = GetUrl();
  if (!url || !NodeDocument().Host()) return;
  if (Has("download"_name))
    return NodeDocument().Host()->Warn("Did not save " + url->Href() + ": downloads are not supported.");
  FollowUrl(*this, *url, AttributeValue("target"_name));
}

}  // namespace bulkhead::html
