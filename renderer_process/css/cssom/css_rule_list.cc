#include <algorithm>
#include <span>

#include "renderer_process/css/cssom/css_rule.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/css/cssom/rule_text.h"
#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/css/syntax/serialize.h"

namespace bulkhead::css {
namespace {

using RuleKind = CssRule::Kind;

std::optional<RuleKind> KindOfAtRule(const RawRule& raw) {
  const std::string_view name = raw.at_keyword->value;
  const std::optional<size_t> index =
      raw.block ? IndexOfName(
                      "media supports container layer scope keyframes|-webkit-keyframes font-face page property", name)
                : IndexOfName("import namespace layer", name);
  const RuleKind first = raw.block ? RuleKind::kMedia : RuleKind::kImport;
  return index.transform([&](size_t offset) { return static_cast<RuleKind>(std::to_underlying(first) + offset); });
}

// The parts of a sheet, in order. A statement of layers may stand in any.
enum class Section : uint8_t { kImports, kNamespaces, kBody };

Section SectionOf(const CssRule& rule) {
  if (rule.GetKind() == RuleKind::kImport) return Section::kImports;
  return rule.GetKind() == RuleKind::kNamespace ? Section::kNamespaces : Section::kBody;
}

bool IsLayerStatement(const Member<CssRule>& rule) { return rule->GetKind() == RuleKind::kLayerStatement; }

std::vector<std::string> SplitMediaQueries(std::string_view text) {
  const TokenList tokens{std::string(text)};
  std::vector<std::string> queries;
  if (tokens.Stream().AtEnd()) return queries;
  for (const TokenStream query : tokens.Stream().SplitAtCommas()) queries.push_back(NormalizeMediaQuery(query));
  return queries;
}

}  // namespace

MediaList::MediaList(std::string_view text, CssStyleSheet* sheet, CssRule* rule)
    : queries_(SplitMediaQueries(text)), sheet_(sheet), rule_(rule) {}

void MediaList::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(sheet_);
  visitor->Trace(rule_);
}

std::string MediaList::Text() const {
  std::string text;
  for (const std::string& query : queries_) AppendPart(text, query, ", ");
  return text;
}

void MediaList::SetText(std::string_view text) {
  queries_ = SplitMediaQueries(text);
  Changed();
}

Nullable<std::string> MediaList::Item(uint32_t index) const {
  return index < Length() ? Nullable<std::string>(queries_[index]) : Nullable<std::string>();
}

void MediaList::AppendMedium(std::string_view query) {
  const std::vector<std::string> parsed = SplitMediaQueries(query);
  if (parsed.size() != 1 || std::ranges::contains(queries_, parsed[0])) return;
  queries_.push_back(parsed[0]);
  Changed();
}

DomResult<void> MediaList::DeleteMedium(std::string_view query) {
  const std::vector<std::string> parsed = SplitMediaQueries(query);
  if (parsed.size() != 1) return {};
  if (std::erase(queries_, parsed[0]) == 0) return Fail(DomError::kNotFound, "The list has no such media query.");
  Changed();
  return {};
}

void MediaList::Changed() { sheet_ ? sheet_->Invalidate() : rule_->Changed(); }

CssRuleList::CssRuleList(CssStyleSheet* sheet, CssRule* parent) : sheet_(sheet), parent_(parent) {}

void CssRuleList::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(sheet_);
  visitor->Trace(parent_);
  TraceAll(visitor, rules_);
}

DomResult<uint32_t> CssRuleList::Insert(const std::string& text, uint32_t index) {
  if (index > Length()) return Fail(DomError::kIndexSize, "The index is larger than the number of rules.");
  size_t depth = 0;
  for (const CssRule* at = parent_.Get(); at; at = at->ParentRule()) ++depth;
  if (depth >= kMaxNesting) return Fail(DomError::kHierarchyRequest, "Rules cannot be nested any deeper.");

  const TokenList tokens(text);
  TokenStream stream = tokens.Stream();
  const std::optional<RawItem> item = ConsumeItem(stream, ListKind::kRules);
  const auto* raw = item ? std::get_if<RawRule>(&*item) : nullptr;
  CssRule* rule = raw && stream.AtEnd() ? MakeRule(*raw) : nullptr;
  if (!rule) return Fail(DomError::kSyntax, "Failed to parse the rule '" + text + "'.");
  if (const DomResult<void> allowed = CheckPlace(*rule, index); !allowed) return std::unexpected(allowed.error());
  rules_.emplace(rules_.begin() + index, rule);
  if (rule->kind_ == RuleKind::kImport) rule->LoadImport();
  Changed();
  return index;
}

DomResult<void> CssRuleList::CheckPlace(const CssRule& rule, uint32_t index) const {
  if (rule.kind_ == RuleKind::kImport && sheet_ && sheet_->IsConstructed())
    return Fail(DomError::kSyntax, "A constructed sheet cannot have an @import rule.");
  const Section section = SectionOf(rule);
  const auto is_later = [section](const auto& other) {
    return SectionOf(*other) > section && !IsLayerStatement(other);
  };
  const auto before = std::span(rules_).first(index);
  const auto next = std::ranges::find_if_not(rules_.begin() + index, rules_.end(), IsLayerStatement);
  if ((section != Section::kBody && (parent_ || std::ranges::any_of(before, is_later))) ||
      (rule.kind_ != RuleKind::kLayerStatement && next != rules_.end() && SectionOf(**next) < section)) {
    return Fail(DomError::kHierarchyRequest, "A sheet starts with its @import rules, and then its @namespace rules.");
  }
  if (rule.kind_ == RuleKind::kNamespace && !HasOnlyStatements())
    return Fail(DomError::kInvalidState, "The namespaces of a sheet that has other rules cannot change.");
  return {};
}

bool CssRuleList::HasOnlyStatements() const {
  return std::ranges::all_of(
      rules_, [](const auto& rule) { return SectionOf(*rule) != Section::kBody || IsLayerStatement(rule); });
}

NamespaceMap CssRuleList::Namespaces() const {
  if (parent_) return parent_->list_ ? parent_->list_->Namespaces() : NamespaceMap();
  NamespaceMap namespaces;
  for (const Member<CssRule>& rule : rules_) {
    if (rule->kind_ == RuleKind::kNamespace) namespaces[rule->Prefix()] = Atom::FromUtf8(rule->Href());
    if (SectionOf(*rule) == Section::kBody && !IsLayerStatement(rule)) break;
  }
  return namespaces;
}

DomResult<void> CssRuleList::Delete(uint32_t index) {
  if (index >= Length()) return Fail(DomError::kIndexSize, "There is no rule at that index.");
  if (rules_[index]->kind_ == RuleKind::kNamespace && !HasOnlyStatements())
    return Fail(DomError::kInvalidState, "The namespaces of a sheet that has other rules cannot change.");
  rules_[index]->list_ = nullptr;
  rules_.erase(rules_.begin() + index);
  Changed();
  return {};
}

void CssRuleList::Reset(const std::string& text, bool keeps_imports) {
  for (const Member<CssRule>& rule : rules_) rule->list_ = nullptr;
  rules_.clear();
  const TokenList tokens(text);
  Parse(tokens.Stream(), keeps_imports);
}

std::string CssRuleList::Parse(TokenStream stream, bool keeps_imports) {
  const bool has_declarations = IsInStyleRule();
  const ListKind kind = has_declarations ? ListKind::kBlockContents
                        : parent_        ? ListKind::kRules
                                         : ListKind::kStyleSheet;
  Section section = parent_ ? Section::kBody : keeps_imports ? Section::kImports : Section::kNamespaces;
  std::string leading;
  const Token* run_start = stream.begin();
  const auto end_run = [&](const Token* end) {
    const std::string_view run = TokenStream(std::exchange(run_start, stream.begin()), end).Trimmed().Source();
    if (!has_declarations || run.empty()) return;
    if (rules_.empty() && parent_->kind_ == RuleKind::kStyle) return void(leading += run);
    rules_.emplace_back(Make<CssRule>(RuleKind::kNestedDeclarations, "", *this))->declarations_ = run;
  };
  while (true) {
    const Token* item_start = stream.begin();
    const std::optional<RawItem> item = ConsumeItem(stream, kind);
    if (!item) break;
    const auto* raw = std::get_if<RawRule>(&*item);
    if (!raw) continue;
    end_run(item_start);
    CssRule* rule = MakeRule(*raw);
    if (!rule || SectionOf(*rule) < section) continue;
    if (rule->kind_ != RuleKind::kLayerStatement) section = SectionOf(*rule);
    rules_.emplace_back(rule);
  }
  end_run(stream.end());
  return leading;
}

// Null if it is invalid or unknown.
CssRule* CssRuleList::MakeRule(const RawRule& raw) {
  const bool in_keyframes = parent_ && parent_->kind_ == RuleKind::kKeyframes;
  std::optional<RuleKind> kind = in_keyframes ? RuleKind::kKeyframe : RuleKind::kStyle;
  if (raw.at_keyword) kind = in_keyframes ? std::nullopt : KindOfAtRule(raw);
  const bool may_name_namespace = raw.prelude.Source().contains('|');
  std::optional<std::string> prelude = kind ? NormalizePrelude(*kind, raw.prelude.Trimmed(), IsInStyleRule(),
                                                               may_name_namespace ? Namespaces() : NamespaceMap())
                                            : std::nullopt;
  if (!prelude) return nullptr;

  auto* rule = Make<CssRule>(*kind, *std::move(prelude), *this);
  const TokenStream body = raw.block ? TokenStream::ContentsOf(*raw.block) : TokenStream();
  const bool is_group = kind >= RuleKind::kMedia && kind <= RuleKind::kKeyframes;
  const bool has_rules =
      is_group || (kind == RuleKind::kStyle && std::ranges::contains(body, TokenType::kCurlyBrackets, &Token::type));
  rule->declarations_ = has_rules ? rule->Rules().Parse(body, /*keeps_imports=*/false) : std::string(body.Source());
  return rule;
}

bool CssRuleList::IsInStyleRule() const {
  return parent_ && (parent_->kind_ == RuleKind::kStyle || parent_->kind_ == RuleKind::kScope ||
                     (parent_->list_ && parent_->list_->IsInStyleRule()));
}

void CssRuleList::Changed() { sheet_ ? sheet_->RulesChanged() : parent_->Changed(); }

}  // namespace bulkhead::css
