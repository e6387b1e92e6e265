#include "renderer_process/dom/content_security.h"

#include "base/ascii.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::dom {
namespace {

const loader::SecurityPolicies& PoliciesOver(const Element& element) {
  return element.NodeDocument().Host()->GetFetcher().Policies();
}

}  // namespace

bool HasSecurityPolicies(const Document& document) {
  return document.Host() && !document.Host()->GetFetcher().Policies().IsEmpty();
}

std::string NonceOf(const Element& element) {
  const DomString* nonce = element.FindAttribute("nonce"_name);
  if (!nonce) return {};
  // Injected markup that is left open would swallow the next tag, and with it that tag's nonce.
  for (const Attribute& attribute : element.Attributes()) {
    for (const DomStringView part : {attribute.LocalName().View(), attribute.value.View()}) {
      const std::string text = bulkhead::ToAsciiLower(std::string_view(part.ToUtf8()));
      if (text.contains("<script") || text.contains("<style")) return {};
    }
  }
  return nonce->ToUtf8();
}

bool AllowsInlineElement(Element& element, std::string_view effective, const DomString& text, bool is_parser_inserted) {
  return !HasSecurityPolicies(element.NodeDocument()) ||
         PoliciesOver(element).AllowsInline(effective, text.ToUtf8(), /*is_element=*/true, &element,
                                            {.nonce = NonceOf(element), .is_parser_inserted = is_parser_inserted});
}

bool AllowsInlineAttribute(Element& element, std::string_view effective, const DomString& text) {
  return !HasSecurityPolicies(element.NodeDocument()) ||
         PoliciesOver(element).AllowsInline(effective, text.ToUtf8(), /*is_element=*/false, &element);
}

bool AllowsUrlOf(Element& element, std::string_view effective, const Url& url) {
  return !HasSecurityPolicies(element.NodeDocument()) || PoliciesOver(element).AllowsUrl(effective, url, {}, &element);
}

}  // namespace bulkhead::dom
