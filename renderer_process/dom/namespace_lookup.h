#pragma once

#include "renderer_process/dom/node.h"
#include "renderer_process/platform/atom.h"

// Which prefixes stand for which namespaces at a node. https://dom.spec.whatwg.org/#locate-a-namespace
namespace bulkhead::dom {

Nullable<Atom> LookupPrefix(const Node& node, Nullable<Atom> namespace_uri);
Nullable<Atom> LookupNamespaceUri(const Node& node, Nullable<Atom> prefix);
bool IsDefaultNamespace(const Node& node, Nullable<Atom> namespace_uri);

}  // namespace bulkhead::dom
