#include "renderer_process/css/sheets/style_sheet.h"

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/selectors/selector_parser.h"
#include "renderer_process/css/sheets/supports.h"

namespace bulkhead::css {
namespace {

// https://drafts.csswg.org/css-cascade-5/#layer-names
std::optional<LayerName> ParseLayerName(TokenStream stream) {
  LayerName name;
  do {
    const Token& part = stream.NextRaw();
    if (part.type != TokenType::kIdent || name.size() == kMaxNesting) return std::nullopt;
    name.emplace_back(part.value);
    if (stream.AtEnd()) return name;
  } while (stream.NextRaw().IsDelim('.'));
  return std::nullopt;
}

bool HoldsCurlyBlock(TokenStream stream) {
  while (!stream.AtEnd()) {
    if (stream.NextRaw().type == TokenType::kCurlyBrackets) return true;
  }
  return false;
}

// Gives meaning to a sheet's rules, and drops those that are invalid or unknown.
class SheetParser {
 public:
  explicit SheetParser(const StyleSheet& sheet) : sheet_(sheet), context_(sheet.Context()) {}

  // `parent` is the style rule that the list is nested in, if any.
  void ParseList(TokenStream stream, ListKind kind, const SelectorListPtr& parent, std::vector<Rule>& out) {
    const Token* run_start = stream.begin();
    const auto end_run = [&](const Token* end) {
      const TokenStream run(run_start, end);
      if (parent && !run.Trimmed().AtEnd()) {
        out.emplace_back(StyleRule{parent, MakeRef<DeclarationBlock>(run.Source(), context_), condition_, scope_});
      }
      run_start = stream.begin();
    };
    while (!parent || run_start != stream.begin() || HoldsCurlyBlock(stream)) {
      const Token* item_start = stream.begin();
      const std::optional<RawItem> item = ConsumeItem(stream, kind);
      if (!item) break;
      const auto* rule = std::get_if<RawRule>(&*item);
      if (!rule) continue;
      end_run(item_start);
      rule->at_keyword ? ParseAtRule(*rule, parent, out) : ParseStyleRule(*rule, parent, out);
    }
    end_run(stream.end());
  }

 private:
  // @import rules come first, and then @namespace rules.
  enum class Section : uint8_t { kImports, kNamespaces, kBody };

  void ParseBlock(const RawRule& rule, const SelectorListPtr& parent, std::vector<Rule>& out) {
    section_ = Section::kBody;
    ParseList(TokenStream::RawContentsOf(*rule.block), parent ? ListKind::kBlockContents : ListKind::kRules, parent,
              out);
  }

  void ParseStyleRule(const RawRule& rule, const SelectorListPtr& parent, std::vector<Rule>& out) {
    if (const auto selectors = ParseSelectors(rule.prelude, parent)) ParseBlock(rule, selectors, out);
  }

  SelectorListPtr ParseSelectors(TokenStream stream, const SelectorListPtr& parent) const {
    return ParseSelectorList(stream, {&namespaces_, parent, parent && parent == scope_root_});
  }

  // Its contents are nested in `:where(:scope)`. https://drafts.csswg.org/css-cascade-6/#scope-syntax
  void ParseScope(const RawRule& rule, const SelectorListPtr& parent, std::vector<Rule>& out) {
    if (!scope_root_) scope_root_ = ParseSelectorList(TokenList(":where(:scope)").Stream());
    TokenStream prelude = rule.prelude.Trimmed();
    RuleScope scope = {.roots = nullptr, .limits = nullptr, .outer = scope_, .sheet = &sheet_};
    if (const Token* roots = prelude.Take(TokenType::kParentheses)) {
      scope.roots = ParseSelectors(TokenStream::ContentsOf(*roots), parent);
      if (!scope.roots) return;
    }
    if (prelude.TakeIdent("to")) {
      const Token* limits = prelude.Take(TokenType::kParentheses);
      if (limits) scope.limits = ParseSelectors(TokenStream::ContentsOf(*limits), scope_root_);
      if (!scope.limits) return;
    }
    if (!prelude.AtEnd()) return;
    scope_ = std::make_shared<const RuleScope>(scope);
    ParseBlock(rule, scope_root_, out);
    scope_ = scope.outer;
  }

  void ParseAtRule(const RawRule& rule, const SelectorListPtr& parent, std::vector<Rule>& out) {
    const TokenStream prelude = rule.prelude.Trimmed();
    GroupRule group;
    if (!rule.block) {
      if (rule.IsAtRule("import") && section_ == Section::kImports) ParseImport(prelude, out);
      if (rule.IsAtRule("namespace") && section_ != Section::kBody) ParseNamespace(prelude);
      if (rule.IsAtRule("layer")) ParseLayerStatement(prelude, out);
      return;
    }
    if (rule.IsAtRule("media")) {
      group.media = prelude.Source();
    } else if (rule.IsAtRule("layer")) {
      group.layer = prelude.AtEnd() ? LayerName() : ParseLayerName(prelude);
      if (!group.layer) return;
    } else {
      if (rule.IsAtRule("supports") && SupportsCondition(prelude)) ParseBlock(rule, parent, out);
      if (rule.IsAtRule("scope")) ParseScope(rule, parent, out);
      if (rule.IsAtRule("container") && !prelude.AtEnd()) {
        const ContainerQueryPtr outer = condition_;
        condition_ = MakeRef<ContainerQuery>(std::string(prelude.Source()), outer);
        ParseBlock(rule, parent, out);
        condition_ = outer;
      }
      constexpr std::string_view kKept = "font-face keyframes|-webkit-keyframes property";
      const std::optional<size_t> kept = IndexOfName(kKept, rule.at_keyword->value);
      if (kept && (!parent || parent == scope_root_)) {
        out.emplace_back(std::make_shared<const AtRule>(
            AtRule{std::string(NameAt(kKept, *kept)), std::string(prelude.Source()),
                   std::string(TokenStream::ContentsOf(*rule.block).Source()), context_}));
      }
      // These are valid, and so end the imports.
      if (kept || IndexOfName("supports page", rule.at_keyword->value)) section_ = Section::kBody;
      return;
    }
    ParseBlock(rule, parent, group.rules);
    out.emplace_back(std::move(group));
  }

  // https://drafts.csswg.org/css-cascade-5/#at-import
  static void ParseImport(TokenStream prelude, std::vector<Rule>& out) {
    const std::optional<std::string_view> url = ConsumeUrlOrString(prelude);
    if (!url) return;
    GroupRule group = {.import_url = std::string(*url)};
    if (prelude.TakeIdent("layer")) {
      group.layer = LayerName();
    } else if (const std::optional<TokenStream> name = prelude.TakeFunction("layer")) {
      group.layer = ParseLayerName(*name);
      if (!group.layer) return;
    }
    if (const auto test = prelude.TakeFunction("supports"); test && !SupportsConditionOrDeclaration(*test)) return;
    group.media = prelude.Source();
    out.emplace_back(std::move(group));
  }

  // https://drafts.csswg.org/css-namespaces-3/#syntax
  void ParseNamespace(TokenStream prelude) {
    const Token* prefix = prelude.Take(TokenType::kIdent);
    const std::optional<std::string_view> url = ConsumeUrlOrString(prelude);
    if (!url || !prelude.AtEnd()) return;
    namespaces_[std::string(prefix ? prefix->value : "")] = Atom::FromUtf8(*url);
    section_ = Section::kNamespaces;
  }

  static void ParseLayerStatement(TokenStream prelude, std::vector<Rule>& out) {
    const std::vector<TokenStream> names = prelude.SplitAtCommas();
    if (!std::ranges::all_of(names, [](TokenStream name) { return ParseLayerName(name).has_value(); })) return;
    for (const TokenStream& name : names) out.emplace_back(GroupRule{.layer = ParseLayerName(name)});
  }

  const StyleSheet& sheet_;
  const ParserContext& context_;
  std::shared_ptr<const RuleScope> scope_;
  SelectorListPtr scope_root_;
  NamespaceMap namespaces_;
  ContainerQueryPtr condition_;
  Section section_ = Section::kImports;
};

// Errs towards yes, as the name may be written with escapes.
bool MayHaveImports(std::string_view text) {
  for (size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    if (text.substr(at + 1, 1).find_first_of("iI\\") == 0) return true;
  }
  return false;
}

}  // namespace

std::vector<Rule>& StyleSheet::Rules() {
  if (!std::exchange(is_parsed_, true)) {
    const TokenList tokens(text_);
    SheetParser(*this).ParseList(tokens.Stream(), ListKind::kStyleSheet, nullptr, rules_);
  }
  return rules_;
}

std::vector<GroupRule*> StyleSheet::Imports() {
  std::vector<GroupRule*> imports;
  if (!is_parsed_ && !MayHaveImports(text_)) return imports;
  for (Rule& rule : Rules()) {
    if (auto* group = std::get_if<GroupRule>(&rule); group && group->import_url) imports.push_back(group);
  }
  return imports;
}

}  // namespace bulkhead::css
