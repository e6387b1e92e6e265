#pragma once

#include <cstdint>

#include "renderer_process/dom/document.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

class CharacterData;

// A range or a node iterator, which must keep its place as the tree changes. Its document holds it weakly, and tells
// it of changes to all its nodes, connected or not.
class TreeFollower : public ScriptObject {
 public:
  // Any node of its tree.
  virtual Node& FollowedNode() const = 0;
  virtual void NodeWasInserted(Node&) {}
  virtual void NodeWillBeRemoved(Node& node) = 0;
  virtual void TextWasReplaced(CharacterData&, uint32_t /*offset*/, uint32_t /*removed*/, uint32_t /*added*/) {}
  // What follows `offset` in `text` is now in its next sibling.
  virtual void TextWasSplit(Node& /*text*/, uint32_t /*offset*/) {}
  // `text` is about to go, and a copy of it is at `offset` in `into`.
  virtual void TextWasMerged(Node& /*text*/, Node& /*into*/, uint32_t /*offset*/) {}
};

// Calls that member of each of the document's followers.
template <auto kMember>
void TellFollowers(const Document& document, auto&&... arguments) {
  for (const WeakMember<TreeFollower>& follower : document.Followers()) {
    if (follower) (follower.Get()->*kMember)(arguments...);
  }
}

}  // namespace bulkhead::dom
