#include "renderer_process/css/cascade/rule_set.h"

#include <algorithm>
#include <list>
#include <map>
#include <tuple>

#include "renderer_process/css/sheets/media_query.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-cascade-5/#layering
struct RuleSet::Layer {
  Layer& Sublayer(const LayerName& name) {
    if (name.empty()) return sublayers.emplace_back();
    Layer* layer = this;
    for (const std::string& part : name) {
      Layer*& named = layer->by_name[part];
      if (!named) named = &layer->sublayers.emplace_back();
      layer = named;
    }
    return *layer;
  }

  std::vector<const StyleRule*> rules;
  std::list<Layer> sublayers;  // In the order of their first mention.
  std::map<std::string, Layer*> by_name;
};

RuleSet::RuleSet(std::span<StyleSheet* const> user_agent_sheets, std::span<StyleSheet* const> author_sheets,
                 SizeF viewport, bool quirks)
    : keys_(quirks) {
  for (auto [sheets, level] : {std::pair(user_agent_sheets, kUserAgentLevel), {author_sheets, kFirstAuthorLevel}}) {
    Layer outermost;
    for (StyleSheet* sheet : sheets) Gather(sheet->Rules(), outermost, viewport);
    FileLayer(outermost, level);
  }
}

void RuleSet::Gather(std::vector<Rule>& rules, Layer& layer, SizeF viewport) {
  for (Rule& rule : rules) {
    auto* group = std::get_if<GroupRule>(&rule);
    if (!group) {
      layer.rules.push_back(std::get_if<StyleRule>(&rule));
    } else if (MatchesMediaQueryList(group->media, viewport)) {
      Gather(group->imported ? group->imported->Rules() : group->rules,
             group->layer ? layer.Sublayer(*group->layer) : layer, viewport);
    }
  }
}

// A layer's own rules beat those of its sublayers.
void RuleSet::FileLayer(const Layer& layer, CascadeLevel& level) {
  for (const Layer& sublayer : layer.sublayers) FileLayer(sublayer, level);
  for (const StyleRule* rule : layer.rules) FileRule(*rule, level);
  if (level < kStyleAttributeLevel - 1) ++level;
}

void RuleSet::FileRule(const StyleRule& rule, CascadeLevel level) {
  for (const ComplexSelector& selector : *rule.selectors) {
    if (std::ranges::contains(selector.parts, SimpleSelector::Kind::kNever, &SimpleSelector::kind)) continue;
    const SimpleSelector* rarest = RarestSubjectPart(selector);
    (rarest ? by_key_[keys_.OfPart(*rarest)] : without_key_)
        .push_back({&selector, rule.block.Get(), next_order_++, level, AncestorFilter::NeedsOf(selector, keys_)});
    features_.Add(selector, keys_);
  }
}

void RuleSet::Match(dom::Element& element, SelectorMatcher& matcher, const AncestorFilter* ancestors,
                    std::vector<const Entry*>& out) const {
  const auto test = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (ancestors && !ancestors->MayMeet(entry.ancestor_needs)) continue;
      if (matcher.Matches(*entry.selector, element)) out.push_back(&entry);
    }
  };
  const auto test_key = [&](uint32_t key) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) test(found->second);
  };
  out.clear();
  keys_.ForEachName(element, test_key);
  for (const dom::Attribute& attribute : element.Attributes())
    test_key(SelectorKeys::OfAttribute(attribute.name, element));
  test(without_key_);
  // https://drafts.csswg.org/css-cascade-5/#cascade-sort
  std::ranges::sort(out, {}, [](const Entry* e) { return std::tuple(e->level, e->selector->specificity, e->order); });
}

}  // namespace bulkhead::css
