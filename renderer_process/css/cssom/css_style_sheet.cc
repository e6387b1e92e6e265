#include "renderer_process/css/cssom/css_style_sheet.h"

#include <algorithm>
#include <bit>

#include "renderer_process/css/sheets/media_query.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/style_scope.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::css {

DomResult<CssStyleSheet*> CssStyleSheet::Construct(dom::Document& document, const CssStyleSheetInit& init) {
  ParserContext context = StyleEngine::From(document).Texts().DocumentContext();
  if (init.base_url) {
    const std::optional<Url> url = Url::Parse(*init.base_url, &document.BaseUrl());
    if (!url) return Fail(DomError::kNotAllowed, "The base URL is not valid.");
    context.base_url = std::make_shared<Url>(*url);
  }
  auto* sheet = Make<CssStyleSheet>(document, std::make_shared<StyleSheet>("", context), init.media);
  sheet->is_constructed_ = true;
  sheet->disabled_ = init.disabled;
  return sheet;
}

CssStyleSheet::CssStyleSheet(dom::Document& document, std::shared_ptr<StyleSheet> sheet, std::string_view media)
    : document_(&document), media_(Make<MediaList>(media, this, nullptr)), sheet_(std::move(sheet)) {}

void CssStyleSheet::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(owner_);
  visitor->Trace(owner_rule_);
  visitor->Trace(media_);
  visitor->Trace(rules_);
  TraceAll(visitor, adopters_);
}

Nullable<std::string> CssStyleSheet::Href() const {
  return sheet_->href.empty() ? Nullable<std::string>() : Nullable<std::string>(sheet_->href);
}

Nullable<DomString> CssStyleSheet::Title() const {
  const DomString title = owner_ ? TitleOfSheetOwner(*owner_) : DomString();
  return title.empty() ? Nullable<DomString>() : title;
}

void CssStyleSheet::SetDisabled(bool disabled) {
  if (std::exchange(disabled_, disabled) != disabled) Invalidate();
}

DomResult<CssRuleList*> CssStyleSheet::Rules() {
  if (sheet_->is_opaque) return Fail(DomError::kSecurity, "Cannot access the rules of a sheet from another origin.");
  if (!rules_) {
    rules_ = Make<CssRuleList>(this, nullptr);
    rules_->Reset(sheet_->Text(), /*keeps_imports=*/!is_constructed_);
  }
  return rules_.Get();
}

DomResult<uint32_t> CssStyleSheet::InsertRule(const std::string& text, std::optional<uint32_t> index) {
  return Rules().and_then([&](CssRuleList* rules) { return rules->Insert(text, index.value_or(0)); });
}

DomResult<void> CssStyleSheet::DeleteRule(uint32_t index) {
  return Rules().and_then([&](CssRuleList* rules) { return rules->Delete(index); });
}

DomResult<int32_t> CssStyleSheet::AddRule(const std::optional<std::string>& selector,
                                          const std::optional<std::string>& declarations,
                                          std::optional<uint32_t> index) {
  return Rules()
      .and_then([&](CssRuleList* rules) {
        return rules->Insert(selector.value_or("undefined") + " { " + declarations.value_or("") + " }",
                             index.value_or(rules->Length()));
      })
      .transform([](uint32_t) { return -1; });
}

DomResult<void> CssStyleSheet::ReplaceSync(std::string text) {
  if (!is_constructed_) return Fail(DomError::kNotAllowed, "Only a constructed sheet can be replaced.");
  sheet_ = std::make_shared<StyleSheet>(std::move(text), sheet_->Context());
  has_changed_ = false;
  if (rules_) rules_->Reset(sheet_->Text(), /*keeps_imports=*/false);
  Invalidate();
  return {};
}

DomResult<void> CssStyleSheet::WillBeAdoptedBy(StyleScope& scope) {
  if (!is_constructed_ || document_ != &scope.Root().NodeDocument()) {
    return Fail(DomError::kNotAllowed, "Only a sheet that was constructed in this document can be adopted.");
  }
  if (std::has_single_bit(adopters_.size())) std::erase(adopters_, nullptr);
  if (!std::ranges::contains(scope.adopted, this, &Member<CssStyleSheet>::Get)) adopters_.emplace_back(&scope);
  return {};
}

void CssStyleSheet::AppendIfActive(Viewport viewport, SheetList& out) {
  if (!disabled_ && MatchesMediaQueryList(media_->Text(), viewport)) AppendCompiled(out);
}

void CssStyleSheet::AppendCompiled(SheetList& out) {
  if (!has_changed_) return out.push_back(sheet_);
  std::string namespaces;
  for (uint32_t index = 0; CssRule* rule = rules_->Item(index); ++index) {
    if (rule->GetKind() == CssRule::Kind::kNamespace) namespaces += rule->SourceText();
    out.push_back(rule->Compile(namespaces));
  }
}

void CssStyleSheet::RulesChanged() {
  has_changed_ = true;
  Invalidate();
}

void CssStyleSheet::Invalidate() {
  if (owner_rule_) owner_rule_->Changed();
  if (owner_) StyleScope::Of(owner_->Root()).SheetsChanged();
  for (const WeakMember<StyleScope>& scope : adopters_) {
    if (scope) scope->SheetsChanged();
  }
}

StyleSheetList& StyleSheetList::Of(dom::Node& root) {
  StyleScope& scope = StyleScope::Of(root);
  if (!scope.sheet_list) scope.sheet_list = Make<StyleSheetList>(scope);
  return static_cast<StyleSheetList&>(*scope.sheet_list);
}

StyleSheetList::StyleSheetList(StyleScope& scope) : scope_(&scope) {}

void StyleSheetList::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(scope_);
}

uint32_t StyleSheetList::Length() const {
  return std::ranges::count_if(scope_->owned,
                               [](const auto& entry) { return entry.second.loader->Sheet() != nullptr; });
}

CssStyleSheet* StyleSheetList::Item(uint32_t index) const {
  const std::vector<StyleScope::OwnedSheet*> sheets = scope_->LoadedSheets();
  return index < sheets.size() ? &scope_->ObjectOf(*sheets[index]) : nullptr;
}

CssStyleSheet* SheetOf(dom::Node& owner) {
  if (!owner.IsConnected()) return nullptr;
  StyleScope& scope = StyleScope::Of(owner.Root());
  const auto found = scope.owned.find(&owner);
  return found != scope.owned.end() && found->second.loader->Sheet() ? &scope.ObjectOf(found->second) : nullptr;
}

}  // namespace bulkhead::css
