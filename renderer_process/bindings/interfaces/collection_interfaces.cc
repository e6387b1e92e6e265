#include <algorithm>

#include "base/ascii.h"
#include "base/http/sandbox_flags.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::bindings {
namespace {

using dom::HtmlCollection;
using dom::NamedNodeMap;
using dom::NodeList;
using dom::TokenList;

// The keywords that have an effect here. https://dom.spec.whatwg.org/#concept-supported-tokens
DomResult<bool> SupportsToken(TokenList& list, DomString token) {
  if (list.AttributeName() == "sandbox"_name)
    return ParseSandboxingDirective(token.ToUtf8()) != ParseSandboxingDirective("") &&
           !std::ranges::any_of(token, IsAsciiWhitespace);
  if (list.AttributeName() != "rel"_name) return Fail(DomError::kTypeError, "This list has no supported tokens.");
  const DomStringView keywords = list.Owner().IsHtml("link"_name)
                                     ? DomStringView("stylesheet alternate icon preload modulepreload")
                                     : DomStringView("noopener noreferrer opener");
  return html::HasKeyword(keywords, ToAsciiLower(token));
}

// clang-format off
constexpr Interface kCollectionInterfaces[] = {
    {"NodeList", kNoParent, kClass<NodeList>, {
        Readonly<&NodeList::Length>("length"),
        Method<&NodeList::Item>("item"),
        IndexedGetter<&NodeList::Length, &NodeList::Item>(),
        ValueIterable(),
    }},
    {"HTMLCollection", kNoParent, kClass<HtmlCollection>, {
        Readonly<&HtmlCollection::Length>("length"),
        Method<&HtmlCollection::Item>("item"),
        Method<&HtmlCollection::NamedItem>("namedItem"),
        IndexedGetter<&HtmlCollection::Length, &HtmlCollection::Item>(),
        NamedGetter<&HtmlCollection::NamedItem, &HtmlCollection::SupportedNames>(),
    }},
    {"NamedNodeMap", kNoParent, kClass<NamedNodeMap>, {
        Readonly<&NamedNodeMap::Length>("length"),
        Method<&NamedNodeMap::Item>("item"),
        Method<&NamedNodeMap::GetNamedItem>("getNamedItem"),
        Method<&NamedNodeMap::GetNamedItemNs>("getNamedItemNS"),
        Method<&NamedNodeMap::SetNamedItem>("setNamedItem"),
        Method<&NamedNodeMap::SetNamedItem>("setNamedItemNS"),
        Method<&NamedNodeMap::RemoveNamedItem>("removeNamedItem"),
        Method<&NamedNodeMap::RemoveNamedItemNs>("removeNamedItemNS"),
        IndexedGetter<&NamedNodeMap::Length, &NamedNodeMap::Item>(),
        NamedGetter<&NamedNodeMap::GetNamedItem, &NamedNodeMap::SupportedNames>(),
    }},
    {"DOMTokenList", kNoParent, kClass<TokenList>, {
        Readonly<&TokenList::Length>("length"),
        Attribute<&TokenList::Value, &TokenList::SetValue>("value", kStringifier),
        Method<&TokenList::Item>("item"),
        Method<&TokenList::Contains>("contains"),
        Variadic<&TokenList::Add>("add"),
        Variadic<&TokenList::Remove>("remove"),
        Method<&TokenList::Toggle>("toggle"),
        Method<&TokenList::Replace>("replace"),
        Method<SupportsToken>("supports"),
        IndexedGetter<&TokenList::Length, &TokenList::Item>(),
        ValueIterable(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable CollectionInterfaces() { return kCollectionInterfaces; }

}  // namespace bulkhead::bindings
