#include "renderer_process/css/text_cache.h"

#include "renderer_process/css/selectors/selector_parser.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::css {
namespace {

// An animation makes a new text for each frame, so a full cache starts again.
void MakeRoomForText(auto& cache) {
  constexpr size_t kMaxTexts = 1024;
  if (cache.size() >= kMaxTexts) cache.clear();
}

}  // namespace

SelectorListPtr TextCache::Selectors(DomStringView text) {
  if (const auto found = selectors_.find(text); found != selectors_.end()) return found->second;
  MakeRoomForText(selectors_);
  return selectors_[DomString(text)] = ParseSelectorList(TokenList(text.ToUtf8()).Stream());
}

BlockPtr TextCache::StyleAttribute(const DomString& text, BlockPtr parsed) {
  const ParserContext& context = DocumentContext();
  MakeRoomForText(style_attributes_);
  BlockPtr& block = style_attributes_[text];
  if (!block) block = parsed ? std::move(parsed) : DeclarationBlock::FromAttribute(text.ToUtf8(), context);
  return block;
}

BlockPtr TextCache::Hints(std::span<const dom::PresentationalHint> hints) {
  const ParserContext& context = DocumentContext();
  std::string key;
  for (const auto& [property, value] : hints) key.append(property).append(1, '\0').append(value).append(1, '\0');
  MakeRoomForText(hints_);
  BlockPtr& block = hints_[key];
  if (block) return block;
  // Each is parsed by itself, so that an attribute's text cannot become another declaration.
  std::vector<Declaration> declarations;
  for (const auto& [property, value] : hints) {
    const SourcePtr source = MakeRef<StyleSource>(value, context);
    ParseDeclaration(property, source->tokens.Stream(), false, source, declarations);
  }
  return block = MakeRef<DeclarationBlock>(std::move(declarations));
}

const ParserContext& TextCache::DocumentContext() {
  if (!context_.base_url || context_.base_url->Href() != document_.BaseUrl().Href() ||
      context_.quirks != document_.InQuirksMode()) {
    context_ = {.base_url = std::make_shared<Url>(document_.BaseUrl()), .quirks = document_.InQuirksMode()};
    style_attributes_.clear();
    hints_.clear();
  }
  return context_;
}

std::shared_ptr<StyleSheet> TextCache::InlineSheet(const DomString& text) {
  if (sheets_.size() >= sweep_sheets_at_) {
    std::erase_if(sheets_, [](const auto& entry) { return entry.second.expired(); });
    sweep_sheets_at_ = 2 * sheets_.size() + 8;
  }
  const ParserContext& context = DocumentContext();
  std::weak_ptr<StyleSheet>& known = sheets_[text];
  std::shared_ptr<StyleSheet> sheet = known.lock();
  if (sheet && sheet->Context().base_url == context.base_url) return sheet;
  sheet = std::make_shared<StyleSheet>(text.ToUtf8(), context);
  // Each owner loads its own imports.
  if (sheet->Imports().empty()) known = sheet;
  return sheet;
}

}  // namespace bulkhead::css
