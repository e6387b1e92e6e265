#pragma once

#include "renderer_process/css/cascade/rule_set.h"
#include "renderer_process/dom/document_observer.h"

namespace bulkhead::css {

// Hears of each change to the document, and flags the elements whose rules it may have changed. Flagging does not
// walk down the tree or along it: Restyle() does that, once for any number of changes.
class Invalidator final : public dom::DocumentObserver {
 public:
  // Null while everything is to be restyled anyway.
  void SetRules(const RuleSet* rules) { rules_ = rules; }

  void NodeInserted(dom::Node& node) override;
  void NodeWillBeRemoved(dom::Node& node) override;
  void NodeEnteredFlatTree(dom::Node& node) override;
  void NodeWillLeaveFlatTree(dom::Node& node) override;
  void TextChanged(dom::CharacterData& text) override;
  void AttributeChanged(dom::Element& element, const Atom& name, const DomString* old_value,
                        const DomString* value) override;
  void InlineStyleChanged(dom::Element& element) override { AttributeChanged(element, "style"_name, nullptr, nullptr); }
  void ElementStateChanged(dom::Element& element) override;

  void InvalidateElement(dom::Element& element, bool with_descendants);

 private:
  Invalidation ForClassChange(DomStringView before, DomStringView after) const;
  void Invalidate(dom::Element& element, const Invalidation& invalidation);
  void ChildListChanged(dom::Node& child);
  void InvalidatePosition(dom::Element& element);
  void InvalidateLaterSiblings(dom::Node& node);
  void InvalidateHasAnchors(dom::Node& node);

  const RuleSet* rules_ = nullptr;
};

}  // namespace bulkhead::css
