#pragma once

#include <vector>

#include "renderer_process/dom/collections/child_lists.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/mutation_observer.h"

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
  }

  Member<ChildNodeList> child_nodes;
  Member<ChildElementList> children;
  std::vector<WeakMember<LiveCollection>> collections;
  std::vector<RegisteredObserver> observers;

  // Only for elements.
  Member<NamedNodeMap> attribute_map;
  std::vector<Member<TokenList>> token_lists;
  Member<ScriptObject> dataset;
  Atom prefix;
  Atom other_namespace;
};

}  // namespace bulkhead::dom
