#pragma once

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/css/sheets/sheet_loader.h"
#include "renderer_process/css/values/viewport.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::css {

class CssStyleSheet;
class RuleSet;

// The style sheets of one document or shadow root. https://drafts.csswg.org/cssom/#css-style-sheet-collections
class StyleScope final : public GcObject {
 public:
  // Of the sheets that have titles, those apply that have the title of the first which is not an alternative.
  // https://drafts.csswg.org/cssom/#add-a-css-style-sheet
  enum class Choice : uint8_t { kUnlessRival, kAlternative, kEnabledByScript };

  // The sheet of a <style> or a <link>.
  struct OwnedSheet {
    Member<dom::Node> owner;
    std::string media;
    std::unique_ptr<SheetLoader> loader;
    Member<CssStyleSheet> object = nullptr;  // Null until script asks for it.
    Choice choice = Choice::kUnlessRival;
  };

  static StyleScope& Of(dom::Node& root);

  explicit StyleScope(dom::Node& root);
  ~StyleScope() override;
  void Trace(Visitor* visitor) const override;

  dom::Node& Root() const { return *root_; }

  // Those that have loaded, in tree order.
  std::vector<OwnedSheet*> LoadedSheets();
  // Those that are enabled and whose media match, and then the adopted ones.
  SheetList ActiveSheets(Viewport viewport);
  CssStyleSheet& ObjectOf(OwnedSheet& sheet);

  // The tree is restyled at the next update.
  void SheetsChanged();
  // The parents of the <style> and <link> elements that bring `sheet`.
  std::set<const dom::Node*> ParentsOfOwners(const StyleSheet& sheet) const;

  std::unordered_map<const dom::Node*, OwnedSheet> owned;
  std::vector<Member<CssStyleSheet>> adopted;
  Member<ScriptObject> sheet_list;    // `styleSheets`
  Member<ScriptValue> adopted_array;  // `adoptedStyleSheets`
  // For a shadow tree: ShadowRules keeps its answer here.
  std::shared_ptr<const RuleSet> rules;

 private:
  Member<dom::Node> root_;
};

// Empty in a shadow tree, where titles do not count.
DomString TitleOfSheetOwner(const dom::Node& owner);

}  // namespace bulkhead::css
