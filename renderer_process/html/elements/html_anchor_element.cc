#include "renderer_process/html/elements/html_anchor_element.h"

#include "base/url/origin.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

namespace {

DomString BaseTarget(HtmlDocument& document) {
  dom::Element* head = document.Head();
  if (!head) return {};
  for (dom::Node& node : dom::InclusiveDescendantsOf(*head)) {
    const DomString* target =
        dom::IsHtml(&node, "base"_name) ? static_cast<dom::Element&>(node).FindAttribute("target"_name) : nullptr;
    if (target) return *target;
  }
  return {};
}

}  // namespace

void FollowUrl(dom::Element& source, dom::NavigationParams params) {
  HtmlDocument& document = HtmlDocument::Of(source);
  if (!document.Host()) return;
  if (params.target_name.empty()) params.target_name = BaseTarget(document);
  // Markup that an injected, unclosed attribute has swallowed must not become a window's name.
  if (const std::string name = params.target_name.ToUtf8();
      name.contains('<') && name.find_first_of("\t\n\r") != std::string::npos)
    params.target_name = "_blank";
  const DomString rel = source.AttributeValue("rel"_name);
  const bool no_referrer = HasKeyword(rel, "noreferrer");
  params.no_opener = no_referrer || HasKeyword(rel, "noopener") ||
                     (EqualsIgnoringAsciiCase(params.target_name, "_blank") && !HasKeyword(rel, "opener"));
  params.referrer_policy = no_referrer ? ReferrerPolicy::kNoReferrer
                                       : ParseReferrerPolicy(source.AttributeValue("referrerpolicy"_name).ToUtf8());
  document.Host()->Navigate(std::move(params));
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

void HtmlAnchorElement::Activate(dom::Event& event) {
  const std::optional<Url> url = GetUrl();
  if (!url || !NodeDocument().Host() || IsContentEditable()) return;
  // Another origin's response is saved only if it asks to be.
  if (Has("download"_name) && (!url->IsHttp() || Origin::Of(*url).IsSameOrigin(Origin::Of(NodeDocument().GetUrl())))) {
    return FollowUrl(*this, {.url = *url, .target_name = "_self", .download_name = AttributeValue("download"_name)});
  }
  const auto* click = event.IsTrusted() && event.IsMouseEvent() ? static_cast<dom::MouseEvent*>(&event) : nullptr;
  const bool wants_tab = click && (click->CtrlKey() || click->ShiftKey()) && url->Scheme() != "javascript";
  FollowUrl(*this, {.url = *url, .target_name = wants_tab ? DomString("_blank") : AttributeValue("target"_name)});
}

}  // namespace bulkhead::html
