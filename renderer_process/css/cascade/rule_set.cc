#include "renderer_process/css/cascade/rule_set.h"

#include <algorithm>
#include <list>
#include <map>
#include <tuple>

#include "renderer_process/css/sheets/media_query.h"

namespace bulkhead::css {

namespace {

// Visits parts of which the subject must match at least one: its rarest, or that of each choice in an :is().
// False if there are none.
bool ForEachSubjectKey(const ComplexSelector& selector, const auto& visit) {
  if (const SimpleSelector* rarest = RarestSubjectPart(selector)) {
    visit(*rarest);
    return true;
  }
  for (const SimpleSelector& part : selector.parts) {
    if (part.kind == SimpleSelector::Kind::kIs && std::ranges::all_of(*part.arguments, RarestSubjectPart)) {
      for (const ComplexSelector& choice : *part.arguments) visit(*RarestSubjectPart(choice));
      return true;
    }
    if (part.combinator != Combinator::kNone) break;
  }
  return false;
}

}  // namespace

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

std::optional<KeyMask> RuleSet::Append(StyleSheet& sheet, SizeF viewport) {
  Layer outermost;
  Gather(sheet.Rules(), outermost, viewport);
  if (!outermost.sublayers.empty()) return std::nullopt;
  KeyMask subjects = 0;
  for (const StyleRule* rule : outermost.rules) subjects |= FileRule(*rule, outermost_level_);
  return subjects;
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
  outermost_level_ = level;
  if (level < kStyleAttributeLevel - 1) ++level;
}

KeyMask RuleSet::FileRule(const StyleRule& rule, CascadeLevel level) {
  KeyMask subjects = 0;
  for (const ComplexSelector& selector : *rule.selectors) {
    if (std::ranges::contains(selector.parts, SimpleSelector::Kind::kNever, &SimpleSelector::kind)) continue;
    const Entry entry = {&selector, rule.block.Get(), next_order_++, level, AncestorFilter::NeedsOf(selector, keys_)};
    KeyMask mask = 0;
    const bool has_keys = ForEachSubjectKey(selector, [&](const SimpleSelector& part) {
      by_key_[keys_.OfPart(part)].push_back(entry);
      mask |= part.kind == SimpleSelector::Kind::kAttribute ? kEveryKey : MaskOfKey(keys_.OfPart(part));
    });
    if (!has_keys) {
      without_key_.push_back(entry);
      mask = kEveryKey;
    }
    features_.Add(selector, keys_, mask);
    subjects |= mask;
  }
  return subjects;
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
