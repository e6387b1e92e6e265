#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/selectors/selector_parser.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/syntax/parser.h"

// The rules of a style sheet, as script sees them. https://drafts.csswg.org/cssom/#css-rules
namespace bulkhead::css {

class CssRule;
class CssStyleSheet;
class SheetLoader;

// https://drafts.csswg.org/cssom/#the-medialist-interface
class MediaList final : public ScriptObject {
 public:
  // It belongs to one of the two.
  MediaList(std::string_view text, CssStyleSheet* sheet, CssRule* rule);

  std::string_view InterfaceName() const override { return "MediaList"; }
  void Trace(Visitor* visitor) const override;

  std::string Text() const;
  void SetText(std::string_view text);
  uint32_t Length() const { return queries_.size(); }
  Nullable<std::string> Item(uint32_t index) const;
  void AppendMedium(std::string_view query);
  DomResult<void> DeleteMedium(std::string_view query);

 private:
  void Changed();

  std::vector<std::string> queries_;
  Member<CssStyleSheet> sheet_;
  Member<CssRule> rule_;
};

class CssRuleList final : public ScriptObject {
 public:
  // It belongs to one of the two.
  CssRuleList(CssStyleSheet* sheet, CssRule* parent);

  std::string_view InterfaceName() const override { return "CSSRuleList"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Length() const { return rules_.size(); }
  CssRule* Item(uint32_t index) const { return index < rules_.size() ? rules_[index].Get() : nullptr; }

  // https://drafts.csswg.org/cssom/#insert-a-css-rule
  DomResult<uint32_t> Insert(const std::string& text, uint32_t index);
  DomResult<void> Delete(uint32_t index);
  void Reset(const std::string& text, bool keeps_imports);

 private:
  friend class CssRule;

  // Returns the declarations that come before the first rule, where there may be any.
  std::string Parse(TokenStream stream, bool keeps_imports);
  CssRule* MakeRule(const RawRule& raw);
  DomResult<void> CheckPlace(const CssRule& rule, uint32_t index) const;
  bool HasOnlyStatements() const;
  bool IsInStyleRule() const;
  NamespaceMap Namespaces() const;
  void Changed();

  Member<CssStyleSheet> sheet_;
  Member<CssRule> parent_;
  std::vector<Member<CssRule>> rules_;
};

// A rule of any kind, kept as its text: a prelude, declarations and child rules. The bindings give each kind's
// interface the members that apply to it.
class CssRule final : public ScriptObject {
 public:
  enum class Kind : uint8_t {
    kStyle,
    kKeyframe,
    kNestedDeclarations,
    kImport,
    kNamespace,
    kLayerStatement,
    kMedia,
    kSupports,
    kContainer,
    kLayerBlock,
    kScope,
    kKeyframes,
    kFontFace,
    kPage,
    kProperty,
  };

  CssRule(Kind kind, std::string prelude, CssRuleList& list);
  ~CssRule() override;

  std::string_view InterfaceName() const override;
  void Trace(Visitor* visitor) const override;

  Kind GetKind() const { return kind_; }
  uint16_t LegacyType() const;
  std::string CssText() const { return Serialize(/*for_script=*/true); }
  CssRule* ParentRule() const { return list_ ? list_->parent_.Get() : nullptr; }
  CssStyleSheet* ParentStyleSheet() const;

  // `selectorText`, `conditionText`, `name` or `keyText`. A value that is not valid changes nothing.
  std::string Prelude() const { return media_ && kind_ == Kind::kMedia ? media_->Text() : prelude_; }
  void SetPrelude(const std::string& text);
  StyleDeclaration& Style();
  MediaList& Media();

  CssRuleList& Rules();
  DomResult<uint32_t> InsertRule(const std::string& text, std::optional<uint32_t> index);
  DomResult<void> DeleteRule(uint32_t index) { return Rules().Delete(index); }

  // For @keyframes.
  void AppendKeyframe(const std::string& text);
  CssRule* FindKeyframe(const std::string& key);
  void DeleteKeyframe(const std::string& key);

  // For @import and @namespace.
  std::string Href() const;
  // The name that the prelude starts with, if any.
  std::string Prefix() const;
  CssStyleSheet* ImportedSheet();

  const std::string& DeclarationText() const { return declarations_; }
  void SetDeclarationText(std::string text);

  // With the declarations as they were written, unless script has changed them.
  std::string SourceText() const { return Serialize(/*for_script=*/false); }
  // For a top-level rule. `namespaces` has the @namespace rules before it.
  std::shared_ptr<StyleSheet> Compile(const std::string& namespaces);
  void Changed();

 private:
  friend class CssRuleList;
  class Declarations;

  std::string Serialize(bool for_script) const;
  BlockPtr Block() const;
  void LoadImport();
  const GroupRule* LoadedImport() const;

  Kind kind_;
  std::string prelude_;
  std::string declarations_;
  mutable BlockPtr block_;    // The same, parsed.
  Member<CssRuleList> list_;  // Null once it has been removed.
  Member<CssRuleList> children_;
  Member<StyleDeclaration> style_;
  Member<MediaList> media_;
  Member<CssStyleSheet> imported_;
  std::shared_ptr<StyleSheet> compiled_;
  std::unique_ptr<SheetLoader> import_loader_;  // For an @import that script has inserted.
};

}  // namespace bulkhead::css
