#include "renderer_process/html/elements/sheet_owner.h"

#include <utility>

#include "renderer_process/css/style_scope.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/xml/xml_style_sheets.h"

namespace bulkhead::html {
namespace {

css::StyleEngine& StyleEngineOf(const dom::Node& node) { return css::StyleEngine::From(node.NodeDocument()); }

DomString MediaOf(const dom::Node& node) {
  if (const auto* element = dom::As<dom::Element>(&node)) return element->AttributeValue("media"_name);
  return PseudoAttribute(static_cast<const dom::ProcessingInstruction&>(node), "media"_name).value_or(DomString());
}

}  // namespace

void SheetOwner::Trace(Visitor* visitor) const {
  visitor->Trace(node_);
  visitor->Trace(root_);
}

void SheetOwner::SetFromChildText(bool parser_inserted) {
  auto& element = static_cast<dom::Element&>(*node_);
  const DomString text = element.ChildText();
  if (!text.empty() && !dom::AllowsInlineElement(element, "style-src-elem", text)) {
    Clear();
    return HtmlDocument::Of(*node_).FireEventSoon(*node_, "error"_name);
  }
  StyleEngineOf(*node_).SetInlineSheet(element, text, MediaOf(*node_), BeginLoading(parser_inserted));
}

void SheetOwner::SetFromUrl(const Url& url, bool parser_inserted) {
  StyleEngineOf(*node_).SetLinkedSheet(*node_, url, MediaOf(*node_), BeginLoading(parser_inserted));
}

void SheetOwner::MediaChanged() {
  if (has_sheet_) StyleEngineOf(*node_).SetSheetMedia(*node_, MediaOf(*node_));
}

bool SheetOwner::FollowMove() {
  if (root_ != &node_->Root()) return false;
  css::StyleScope::Of(*root_).SheetsChanged();
  return true;
}

void SheetOwner::Clear() {
  if (std::exchange(has_sheet_, false)) StyleEngineOf(*node_).RemoveSheet(*node_);
  EndLoading();
}

css::StyleEngine::SheetCallback SheetOwner::BeginLoading(bool parser_inserted) {
  EndLoading();
  HtmlDocument& document = HtmlDocument::Of(*node_);
  has_sheet_ = loading_ = true;
  root_ = &node_->Root();
  const DomString media = MediaOf(*node_);
  blocks_scripts_ = parser_inserted && (media.empty() || StyleEngineOf(*node_).MatchesMedia(media));
  blocks_rendering_ = blocks_scripts_ && !document.Body();
  document.BeginLoadDelay();
  if (blocks_scripts_) document.BlockOnStyleSheet(blocks_rendering_);

  // Weak, as the document holds the callback.
  return [self = WeakPersistent<SheetOwner>(this)](bool ok) {
    if (!self) return;
    HtmlDocument::Of(*self->node_).FireEventSoon(*self->node_, ok ? "load"_name : "error"_name);
    self->EndLoading();
  };
}

void SheetOwner::EndLoading() {
  if (!std::exchange(loading_, false)) return;
  HtmlDocument& document = HtmlDocument::Of(*node_);
  if (blocks_scripts_) document.UnblockOnStyleSheet(blocks_rendering_);
  document.EndLoadDelay();
}

}  // namespace bulkhead::html
