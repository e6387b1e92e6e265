#include "renderer_process/css/style_scope.h"

#include "renderer_process/css/cascade/rule_set.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/css/sheets/media_query.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::css {

DomString TitleOfSheetOwner(const dom::Node& owner) {
  const auto* element = dom::As<dom::Element>(&owner);
  return element && element->IsInDocumentTree() ? element->AttributeValue("title"_name) : DomString();
}

StyleScope& StyleScope::Of(dom::Node& root) {
  auto* shadow = dom::As<dom::ShadowRoot>(&root);
  if (!shadow) return StyleEngine::From(root.NodeDocument()).DocumentScope();
  if (!shadow->style_scope) shadow->style_scope = Make<StyleScope>(root);
  return static_cast<StyleScope&>(*shadow->style_scope);
}

StyleScope::StyleScope(dom::Node& root) : root_(&root) {}

StyleScope::~StyleScope() = default;

void StyleScope::Trace(Visitor* visitor) const {
  visitor->Trace(root_);
  for (const auto& [owner, sheet] : owned) {
    visitor->Trace(sheet.owner);
    visitor->Trace(sheet.object);
  }
  TraceAll(visitor, adopted);
  visitor->Trace(sheet_list);
  visitor->Trace(adopted_array);
}

std::vector<StyleScope::OwnedSheet*> StyleScope::LoadedSheets() {
  std::vector<OwnedSheet*> loaded;
  size_t left = owned.size();
  for (dom::Node* at = root_->FirstChild(); at && left > 0; at = dom::NextInTree(*at, nullptr)) {
    const auto found = at->IsText() ? owned.end() : owned.find(at);
    if (found == owned.end()) continue;
    --left;
    if (found->second.loader->Sheet()) loaded.push_back(&found->second);
  }
  return loaded;
}

SheetList StyleScope::ActiveSheets(Viewport viewport) {
  SheetList active;
  const std::vector<OwnedSheet*> loaded = LoadedSheets();
  DomString preferred;
  for (const OwnedSheet* sheet : loaded) {
    if (preferred.empty() && sheet->choice == Choice::kUnlessRival) preferred = TitleOfSheetOwner(*sheet->owner);
  }
  for (const OwnedSheet* sheet : loaded) {
    const DomString title = TitleOfSheetOwner(*sheet->owner);
    const bool is_chosen = title.empty() ? sheet->choice != Choice::kAlternative : title == preferred;
    if (!is_chosen && sheet->choice != Choice::kEnabledByScript) continue;
    if (sheet->object) {
      sheet->object->AppendIfActive(viewport, active);
    } else if (MatchesMediaQueryList(sheet->media, viewport)) {
      active.push_back(sheet->loader->Sheet());
    }
  }
  for (const Member<CssStyleSheet>& sheet : adopted) sheet->AppendIfActive(viewport, active);
  return active;
}

std::set<const dom::Node*> StyleScope::ParentsOfOwners(const StyleSheet& sheet) const {
  std::set<const dom::Node*> parents;
  for (const auto& [owner, entry] : owned) {
    SheetList active = {entry.loader->Sheet()};
    if (entry.object) entry.object->AppendIfActive(StyleEngine::From(root_->NodeDocument()).Viewport(), active);
    if (active.back().get() == &sheet) parents.insert(owner->Parent());
  }
  return parents;
}

CssStyleSheet& StyleScope::ObjectOf(OwnedSheet& sheet) {
  if (!sheet.object) {
    sheet.object = Make<CssStyleSheet>(root_->NodeDocument(), sheet.loader->Sheet(), sheet.media);
    sheet.object->SetOwner(sheet.owner.Get());
  }
  return *sheet.object;
}

void StyleScope::SheetsChanged() {
  rules = nullptr;
  StyleEngine::From(root_->NodeDocument()).SheetsChanged(*root_);
}

}  // namespace bulkhead::css
