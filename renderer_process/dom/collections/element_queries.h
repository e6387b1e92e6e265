#pragma once

#include <utility>

#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {

// CollectionQuery::next for the descendants that `kMatches` accepts.
template <bool (*kMatches)(const CollectionQuery&, const Element&)>
Element* NextDescendant(const CollectionQuery& query, const Node& root, const Element* previous) {
  Element* element = NextElementInTree(previous ? *previous : root, &root);
  while (element && !kMatches(query, *element)) element = NextElementInTree(*element, &root);
  return element;
}

// The same for children.
template <bool (*kMatches)(const CollectionQuery&, const Element&)>
Element* NextChild(const CollectionQuery& query, const Node& root, const Element* previous) {
  Element* element = previous ? previous->NextElementSibling() : root.FirstElementChild();
  while (element && !kMatches(query, *element)) element = element->NextElementSibling();
  return element;
}

template <bool (*kMatches)(const CollectionQuery&, const Element&)>
LiveCollection& DescendantsMatching(Node& root, CollectionQuery query = {}) {
  query.next = NextDescendant<kMatches>;
  query.holds = [](const CollectionQuery& own, const Node&, const Element& element) { return kMatches(own, element); };
  return LiveCollection::For(root, std::move(query));
}

template <bool (*kMatches)(const CollectionQuery&, const Element&)>
LiveCollection& ChildrenMatching(Node& root, CollectionQuery query = {}) {
  query.next = NextChild<kMatches>;
  query.holds = [](const CollectionQuery& own, const Node& parent, const Element& element) {
    return element.Parent() == &parent && kMatches(own, element);
  };
  return LiveCollection::For(root, std::move(query));
}

inline bool IsHtmlNamed(const CollectionQuery& query, const Element& element) { return element.IsHtml(query.name); }

HtmlCollection& GetElementsByTagName(Node& root, Atom qualified_name);
HtmlCollection& GetElementsByTagNameNs(Node& root, Nullable<Atom> namespace_uri, Atom local_name);
HtmlCollection& GetElementsByClassName(Node& root, DomString class_names);

}  // namespace bulkhead::dom
