#pragma once

#include <memory>
#include <unordered_map>
#include <utility>
#include <vector>

#include "renderer_process/dom/collections/child_lists.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/custom_elements/definition.h"
#include "renderer_process/dom/mutation_observer.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"

namespace bulkhead::dom {

// What few nodes have, kept apart so that all the others stay small.
struct NodeRareData final : GcObject {
  void Trace(Visitor* visitor) const override {
    visitor->Trace(child_nodes);
    visitor->Trace(children);
    TraceAll(visitor, collections);
    for (const RegisteredObserver& registered : observers) visitor->Trace(registered.observer);
    visitor->Trace(attribute_map);
    TraceAll(visitor, token_lists);
    visitor->Trace(dataset);
    visitor->Trace(slot_links);
    visitor->Trace(shadow_root);
    visitor->Trace(custom);
    visitor->Trace(interactive_state);
    TraceAll(visitor, layout_observers);
    for (const auto& [attribute, elements] : element_references) TraceAll(visitor, elements);
  }

  Member<ChildNodeList> child_nodes;
  Member<ChildElementList> children;
  std::vector<WeakMember<LiveCollection>> collections;
  std::vector<RegisteredObserver> observers;
  Member<SlotLinks> slot_links;

  // Only for elements.
  Member<NamedNodeMap> attribute_map;
  std::vector<Member<TokenList>> token_lists;
  Member<ScriptObject> dataset;
  Member<ShadowRoot> shadow_root;
  Member<CustomElementData> custom;
  Member<GcObject> interactive_state;
  std::vector<Member<GcObject>> layout_observers;  // Resize and intersection observers live while their targets do.
  // By attribute. See element_references.h.
  std::vector<std::pair<Atom, std::vector<WeakMember<Element>>>> element_references;
  // For an element with very many attributes: where each name was last seen. A name that is not here is absent.
  std::unique_ptr<std::unordered_map<Atom, size_t>> attribute_places;
  Atom prefix;
  Atom other_namespace;
};

inline SlotLinks* LinksOf(const Node& node) { return node.RareData() ? node.RareData()->slot_links.Get() : nullptr; }

}  // namespace bulkhead::dom
