#include "renderer_process/css/cascade/style_resolver.h"

#include <algorithm>
#include <bitset>

#include "renderer_process/css/cascade/cascade.h"
#include "renderer_process/css/style_image_loader.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/slot_assignment.h"

namespace bulkhead::css {
namespace {

size_t MixAddress(size_t hash, const void* address) { return hash * 31 + std::hash<const void*>()(address); }

bool IsInputOfType(const dom::Element& element, DomStringView type) {
  return element.IsHtml("input"_name) && EqualsIgnoringAsciiCase(element.AttributeValue("type"_name), type);
}

// Resets such as `*, ::backdrop` match everything, but few elements have these.
bool CanHave(const dom::Element& element, PseudoElement pseudo) {
  switch (pseudo) {
    case PseudoElement::kPlaceholder:
      return (element.IsHtml("input"_name) || element.IsHtml("textarea"_name)) && element.Has("placeholder"_name);
    case PseudoElement::kBackdrop: return element.NodeDocument().IsInTopLayer(element);
    case PseudoElement::kFileSelectorButton: return IsInputOfType(element, "file");
    case PseudoElement::kSliderTrack:
    case PseudoElement::kSliderThumb: return IsInputOfType(element, "range");
    case PseudoElement::kProgressBar:
    case PseudoElement::kProgressValue: return element.IsHtml("progress"_name);
    default: return true;
  }
}

}  // namespace

size_t StyleResolver::MatchHash::operator()(const MatchPtr& matched) const {
  size_t hash = matched->language.Hash();
  for (const MatchedBlock& block : matched->blocks) hash = MixAddress(hash, block.block.Get());
  return hash;
}

size_t StyleResolver::StyleKeyHash::operator()(const StyleKey& key) const {
  return MixAddress(MixAddress(0, key.matched.Get()), key.parent.Get());
}

StyleResolver::StyleResolver(std::vector<StyleSheet*> user_agent_sheets, SheetList author_sheets, bool quirks,
                             TextCache& texts, const ValueContext& services)
    : rules_(user_agent_sheets, std::move(author_sheets),
             std::make_shared<SharedRuleData>(SharedRuleData{services.viewport, SelectorKeys(quirks)})),
      shadow_rules_(std::move(user_agent_sheets), rules_.Shared()),
      texts_(texts),
      context_(services) {
  context_.registered = &registered_;
  for (const AtRulePtr& rule : rules_.Shared()->at_rules) {
    if (rule->name == "property") registered_.Add(*rule);
  }
}

void StyleResolver::Collect(const RuleSet* rules, dom::Element& element, SelectorSubject subject, CascadeLevel tree,
                            SelectorMatcher& matcher, const AncestorFilter* filter) {
  if (!rules) return;
  rules->Match(element, subject, matcher, filter, entries_);
  // The user-agent sheets are about the elements that we know, and not about any XML's that have the same names.
  const bool is_unknown =
      element.GetNamespace() == dom::Namespace::kNone || element.GetNamespace() > dom::Namespace::kMathMl;
  for (const RuleSet::Entry* entry : entries_) {
    if (is_unknown && entry->level == kUserAgentLevel) continue;
    const PseudoElement pseudo = entry->selector->pseudo;
    const CascadeLevel level = entry->level == kUserAgentLevel ? kUserAgentLevel : tree + entry->level;
    if (CanHave(element, pseudo))
      candidate_->blocks.push_back({entry->rule->block, level, pseudo, entry->rule->condition});
  }
}

// The rules that reach an element from other trees than its own. https://drafts.csswg.org/css-scoping/#selectors
void StyleResolver::CollectAcrossTrees(dom::Element& element, SelectorMatcher& matcher) {
  if (const dom::ShadowRoot* root = element.GetShadowRoot()) {
    matcher.SetTree({.host = &element});
    Collect(shadow_rules_.Of(*root), element, SelectorSubject::kHost, kTreeStep, matcher, nullptr);
  }

  // A slot may itself be in a slot. Its own styles are another matter.
  CascadeLevel tree = kOwnTree;
  const bool is_slot = dom::IsSlot(element) && element.IsInShadowTree();
  for (dom::Element* slot = &element;
       !is_slot && (slot = dom::SlotAssignment::SlotOf(*slot)) && tree > 2 * kTreeStep;) {
    const dom::ShadowRoot& root = *dom::ContainingShadowRoot(*slot);
    matcher.SetTree({.host = root.Host(), .slot = slot});
    Collect(shadow_rules_.Of(root), element, SelectorSubject::kSlotted, tree -= kTreeStep, matcher, nullptr);
  }

  // https://drafts.csswg.org/css-shadow-parts-1/#part
  const DomString* part = element.IsInShadowTree() ? element.FindAttribute("part"_name) : nullptr;
  std::vector<Atom> names = part ? dom::ParseOrderedSet(*part) : std::vector<Atom>();
  tree = kOwnTree;
  for (const dom::ShadowRoot* root = dom::ContainingShadowRoot(element);
       root && !names.empty() && tree + kTreeStep > tree;) {
    dom::Element& host = *root->Host();
    root = dom::ContainingShadowRoot(host);
    matcher.SetTree({.host = root ? root->Host() : nullptr, .part_host = &host, .part_names = names});
    Collect(root ? shadow_rules_.Of(*root) : &rules_, element, SelectorSubject::kPart, tree += kTreeStep, matcher,
            nullptr);
    names = ExportedPartNames(host, names);
  }
  matcher.SetTree({});
  std::ranges::stable_sort(candidate_->blocks, {}, &MatchedBlock::level);
}

MatchPtr StyleResolver::Match(dom::Element& element, SelectorMatcher& matcher, const AncestorFilter* filter) {
  std::vector<MatchedBlock>& blocks = candidate_->blocks;
  blocks.clear();
  const dom::ShadowRoot* root = dom::ContainingShadowRoot(element);
  Collect(root ? &shadow_rules_.OfUserAgent() : &rules_, element, SelectorSubject::kOwnTree, kOwnTree, matcher, filter);
  if (root) {
    matcher.SetTree({.host = root->Host()});
    Collect(shadow_rules_.Of(*root), element, SelectorSubject::kOwnTree, kOwnTree, matcher, filter);
  }
  if (root || element.GetShadowRoot() || element.Parent()->GetShadowRoot()) CollectAcrossTrees(element, matcher);

  hints_.clear();
  element.CollectPresentationalHints(hints_);
  if (!hints_.empty()) {
    blocks.insert(std::ranges::upper_bound(blocks, kUserAgentLevel, {}, &MatchedBlock::level),
                  {texts_.Hints(hints_), kPresentationalHintLevel});
  }
  if (const DeclarationBlock* attribute = SharedStyleAttributeOf(element)) {
    blocks.insert(std::ranges::upper_bound(blocks, kStyleAttributeLevel, {}, &MatchedBlock::level),
                  {attribute, kStyleAttributeLevel});
  }
  const ElementStyle* data = ElementStyle::Find(element);
  candidate_->container_size = data ? data->container_size : std::nullopt;
  candidate_->is_in_top_layer = element.NodeDocument().IsInTopLayer(element);
  const DomString* language = element.FindAttribute("lang"_name);
  candidate_->language = language ? Atom(*language) : Atom();

  if (const auto found = matches_.find(candidate_); found != matches_.end()) return *found;
  SweepIfGrown();
  return *matches_.insert(MakeRef<MatchedRules>(*candidate_)).first;
}

StyleSetPtr StyleResolver::Resolve(const MatchPtr& matched, const ComputedStyle* parent) {
  SweepIfGrown();
  StyleSetPtr& styles = styles_[{matched, parent}];
  if (!styles) styles = MakeStyles(*matched, parent);
  return styles;
}

// Forgets the answers that no element uses any more, each time that there are twice as many.
void StyleResolver::SweepIfGrown() {
  constexpr size_t kFewAnswers = 512;
  if (matches_.size() + styles_.size() < sweep_at_) return;
  std::erase_if(styles_, [](const auto& entry) { return entry.second->HasOneRef(); });
  std::erase_if(matches_, [](const MatchPtr& matched) { return matched->HasOneRef(); });
  sweep_at_ = std::max(kFewAnswers, 2 * (matches_.size() + styles_.size()));
}

StyleSetPtr StyleResolver::MakeStyles(const MatchedRules& matched, const ComputedStyle* parent) {
  using enum PseudoElement;
  const RefPtr<StyleSet> set = MakeRef<StyleSet>();
  set->styles[0] = Cascade(matched, kNone, parent, context_);
  const ComputedStyle& own = set->Own();
  if (own.display == Display::kNone) return set;
  context_.images->FetchImagesOf(own);

  ValueContext context = context_;
  if (!parent) context.root = &own;
  std::bitset<kPseudoElementCount> may_exist;
  for (const MatchedBlock& block : matched.blocks) may_exist.set(std::to_underlying(block.pseudo));
  may_exist.set(std::to_underlying(kMarker), own.display == Display::kListItem);
  // The root and the body style the viewport's scroll bars.
  const bool may_scroll = own.IsScrollContainer() || !parent || parent == context_.root;
  for (size_t index = 1; index < kPseudoElementCount; ++index) {
    const auto pseudo = static_cast<PseudoElement>(index);
    if (!may_exist[index] || (pseudo >= kScrollbar && !may_scroll)) continue;
    StylePtr style = Cascade(matched, pseudo, &own, context);
    const bool needs_content = pseudo == kBefore || pseudo == kAfter;
    const bool is_hidden = style->display == Display::kNone && pseudo != kScrollbar;
    if (is_hidden || (needs_content && style->content.items.empty())) continue;
    context_.images->FetchImagesOf(*style);
    set->styles[index] = std::move(style);
  }
  return set;
}

StylePtr StyleResolver::ResolveUnrendered(const MatchedRules& matched, PseudoElement pseudo,
                                          const ComputedStyle* parent) const {
  return Cascade(matched, pseudo, parent, context_);
}

bool StyleResolver::SetRootStyle(const ComputedStyle& root) {
  const StylePtr before = std::exchange(root_style_, &root);
  context_.root = &root;
  if (before && before->font_size == root.font_size && before->font_family == root.font_family &&
      before->line_height == root.line_height) {
    return false;
  }
  styles_.clear();
  return true;
}

}  // namespace bulkhead::css
