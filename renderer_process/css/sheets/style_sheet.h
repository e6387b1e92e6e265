#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/selectors/selector.h"
#include "renderer_process/css/sheets/container_query.h"

namespace bulkhead::css {

class StyleSheet;
struct Rule;

// Nested rules are flattened: each run of declarations is a rule with the selectors that apply to it.
struct StyleRule {
  SelectorListPtr selectors;
  BlockPtr block;
  ContainerQueryPtr condition = nullptr;
  std::shared_ptr<const RuleScope> scope = nullptr;
};

// @font-face, @keyframes or @property, which whoever needs it parses.
struct AtRule {
  std::string name;  // In lower case, and without the @ or a prefix.
  std::string prelude;
  std::string body;  // What is inside the braces.
  ParserContext context;
};
using AtRulePtr = std::shared_ptr<const AtRule>;

// The parts of a name such as `base.reset`. An anonymous layer has none.
using LayerName = std::vector<std::string>;

// @media, @layer or @import: rules that apply under a condition, or in a layer, or both.
// A statement such as `@layer a, b` is a group without rules for each name. A true @supports needs no group.
struct GroupRule {
  std::string media = {};
  std::optional<LayerName> layer = {};
  std::vector<Rule> rules;
  std::optional<std::string> import_url = {};
  std::shared_ptr<StyleSheet> imported = {};  // Null until it has loaded.
};

struct Rule : std::variant<StyleRule, GroupRule, AtRulePtr> {
  using variant::variant;
};

// A run that lays nothing out never needs the rules, so the text is parsed on first use.
// https://drafts.csswg.org/css-syntax-3/#css-stylesheets
class StyleSheet {
 public:
  // `text` is UTF-8.
  StyleSheet(std::string text, ParserContext context) : text_(std::move(text)), context_(std::move(context)) {}

  const ParserContext& Context() const { return context_; }
  const std::string& Text() const { return text_; }
  std::vector<Rule>& Rules();
  // The groups that have an `import_url`.
  std::vector<GroupRule*> Imports();

  std::string href;        // Empty unless it was fetched.
  bool is_opaque = false;  // Script may not read it.

 private:
  std::string text_;
  bool is_parsed_ = false;
  ParserContext context_;
  std::vector<Rule> rules_;
};

using SheetList = std::vector<std::shared_ptr<StyleSheet>>;

}  // namespace bulkhead::css
