#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_set>

#include "renderer_process/dom/collections/html_collection.h"

namespace bulkhead::dom {

// Keeps a live collection's members up to date change by change, for a script that reads it between changes, as in
// `while (list.length) list[0].remove()`. That costs each change a little, so a document has few, and one that is no
// longer read stops.
class CollectionFollower final : public GcObject {
 public:
  static CollectionFollower& Start(Node& root, const CollectionQuery& query);
  CollectionFollower(Node& root, CollectionQuery query);
  void Trace(Visitor* visitor) const override;

  // Call it before reading after a change. False if it has stopped.
  bool Renew();
  void Stop();
  uint32_t Length() const { return static_cast<uint32_t>(ring_.size()); }
  Element* Item(uint32_t index) const;

  void DidInsert(Node& node);
  void WillRemove(Node& node);
  void DidChangeAttribute(Element& element);

 private:
  bool Concerns(const Node& node);
  void TurnTo(size_t index);
  // To the end, if it is null.
  void TurnToMember(const Element* member);
  void Add(std::span<Element* const> run);
  void Drop(Element& member);

  Member<Node> root_;
  const CollectionQuery query_;
  // The members in order, but turned so that the last change was at its ends, since the next is likely to be near.
  std::deque<Member<Element>> ring_;
  size_t turn_ = 0;  // The index of the member at the ring's front.
  std::unordered_set<const Element*> members_;
  uint32_t patience_;  // How many more changes it follows without being read.
};

}  // namespace bulkhead::dom
