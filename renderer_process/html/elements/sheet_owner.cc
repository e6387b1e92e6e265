#include "renderer_process/html/elements/sheet_owner.h"

#include <utility>

#include "renderer_process/dom/content_security.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

css::StyleEngine& StyleEngineOf(const dom::Element& element) { return css::StyleEngine::From(element.NodeDocument()); }

}  // namespace

void SheetOwner::Trace(Visitor* visitor) const { visitor->Trace(element_); }

void SheetOwner::SetFromChildText(bool parser_inserted) {
  const DomString text = element_->ChildText();
  if (!text.empty() && !dom::AllowsInlineElement(*element_, "style-src-elem", text)) {
    Clear();
    return HtmlDocument::Of(*element_).FireEventSoon(*element_, "error"_name);
  }
  StyleEngineOf(*element_).SetInlineSheet(*element_, text, element_->AttributeValue("media"_name),
                                          BeginLoading(parser_inserted));
}

void SheetOwner::SetFromUrl(const Url& url, bool parser_inserted) {
  StyleEngineOf(*element_).SetLinkedSheet(*element_, url, element_->AttributeValue("media"_name),
                                          BeginLoading(parser_inserted));
}

void SheetOwner::MediaChanged() {
  if (has_sheet_) StyleEngineOf(*element_).SetSheetMedia(*element_, element_->AttributeValue("media"_name));
}

void SheetOwner::Clear() {
  if (std::exchange(has_sheet_, false)) StyleEngineOf(*element_).RemoveSheet(*element_);
  EndLoading();
}

css::StyleEngine::SheetCallback SheetOwner::BeginLoading(bool parser_inserted) {
  EndLoading();
  HtmlDocument& document = HtmlDocument::Of(*element_);
  has_sheet_ = loading_ = true;
  const DomString* media = element_->FindAttribute("media"_name);
  blocks_scripts_ = parser_inserted && (!media || StyleEngineOf(*element_).MatchesMedia(*media));
  blocks_rendering_ = blocks_scripts_ && !document.Body();
  document.BeginLoadDelay();
  if (blocks_scripts_) document.BlockOnStyleSheet(blocks_rendering_);

  // Weak, as the document holds the callback.
  return [self = WeakPersistent<SheetOwner>(this)](bool ok) {
    if (!self) return;
    HtmlDocument::Of(*self->element_).FireEventSoon(*self->element_, ok ? "load"_name : "error"_name);
    self->EndLoading();
  };
}

void SheetOwner::EndLoading() {
  if (!std::exchange(loading_, false)) return;
  HtmlDocument& document = HtmlDocument::Of(*element_);
  if (blocks_scripts_) document.UnblockOnStyleSheet(blocks_rendering_);
  document.EndLoadDelay();
}

}  // namespace bulkhead::html
