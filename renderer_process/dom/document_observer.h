#pragma once

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

class CharacterData;

// How style and layout hear of changes, so that they redo only what a change affects. Only connected nodes are
// reported. An observer must not change the tree or run script.
class DocumentObserver {
 public:
  // Called once for the root of a subtree: after it is in place, and before it is taken out.
  virtual void NodeInserted(Node&) {}
  virtual void NodeWillBeRemoved(Node&) {}
  // For moveBefore(). Those two follow.
  virtual void NodeWillMove(Node&) {}
  // A node that stays where it is has found a slot, or is about to lose one. A slot's fallback content does likewise.
  virtual void NodeEnteredFlatTree(Node&) {}
  virtual void NodeWillLeaveFlatTree(Node&) {}
  virtual void TextChanged(CharacterData&) {}
  // Called after the change, with the qualified name. A value is null where the attribute was, or now is, absent.
  virtual void AttributeChanged(Element&, const Atom& /*name*/, const DomString* /*old_value*/,
                                const DomString* /*value*/) {}
  // In place of that, for a style attribute that has gone stale.
  virtual void InlineStyleChanged(Element&) {}
  // HasState() or the presentational hints may give new answers, for the element or for its descendants.
  virtual void ElementStateChanged(Element&) {}
  // What the element shows in place of children has changed: an image arrived, or a control has a new value.
  virtual void ElementContentChanged(Element&) {}

 protected:
  ~DocumentObserver() = default;
};

}  // namespace bulkhead::dom
