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

RuleSet::RuleSet(std::span<StyleSheet* const> user_agent_sheets, SheetList author_sheets,
                 std::shared_ptr<SharedRuleData> shared)
    : author_sheets_(std::move(author_sheets)), shared_(std::move(shared)) {
  Layer user_agent;
  for (StyleSheet* sheet : user_agent_sheets) Gather(sheet->Rules(), user_agent);
  CascadeLevel level = kUserAgentLevel;
  FileLayer(user_agent, level);

  Layer author;
  for (const std::shared_ptr<StyleSheet>& sheet : author_sheets_) Gather(sheet->Rules(), author);
  FileLayer(author, level = kFirstAuthorLevel);
}

std::optional<KeyMask> RuleSet::Append(std::shared_ptr<StyleSheet> sheet) {
  const size_t known_at_rules = shared_->at_rules.size();
  Layer outermost;
  Gather(author_sheets_.emplace_back(std::move(sheet))->Rules(), outermost);
  const auto registers = [](const AtRulePtr& rule) { return rule->name == "property"; };
  if (!outermost.sublayers.empty() ||
      std::ranges::any_of(std::span(shared_->at_rules).subspan(known_at_rules), registers))
    return std::nullopt;
  KeyMask subjects = 0;
  for (const StyleRule* rule : outermost.rules) subjects |= FileRule(*rule, outermost_level_);
  return subjects;
}

void RuleSet::Gather(const std::vector<Rule>& rules, Layer& layer) {
  for (const Rule& rule : rules) {
    if (const auto* style = std::get_if<StyleRule>(&rule)) {
      layer.rules.push_back(style);
    } else if (const auto* other = std::get_if<AtRulePtr>(&rule)) {
      if (!std::ranges::contains(shared_->at_rules, *other)) shared_->at_rules.push_back(*other);
    } else if (const auto& group = std::get<GroupRule>(rule); MatchesMediaQueryList(group.media, shared_->viewport)) {
      Gather(group.imported ? group.imported->Rules() : group.rules,
             group.layer ? layer.Sublayer(*group.layer) : layer);
    }
  }
}

// A layer's own rules beat those of its sublayers.
void RuleSet::FileLayer(const Layer& layer, CascadeLevel& level) {
  for (const Layer& sublayer : layer.sublayers) FileLayer(sublayer, level);
  for (const StyleRule* rule : layer.rules) FileRule(*rule, level);
  outermost_level_ = level;
  if (level < kLastAuthorLevel) ++level;
}

KeyMask RuleSet::FileRule(const StyleRule& rule, CascadeLevel level) {
  const SelectorKeys& keys = Keys();
  KeyMask subjects = 0;
  if (rule.scope) shared_->features.Add(*rule.scope, keys);
  for (const ComplexSelector& selector : *rule.selectors) {
    if (std::ranges::contains(selector.parts, SimpleSelector::Kind::kNever, &SimpleSelector::kind)) continue;
    if (selector.pseudo >= PseudoElement::kScrollbar && !shared_->viewport.shows_scrollbars) continue;

    const Entry entry = {&selector,
                         &rule,
                         next_order_++,
                         level,
                         AncestorFilter::NeedsOf(selector, keys),
                         AttributeFilter::NeedsOf(selector)};
    if (selector.subject != SelectorSubject::kOwnTree) {
      across_trees_.push_back(entry);
      shared_->features.Add(selector, keys, subjects = kEveryKey);
      continue;
    }
    KeyMask mask = 0;
    const bool has_keys = ForEachSubjectKey(selector, [&](const SimpleSelector& part) {
      by_key_[keys.OfPart(part)].push_back(entry);
      mask |= part.kind == SimpleSelector::Kind::kAttribute ? kEveryKey : MaskOfKey(keys.OfPart(part));
    });
    if (!has_keys) {
      without_key_.push_back(entry);
      mask = kEveryKey;
    }
    shared_->features.Add(selector, keys, mask);
    subjects |= mask;
  }
  return subjects;
}

void RuleSet::Match(dom::Element& element, SelectorSubject subject, SelectorMatcher& matcher,
                    const AncestorFilter* ancestors, std::vector<const Entry*>& out) const {
  constexpr size_t kFewEntries = 8;
  AttributeFilter attributes(element);
  const auto test = [&](const std::vector<Entry>& entries) {
    const bool filters_attributes = entries.size() > kFewEntries;
    for (const Entry& entry : entries) {
      if (ancestors && !ancestors->MayMeet(entry.ancestor_needs)) continue;
      if (filters_attributes && !attributes.MayMeet(entry.attribute_needs)) continue;
      if (!entry.rule->scope) {
        if (matcher.Matches(*entry.selector, element)) out.push_back(&entry);
      } else if (const auto distance = matcher.MatchInScope(*entry.selector, *entry.rule->scope, element)) {
        out.emplace_back(&entry)->scope_distance = *distance;
      }
    }
  };
  const auto test_key = [&](uint32_t key) {
    if (const auto found = by_key_.find(key); found != by_key_.end()) test(found->second);
  };
  out.clear();
  if (subject == SelectorSubject::kOwnTree) {
    Keys().ForEachName(element, test_key);
    for (const dom::Attribute& attribute : element.Attributes())
      test_key(SelectorKeys::OfAttribute(attribute.name, element));
    test(without_key_);
  } else {
    for (const Entry& entry : across_trees_) {
      if (entry.selector->subject == subject && matcher.MatchesAcrossTrees(*entry.selector, element))
        out.push_back(&entry);
    }
  }
  std::ranges::sort(out, {}, [](const Entry* e) {
    return std::tuple(e->level, e->selector->specificity, ~e->scope_distance, e->order);
  });
}

}  // namespace bulkhead::css
