#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

class CollectionFollower;

// https://dom.spec.whatwg.org/#interface-htmlcollection
class HtmlCollection : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "HTMLCollection"; }

  virtual uint32_t Length() const = 0;
  // Null past the end.
  virtual Element* Item(uint32_t index) const = 0;
  // -1 if it is no member.
  int32_t IndexOf(const Element& element) const;
  Element* NamedItem(Atom name) const;
  std::vector<Atom> SupportedNames() const;
};

// Which elements a live collection holds. Two collections over one root with equal queries are the same object.
struct CollectionQuery {
  // The member after `previous`, or the first if that is null.
  Element* (*next)(const CollectionQuery& query, const Node& root, const Element* previous) = nullptr;
  // Whether a descendant of the root is a member. Null if that depends on more than the element and its ancestors.
  bool (*holds)(const CollectionQuery& query, const Node& root, const Element& element) = nullptr;
  Atom name = {};
  Atom namespace_uri = {};
  std::vector<Atom> classes = {};
  // Whether the members depend on attributes. Document::DidChangeAttribute() lists those that they may.
  bool reads_attributes = false;

  bool operator==(const CollectionQuery&) const = default;
};

// Finds its members only as far as they are asked for, and keeps them until the document's elements change. One that
// has had to start again several times gets a CollectionFollower.
class LiveCollection final : public HtmlCollection {
 public:
  static LiveCollection& For(Node& root, CollectionQuery query);
  LiveCollection(Node& root, CollectionQuery query);

  void Trace(Visitor* visitor) const override;
  uint32_t Length() const override;
  Element* Item(uint32_t index) const override;
  Node& Root() const { return *root_; }
  // The same elements, for the members that the standards define as a live NodeList.
  NodeList& AsNodeList();
  // For a query without `holds`, when state that only it reads has changed.
  void Forget() const;

 private:
  void DropIfStale() const;
  void FindThrough(uint32_t index) const;

  Member<Node> root_;
  CollectionQuery query_;
  Member<NodeList> node_list_;
  mutable std::vector<Member<Element>> found_;
  mutable Member<CollectionFollower> follower_;
  mutable uint64_t version_ = 0;
  mutable bool complete_ = false;
  mutable uint8_t restarts_ = 0;
};

}  // namespace bulkhead::dom
