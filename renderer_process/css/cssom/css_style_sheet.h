#pragma once

#include <memory>

#include "base/geometry.h"
#include "renderer_process/css/cssom/css_rule.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/values/viewport.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::css {

class StyleScope;

struct CssStyleSheetInit {
  std::optional<std::string> base_url = {};
  std::string media = {};
  bool disabled = false;
};

// A style sheet as script sees it. The engine's own rules are flattened for matching, so these are parsed apart from
// them, when first asked for. Once script has made a change, each top-level rule is compiled as a sheet of its own:
// a further change then costs one rule's parse, and a rule that is added at the end needs no new index.
// https://drafts.csswg.org/cssom/#the-cssstylesheet-interface
class CssStyleSheet final : public ScriptObject {
 public:
  static DomResult<CssStyleSheet*> Construct(dom::Document& document, const CssStyleSheetInit& init);

  CssStyleSheet(dom::Document& document, std::shared_ptr<StyleSheet> sheet, std::string_view media);

  std::string_view InterfaceName() const override { return "CSSStyleSheet"; }
  void Trace(Visitor* visitor) const override;

  std::string_view Type() const { return "text/css"; }
  Nullable<std::string> Href() const;
  dom::Node* OwnerNode() const { return owner_.Get(); }
  void SetOwner(dom::Node* owner) { owner_ = owner; }
  CssRule* OwnerRule() const { return owner_rule_.Get(); }
  void SetOwnerRule(CssRule& rule) { owner_rule_ = &rule; }
  CssStyleSheet* ParentStyleSheet() const { return owner_rule_ ? owner_rule_->ParentStyleSheet() : nullptr; }
  Nullable<DomString> Title() const;
  MediaList& Media() const { return *media_; }
  bool Disabled() const { return disabled_; }
  void SetDisabled(bool disabled);

  // These refuse a sheet that came from another origin without CORS.
  DomResult<CssRuleList*> Rules();
  DomResult<uint32_t> InsertRule(const std::string& text, std::optional<uint32_t> index);
  DomResult<void> DeleteRule(uint32_t index);
  DomResult<int32_t> AddRule(const std::optional<std::string>& selector, const std::optional<std::string>& declarations,
                             std::optional<uint32_t> index);
  DomResult<void> ReplaceSync(std::string text);

  dom::Document& GetDocument() const { return *document_; }
  bool IsConstructed() const { return is_constructed_; }
  const StyleSheet& Original() const { return *sheet_; }
  // https://drafts.csswg.org/cssom/#dom-documentorshadowroot-adoptedstylesheets
  DomResult<void> WillBeAdoptedBy(StyleScope& scope);

  void AppendIfActive(Viewport viewport, SheetList& out);
  void AppendCompiled(SheetList& out);
  void RulesChanged();
  void Invalidate();

 private:
  Member<dom::Document> document_;
  Member<dom::Node> owner_;
  Member<CssRule> owner_rule_;
  Member<MediaList> media_;
  Member<CssRuleList> rules_;
  std::vector<WeakMember<StyleScope>> adopters_;
  std::shared_ptr<StyleSheet> sheet_;  // What it was loaded or last replaced with. Other owners may share it.
  bool is_constructed_ = false;
  bool disabled_ = false;
  bool has_changed_ = false;
};

// `styleSheets`, which is live. https://drafts.csswg.org/cssom/#the-stylesheetlist-interface
class StyleSheetList final : public ScriptObject {
 public:
  static StyleSheetList& Of(dom::Node& root);

  explicit StyleSheetList(StyleScope& scope);

  std::string_view InterfaceName() const override { return "StyleSheetList"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Length() const;
  CssStyleSheet* Item(uint32_t index) const;

 private:
  Member<StyleScope> scope_;
};

// The `sheet` of a <style> or a <link>.
CssStyleSheet* SheetOf(dom::Node& owner);

}  // namespace bulkhead::css
