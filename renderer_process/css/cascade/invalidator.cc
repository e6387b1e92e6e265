#include "renderer_process/css/cascade/invalidator.h"

#include <algorithm>

#include "renderer_process/css/element_style.h"
#include "renderer_process/css/style_flags.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/flat_tree.h"

namespace bulkhead::css {
namespace {

constexpr Invalidation kWidestInvalidation = {
    .self = true, .later_siblings = true, .all_siblings = false, .has_anchors = true, .descendants = kEveryKey};

// Otherwise it gets a style, from scratch, only when its parent does.
bool IsDueAStyle(const dom::Element& element) {
  const dom::Element* parent = dom::flat_tree::ParentElement(element);
  const StyleSet* styles = parent ? ElementStyle::StylesOf(*parent) : nullptr;
  return parent ? styles && styles->Own().display != Display::kNone : element.Parent()->IsDocument();
}

void FlagForRestyle(dom::Element* element, StyleFlag flag) {
  // A host's children are not siblings in the flat tree.
  if (element && flag == kLaterPositionsChanged && element->Parent()->GetShadowRoot()) {
    for (; element; element = element->NextElementSibling()) FlagForRestyle(element, kPositionChanged);
  }
  if (!element || !IsDueAStyle(*element)) return;
  AddStyleFlag(*element, flag);
  for (dom::Node* at = dom::flat_tree::Parent(*element); at; at = dom::flat_tree::Parent(*at)) {
    if (HasStyleFlag(*at, kChildNeedsUpdate)) return;
    AddStyleFlag(*at, kChildNeedsUpdate);
  }
  if (dom::DocumentHost* host = element->NodeDocument().Host()) host->ScheduleFrame();
}

}  // namespace

void Invalidator::NodeInserted(dom::Node& node) {
  if (!rules_) return;
  FlagForRestyle(dom::As<dom::Element>(&node), kNeedsRematch);
  ChildListChanged(node);
}

void Invalidator::NodeWillBeRemoved(dom::Node& node) {
  if (rules_) ChildListChanged(node);
  // A flag that stands for the siblings after it must stay among them.
  if (HasStyleFlag(node, kLaterPositionsChanged)) FlagForRestyle(node.NextElementSibling(), kLaterPositionsChanged);
  NodeWillLeaveFlatTree(node);
}

void Invalidator::NodeEnteredFlatTree(dom::Node& node) {
  if (rules_) FlagForRestyle(dom::As<dom::Element>(&node), kNeedsRematch);
}

void Invalidator::NodeWillLeaveFlatTree(dom::Node& node) {
  auto* element = dom::As<dom::Element>(&node);
  if (!element) return;
  node.SetStyleFlags(0);
  if (!ElementStyle::StylesOf(*element)) return;
  ForgetDescendantStyles(*element);
  ElementStyle::Find(*element)->styles = nullptr;
}

void Invalidator::TextChanged(dom::CharacterData& text) {
  if (rules_) ChildListChanged(text);
}

void Invalidator::AttributeChanged(dom::Element& element, const Atom& name, const DomString* old_value,
                                   const DomString* value) {
  if (!rules_ || (old_value && value && *old_value == *value)) return;
  const RuleFeatures& features = rules_->Features();
  Invalidation invalidation = features.ForKey(SelectorKeys::OfAttribute(name, element));
  invalidation |= features.ForNamespacedAttribute();
  const DomStringView before = old_value ? old_value->View() : DomStringView();
  const DomStringView after = value ? value->View() : DomStringView();
  switch (name.Known()) {
    case "class"_name: invalidation |= ForClassChange(before, after); break;
    case "id"_name:
      for (const DomStringView id : {before, after}) invalidation |= features.ForKey(rules_->Keys().OfId(Atom(id)));
      break;
    case "part"_name:
    case "exportparts"_name:
    case "lang"_name:
    case "dir"_name: invalidation |= kWidestInvalidation; break;
    default: invalidation.self |= name == "style"_name || element.IsPresentationalAttribute(name);
  }
  Invalidate(element, invalidation);
}

void Invalidator::ElementStateChanged(dom::Element& element) {
  if (!rules_) return;
  Invalidation invalidation = kWidestInvalidation;
  invalidation.all_siblings = rules_->Features().CountsFilteredSiblings();
  Invalidate(element, invalidation);
}

void Invalidator::InvalidateElement(dom::Element& element, bool with_descendants) {
  if (rules_) Invalidate(element, {.self = true, .descendants = with_descendants ? kEveryKey : 0});
}

// Only the classes that came or went matter.
Invalidation Invalidator::ForClassChange(DomStringView before, DomStringView after) const {
  const auto keys_in = [this](DomStringView classes) {
    std::vector<uint32_t> keys;
    for (const DomStringView name : SplitOnAsciiWhitespace(classes)) keys.push_back(rules_->Keys().OfClass(Atom(name)));
    std::ranges::sort(keys);
    return keys;
  };
  std::vector<uint32_t> changed;
  std::ranges::set_symmetric_difference(keys_in(before), keys_in(after), std::back_inserter(changed));
  Invalidation invalidation;
  for (const uint32_t key : changed) invalidation |= rules_->Features().ForKey(key);
  return invalidation;
}

void Invalidator::Invalidate(dom::Element& element, const Invalidation& invalidation) {
  if (invalidation.self) FlagForRestyle(&element, kNeedsRematch);
  if (invalidation.descendants != 0 && ElementStyle::StylesOf(element)) {
    ElementStyle::Find(element)->descendants_to_rematch |= invalidation.descendants;
    FlagForRestyle(&element, kNeedsRematch);
  }
  if (invalidation.later_siblings) InvalidateLaterSiblings(element);
  if (invalidation.all_siblings) FlagForRestyle(element.Parent()->FirstElementChild(), kLaterPositionsChanged);
  if (invalidation.has_anchors) InvalidateHasAnchors(element);
}

// `child` has just come, is about to go, or has new text.
void Invalidator::ChildListChanged(dom::Node& child) {
  dom::Node& parent = *child.Parent();
  if (HasStyleFlag(parent, kDependsOnEmptiness)) InvalidatePosition(static_cast<dom::Element&>(parent));
  InvalidateHasAnchors(child);
  if (!child.IsElement()) return;
  InvalidateLaterSiblings(child);
  if (HasStyleFlag(parent, kChildrenDependOnLaterSiblings)) {
    FlagForRestyle(parent.FirstElementChild(), kLaterPositionsChanged);
  } else if (HasStyleFlag(parent, kChildrenDependOnNeighbors) && !child.NextElementSibling()) {
    FlagForRestyle(child.PreviousElementSibling(), kPositionChanged);
  }
}

void Invalidator::InvalidatePosition(dom::Element& element) {
  FlagForRestyle(&element, kPositionChanged);
  const Invalidation& reach = rules_->Features().ForPosition();
  Invalidate(element, {.later_siblings = reach.later_siblings, .all_siblings = reach.all_siblings});
}

void Invalidator::InvalidateLaterSiblings(dom::Node& node) {
  if (HasStyleFlag(*node.Parent(), kChildrenDependOnEarlierSiblings)) {
    FlagForRestyle(node.NextElementSibling(), kLaterPositionsChanged);
  } else if (HasStyleFlag(*node.Parent(), kChildrenDependOnNeighbors)) {
    // One more than the longest chain, which may start with :first-child.
    dom::Element* sibling = node.NextElementSibling();
    for (int i = 0; sibling && i <= rules_->Features().LongestSiblingChain();
         ++i, sibling = sibling->NextElementSibling()) {
      FlagForRestyle(sibling, kPositionChanged);
    }
  }
}

void Invalidator::InvalidateHasAnchors(dom::Node& node) {
  if (!rules_->Features().UsesHas()) return;
  for (dom::Node* at = node.Parent(); at; at = at->Parent()) {
    if (HasStyleFlag(*at, kDependsOnDescendants)) InvalidatePosition(static_cast<dom::Element&>(*at));
    if (HasStyleFlag(*at, kChildrenDependOnCousins)) FlagForRestyle(at->FirstElementChild(), kLaterPositionsChanged);
  }
}

}  // namespace bulkhead::css
