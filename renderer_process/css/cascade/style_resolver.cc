#include "renderer_process/css/cascade/style_resolver.h"

#include <algorithm>

#include "renderer_process/css/cascade/cascade.h"
#include "renderer_process/css/style_image_loader.h"

namespace bulkhead::css {
namespace {

size_t MixAddress(size_t hash, const void* address) { return hash * 31 + std::hash<const void*>()(address); }

bool CanHavePlaceholder(const dom::Element& element) {
  return (element.IsHtml("input"_name) || element.IsHtml("textarea"_name)) && element.Has("placeholder"_name);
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

MatchPtr StyleResolver::Match(dom::Element& element, SelectorMatcher& matcher, const AncestorFilter* filter) {
  rules_.Match(element, matcher, filter, entries_);
  std::vector<MatchedBlock>& blocks = candidate_->blocks;
  blocks.clear();
  for (const RuleSet::Entry* entry : entries_) {
    const PseudoElement pseudo = entry->selector->pseudo;
    if (pseudo != PseudoElement::kPlaceholder || CanHavePlaceholder(element))
      blocks.push_back({entry->block, entry->level, pseudo});
  }
  hints_.clear();
  element.CollectPresentationalHints(hints_);
  if (!hints_.empty()) {
    blocks.insert(std::ranges::upper_bound(blocks, kUserAgentLevel, {}, &MatchedBlock::level),
                  {texts_.Hints(hints_), kPresentationalHintLevel});
  }
  if (const DeclarationBlock* attribute = SharedStyleAttributeOf(element))
    blocks.push_back({attribute, kStyleAttributeLevel});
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
  for (const PseudoElement pseudo : {kBefore, kAfter, kMarker, kPlaceholder}) {
    const bool may_exist = pseudo == kMarker ? own.display == Display::kListItem
                                             : std::ranges::contains(matched.blocks, pseudo, &MatchedBlock::pseudo);
    if (!may_exist) continue;
    StylePtr style = Cascade(matched, pseudo, &own, context);
    const bool needs_content = pseudo == kBefore || pseudo == kAfter;
    if (style->display == Display::kNone || (needs_content && style->content.items.empty())) continue;
    context_.images->FetchImagesOf(*style);
    set->styles[static_cast<size_t>(pseudo)] = std::move(style);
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
