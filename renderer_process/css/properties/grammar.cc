#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css {

std::optional<size_t> ConsumeOneOf(TokenStream& stream, std::string_view names) {
  if (stream.Peek().type != TokenType::kIdent) return std::nullopt;
  const std::optional<size_t> index = IndexOfName(names, stream.Peek().value);
  if (index) stream.Next();
  return index;
}

bool IsCustomIdent(const Token& token) {
  return token.type == TokenType::kIdent &&
         !IndexOfName("initial inherit unset revert revert-layer default", token.value);
}

std::optional<std::string_view> ConsumeUrl(TokenStream& stream) {
  if (const Token* url = stream.Take(TokenType::kUrl)) return url->value;
  if (!stream.Peek().IsFunction("url")) return std::nullopt;
  TokenStream arguments = TokenStream::ContentsOf(stream.Peek());
  const Token* text = arguments.Take(TokenType::kString);
  if (!text || !arguments.AtEnd()) return std::nullopt;
  stream.Next();
  return text->value;
}

std::optional<std::string_view> ConsumeUrlOrString(TokenStream& stream) {
  const Token* text = stream.Take(TokenType::kString);
  return text ? text->value : ConsumeUrl(stream);
}

}  // namespace bulkhead::css
