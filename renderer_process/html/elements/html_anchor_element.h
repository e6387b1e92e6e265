#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/url/url.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// Navigates for a link or a form, as its `rel` and `referrerpolicy` and the document's <base target> say.
// https://html.spec.whatwg.org/#following-hyperlinks-2
void FollowUrl(dom::Element& source, dom::NavigationParams params);

// <a> and <area>. https://html.spec.whatwg.org/#htmlhyperlinkelementutils
class HtmlAnchorElement final : public HtmlElement {
 public:
  using HtmlElement::HtmlElement;

  bool HasState(dom::ElementState state) const override;

  // Absent if there is no href, or it is not valid.
  std::optional<Url> GetUrl() const;
  std::string OriginText() const;
  std::string Protocol() const { return GetUrl() ? GetUrl()->Protocol() : ":"; }

  // `host`, `pathname` and the rest, by Url's functions of the same names.
  template <auto kGetter>
  std::string UrlPart() const {
    const std::optional<Url> url = GetUrl();
    return url ? std::string((*url.*kGetter)()) : std::string();
  }
  template <auto kSetter>
  void SetUrlPart(std::string_view value) {
    std::optional<Url> url = GetUrl();
    if (!url) return;
    (*url.*kSetter)(value);
    SetAttributeValue("href"_name, DomString::FromLatin1(url->Href()));
  }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  bool IsFocusableByDefault() const override { return Has("href"_name); }
  bool HasActivationBehavior() const override { return Has("href"_name); }
  void Activate(dom::Event& event) override;
};

}  // namespace bulkhead::html
