#include "renderer_process/input/editing/pasted_markup.h"

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/input/editing/tree_edits.h"

namespace bulkhead::input {
namespace {

constexpr DomStringView kBlockTags = "blockquote div dl figure h1 h2 h3 h4 h5 h6 hr ol p pre table ul";
constexpr DomStringView kOtherSafeTags =
    "a abbr b br caption cite code col colgroup dd del dt em figcaption font i img ins kbd li mark q s samp small span "
    "strike strong sub sup tbody td tfoot th thead tr u var wbr";
// Any other element that is not safe leaves its children.
constexpr DomStringView kDroppedTags =
    "head iframe noembed noframes noscript script select style template textarea title";
constexpr DomStringView kSafeAttributes =
    "align alt class color colspan dir face height href lang rowspan size span src start style title width";

void CleanAttributes(dom::Element& element) {
  for (const Atom& name : element.GetAttributeNames()) {
    const std::optional<Url> link =
        name == "href"_name ? Url::Parse(element.AttributeValue(name).ToUtf8()) : std::nullopt;
    if (!html::HasKeyword(kSafeAttributes, name.View()) || (link && link->Scheme() == "javascript"))
      element.RemoveAttribute(name);
  }
}

}  // namespace

dom::Node& ParseInsertedMarkup(dom::Document& document, DomStringView markup, bool cleans) {
  // Nothing loads in the document of templates.
  dom::Node& fragment = html::ParseFragment(document.TemplateDocument().NewElement("div"_name), markup);
  if (!cleans) return fragment;
  RootedVector<dom::Element> elements;
  for (dom::Element& element : dom::DescendantElementsOf(fragment)) elements.push_back(&element);
  for (const Member<dom::Element>& element : elements) {
    const DomStringView name = element->LocalName().View();
    if (!element->IsHtml() || html::HasKeyword(kDroppedTags, name)) {
      element->Remove();
    } else if (html::HasKeyword(kBlockTags, name) || html::HasKeyword(kOtherSafeTags, name)) {
      CleanAttributes(*element);
    } else {
      Unwrap(*element);
    }
  }
  // A lone paragraph joins the line that it is pasted into.
  dom::Node* only = fragment.FirstChild() == fragment.LastChild() ? fragment.FirstChild() : nullptr;
  if (dom::IsHtml(only, "p"_name) || dom::IsHtml(only, "div"_name)) Unwrap(*only);
  return fragment;
}

bool HasBlockMarkup(const dom::Node& fragment) {
  for (const dom::Element& child : dom::ChildElementsOf(fragment)) {
    if (html::HasKeyword(kBlockTags, child.LocalName().View())) return true;
  }
  return false;
}

}  // namespace bulkhead::input
