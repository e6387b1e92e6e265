#include "renderer_process/css/cssom/css_rule.h"

#include <algorithm>

#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/css/cssom/descriptor_declaration.h"
#include "renderer_process/css/cssom/mutable_declaration.h"
#include "renderer_process/css/cssom/rule_text.h"
#include "renderer_process/css/cssom/specified_value.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/sheets/sheet_loader.h"

namespace bulkhead::css {
namespace {

struct RuleKindRow {
  std::string_view interface;
  uint16_t legacy_type;
  std::string_view at_keyword;
};

// In the order of CssRule::Kind.
constexpr RuleKindRow kRuleKinds[] = {
    {"CSSStyleRule", 1, ""},
    {"CSSKeyframeRule", 8, ""},
    {"CSSNestedDeclarations", 0, ""},
    {"CSSImportRule", 3, "@import"},
    {"CSSNamespaceRule", 10, "@namespace"},
    {"CSSLayerStatementRule", 0, "@layer"},
    {"CSSMediaRule", 4, "@media"},
    {"CSSSupportsRule", 12, "@supports"},
    {"CSSContainerRule", 0, "@container"},
    {"CSSLayerBlockRule", 0, "@layer"},
    {"CSSScopeRule", 0, "@scope"},
    {"CSSKeyframesRule", 7, "@keyframes"},
    {"CSSFontFaceRule", 5, "@font-face"},
    {"CSSPageRule", 6, "@page"},
    {"CSSPropertyRule", 0, "@property"},
};

}  // namespace

// `rule.style`.
class CssRule::Declarations final : public MutableDeclaration {
 public:
  explicit Declarations(CssRule& rule) : rule_(&rule) {}

  void Trace(Visitor* visitor) const override {
    MutableDeclaration::Trace(visitor);
    visitor->Trace(rule_);
  }

  ScriptObject* ParentRule() const override { return rule_.Get(); }

 private:
  const DeclarationBlock* Block() const override { return rule_->Block().Get(); }
  ParserContext Context() const override {
    return rule_->ParentStyleSheet() ? rule_->ParentStyleSheet()->Original().Context() : ParserContext();
  }
  DomResult<void> Store(const BlockPtr& block) override {
    rule_->SetDeclarationText(SerializeDeclarations(block->Declarations()));
    rule_->block_ = block;
    return {};
  }

  Member<CssRule> rule_;
};

CssRule::CssRule(Kind kind, std::string prelude, CssRuleList& list)
    : kind_(kind), prelude_(std::move(prelude)), list_(&list) {}

CssRule::~CssRule() = default;

std::string_view CssRule::InterfaceName() const { return kRuleKinds[std::to_underlying(kind_)].interface; }

void CssRule::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(list_);
  visitor->Trace(children_);
  visitor->Trace(style_);
  visitor->Trace(media_);
  visitor->Trace(imported_);
}

uint16_t CssRule::LegacyType() const { return kRuleKinds[std::to_underlying(kind_)].legacy_type; }

CssStyleSheet* CssRule::ParentStyleSheet() const {
  if (const CssRule* parent = ParentRule()) return parent->ParentStyleSheet();
  return list_ ? list_->sheet_.Get() : nullptr;
}

void CssRule::SetPrelude(const std::string& text) {
  const TokenList tokens(text);
  const std::optional<std::string> prelude = NormalizePrelude(
      kind_, tokens.Stream().Trimmed(), list_ && list_->IsInStyleRule(), list_ ? list_->Namespaces() : NamespaceMap());
  if (!prelude) return;
  prelude_ = *prelude;
  Changed();
}

StyleDeclaration& CssRule::Style() {
  if (!style_ && kind_ >= Kind::kFontFace) style_ = Make<DescriptorDeclaration>(*this);
  if (!style_) style_ = Make<Declarations>(*this);
  return *style_;
}

void CssRule::SetDeclarationText(std::string text) {
  declarations_ = std::move(text);
  block_ = nullptr;
  Changed();
}

MediaList& CssRule::Media() {
  const GroupRule* import = LoadedImport();
  if (!media_) media_ = Make<MediaList>(kind_ == Kind::kMedia ? prelude_ : import ? import->media : "", nullptr, this);
  return *media_;
}

CssRuleList& CssRule::Rules() {
  if (!children_) children_ = Make<CssRuleList>(nullptr, this);
  return *children_;
}

DomResult<uint32_t> CssRule::InsertRule(const std::string& text, std::optional<uint32_t> index) {
  return Rules().Insert(text, index.value_or(0));
}

void CssRule::AppendKeyframe(const std::string& text) { std::ignore = Rules().Insert(text, Rules().Length()); }

CssRule* CssRule::FindKeyframe(const std::string& key) {
  const TokenList tokens(key);
  const std::optional<std::string> wanted = NormalizePrelude(Kind::kKeyframe, tokens.Stream(), false, {});
  for (uint32_t index = Rules().Length(); index-- > 0;) {
    if (Rules().Item(index)->prelude_ == wanted) return Rules().Item(index);
  }
  return nullptr;
}

void CssRule::DeleteKeyframe(const std::string& key) {
  const std::vector<Member<CssRule>>& rules = Rules().rules_;
  std::ignore = DeleteRule(std::ranges::find(rules, FindKeyframe(key), &Member<CssRule>::Get) - rules.begin());
}

std::string CssRule::Href() const {
  const TokenList tokens(prelude_);
  TokenStream stream = tokens.Stream();
  stream.Take(TokenType::kIdent);
  return std::string(ConsumeUrl(stream).value_or(""));
}

std::string CssRule::Prefix() const {
  const TokenList tokens(prelude_);
  return std::string(tokens.Stream().Peek().type == TokenType::kIdent ? tokens.Stream().Peek().value : "");
}

void CssRule::LoadImport() {
  const CssStyleSheet& sheet = *ParentStyleSheet();
  import_loader_ = std::make_unique<SheetLoader>(sheet.GetDocument(), [self = WeakPersistent<CssRule>(this)](bool) {
    if (self) self->Changed();
  });
  import_loader_->StartWithSheet(std::make_shared<StyleSheet>(SourceText(), sheet.Original().Context()));
}

const GroupRule* CssRule::LoadedImport() const {
  if (kind_ != Kind::kImport || !ParentStyleSheet() || (import_loader_ && !import_loader_->Sheet())) return nullptr;
  const StyleSheet& holder = import_loader_ ? *import_loader_->Sheet() : ParentStyleSheet()->Original();
  const std::vector<GroupRule*> imports = const_cast<StyleSheet&>(holder).Imports();
  const auto found = std::ranges::find(imports, Href(), &GroupRule::import_url);
  return found == imports.end() ? nullptr : *found;
}

CssStyleSheet* CssRule::ImportedSheet() {
  if (const GroupRule* import = LoadedImport(); !imported_ && import && import->imported) {
    imported_ = Make<CssStyleSheet>(ParentStyleSheet()->GetDocument(), import->imported, "");
    imported_->SetOwnerRule(*this);
  }
  return imported_.Get();
}

BlockPtr CssRule::Block() const {
  const CssStyleSheet* sheet = ParentStyleSheet();
  if (!block_)
    block_ = DeclarationBlock::FromAttribute(declarations_, sheet ? sheet->Original().Context() : ParserContext());
  return block_;
}

// https://drafts.csswg.org/cssom/#serialize-a-css-rule
std::string CssRule::Serialize(bool for_script) const {
  std::string text(kRuleKinds[std::to_underlying(kind_)].at_keyword);
  if (!Prelude().empty()) AppendPart(text, Prelude());
  if (kind_ >= Kind::kImport && kind_ <= Kind::kLayerStatement) return text + ";";

  std::string body = declarations_;
  if (for_script) {
    body = kind_ >= Kind::kFontFace ? SerializeDescriptors(ParseDescriptors(declarations_))
                                    : SerializeDeclarations(Block()->Declarations());
  } else if (!body.empty() && kind_ != Kind::kKeyframe) {
    body += ';';
  }
  if (kind_ == Kind::kNestedDeclarations) return body;
  const bool is_group = kind_ >= Kind::kMedia && kind_ <= Kind::kKeyframes;
  if (!is_group && (!children_ || children_->Length() == 0))
    return text + (body.empty() ? " { }" : " { " + body + " }");

  text += body.empty() ? " {" : " {\n  " + body;
  for (uint32_t index = 0; children_ && index < children_->Length(); ++index) {
    text += "\n  " + children_->Item(index)->Serialize(for_script);
  }
  return text + "\n}";
}

std::shared_ptr<StyleSheet> CssRule::Compile(const std::string& namespaces) {
  if (compiled_) return compiled_;
  compiled_ = std::make_shared<StyleSheet>(namespaces + SourceText(), ParentStyleSheet()->Original().Context());
  // An @import keeps what was fetched for it, with the changes that script has made there.
  const GroupRule* import = LoadedImport();
  if (!import) return compiled_;
  SheetList parts;
  imported_ ? imported_->AppendCompiled(parts) : parts.push_back(import->imported);
  GroupRule group = {.media = media_ ? media_->Text() : import->media, .layer = import->layer};
  for (std::shared_ptr<StyleSheet>& part : parts) group.rules.emplace_back(GroupRule{.imported = std::move(part)});
  compiled_->Rules() = {std::move(group)};
  return compiled_;
}

void CssRule::Changed() {
  compiled_ = nullptr;
  if (list_) list_->Changed();
}

}  // namespace bulkhead::css
