#include "renderer_process/css/sheets/supports.h"

#include "renderer_process/css/properties/declaration.h"
#include "renderer_process/css/selectors/selector_parser.h"
#include "renderer_process/css/sheets/condition.h"

namespace bulkhead::css {
namespace {

bool IsSupportedDeclaration(TokenStream text) {
  const std::optional<RawDeclaration> raw = ParseRawDeclaration(text);
  return raw && SupportsDeclaration(raw->name, std::string(raw->value.Source()));
}

Truth TestSupport(const Token& block) {
  const TokenStream contents = TokenStream::ContentsOf(block);
  if (block.type == TokenType::kParentheses) return TruthOf(IsSupportedDeclaration(contents));
  const SelectorListPtr list = block.IsFunction("selector") ? ParseSelectorList(contents) : nullptr;
  return TruthOf(list && list->size() == 1);
}

}  // namespace

bool SupportsCondition(TokenStream condition) { return EvaluateCondition(condition, TestSupport) == Truth::kTrue; }

bool SupportsConditionOrDeclaration(TokenStream condition) {
  return SupportsCondition(condition) || IsSupportedDeclaration(condition);
}

bool SupportsDeclaration(std::string_view property, std::string value) {
  const SourcePtr source = MakeRef<StyleSource>(std::move(value), ParserContext{});
  std::vector<Declaration> declarations;
  return ParseDeclaration(property, source->tokens.Stream(), false, source, declarations);
}

}  // namespace bulkhead::css
