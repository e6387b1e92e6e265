// The insertion modes that follow the body, and those for a frameset in its place.
#include "base/ascii.h"
#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

// A frameset drops every other character.
std::u16string WhitespaceOf(std::u16string_view text) {
  std::u16string whitespace(text);
  std::erase_if(whitespace, [](char16_t c) { return !IsAsciiWhitespace(c); });
  return whitespace;
}

}  // namespace

void TreeBuilder::AfterBody(Token& token) {
  if (token.type == TokenType::kComment) return InsertComment(token, &ContainerOf(0));
  if (!token.IsEndTag("html"_name)) return AfterAfterBody(token);
  if (!context_) mode_ = &TreeBuilder::AfterAfterBody;
}

void TreeBuilder::AfterAfterBody(Token& token) {
  if (token.type == TokenType::kComment) return InsertComment(token, document_.Get());
  if (token.type == TokenType::kEndOfFile) return Stop();
  if (token.type == TokenType::kDoctype || token.IsStartTag("html"_name) ||
      (token.type == TokenType::kCharacters && IsAllWhitespace(token.text))) {
    return InBody(token);
  }
  Reprocess(&TreeBuilder::InBody);
}

void TreeBuilder::InFrameset(Token& token) {
  if (token.IsStartTag("frameset"_name)) {
    InsertElement(token);
  } else if (token.IsStartTag("frame"_name)) {
    InsertVoidElement(token);
  } else if (token.IsEndTag("frameset"_name)) {
    if (stack_.size() == 1) return;
    stack_.Pop();
    if (!context_ && stack_.Current().tag != "frameset"_name) mode_ = &TreeBuilder::AfterFrameset;
  } else if (token.type != TokenType::kEndTag) {
    AfterFrameset(token);
  }
}

void TreeBuilder::AfterFrameset(Token& token) {
  if (token.type == TokenType::kCharacters) return InsertText(WhitespaceOf(token.text));
  if (token.type == TokenType::kComment) return InsertComment(token);
  if (!token.IsEndTag("html"_name)) return AfterAfterFrameset(token);
  mode_ = &TreeBuilder::AfterAfterFrameset;
}

void TreeBuilder::AfterAfterFrameset(Token& token) {
  if (token.type == TokenType::kComment) return InsertComment(token, document_.Get());
  if (token.type == TokenType::kEndOfFile) return Stop();
  if (token.IsStartTag("html"_name) || token.IsStartTag("noframes"_name)) return InBody(token);
  if (token.type != TokenType::kCharacters) return;
  const std::u16string whitespace = WhitespaceOf(token.text);
  if (!whitespace.empty()) CharactersInBody({.type = TokenType::kCharacters, .text = whitespace});
}

}  // namespace bulkhead::html
