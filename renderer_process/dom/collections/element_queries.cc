#include "renderer_process/dom/collections/element_queries.h"

#include <algorithm>

#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::dom {
namespace {

// `query.name` is as script wrote it, and `query.classes` holds what HTML elements are compared with.
bool HasTagName(const CollectionQuery& query, const Element& element) {
  if (query.name == "*"_name) return true;
  const Atom& lower_case = query.classes.front();
  const bool ignores_case = lower_case != query.name && element.IsHtml();
  const Atom& wanted = ignores_case ? lower_case : query.name;
  // Only an element with rare data can have a prefix.
  return element.RareData() ? element.QualifiedName() == wanted : element.LocalName() == wanted;
}

bool HasNamespacedName(const CollectionQuery& query, const Element& element) {
  return (query.name == "*"_name || query.name == element.LocalName()) &&
         (query.namespace_uri == "*"_name || query.namespace_uri == element.NamespaceUri().value_or(Atom()));
}

bool HasAllClasses(const CollectionQuery& query, const Element& element) {
  const std::span<const Atom> classes = element.Classes();
  if (classes.empty() || query.classes.empty()) return false;
  const bool ignores_case = element.NodeDocument().InQuirksMode();
  return std::ranges::all_of(query.classes, [&](const Atom& wanted) {
    return std::ranges::any_of(classes, [&](const Atom& name) {
      return name == wanted || (ignores_case && EqualsIgnoringAsciiCase(name.View(), wanted.View()));
    });
  });
}

}  // namespace

HtmlCollection& GetElementsByTagName(Node& root, Atom qualified_name) {
  return DescendantsMatching<HasTagName>(
      root, {.name = qualified_name,
             .classes = {root.NodeDocument().IsHtmlDocument() ? qualified_name.ToAsciiLower() : qualified_name}});
}

HtmlCollection& GetElementsByTagNameNs(Node& root, Nullable<Atom> namespace_uri, Atom local_name) {
  return DescendantsMatching<HasNamespacedName>(
      root, {.name = std::move(local_name), .namespace_uri = std::move(namespace_uri).value_or(Atom())});
}

HtmlCollection& GetElementsByClassName(Node& root, DomString class_names) {
  return DescendantsMatching<HasAllClasses>(root, {.classes = ParseOrderedSet(class_names), .reads_attributes = true});
}

}  // namespace bulkhead::dom
