// Finds rules and declarations among tokens, and gives them no meaning yet.
// https://drafts.csswg.org/css-syntax-3/#parsing
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

struct RawDeclaration {
  std::string_view name;
  TokenStream value;  // Without `!important`, and not trimmed.
  bool important = false;
};

struct RawRule {
  bool IsAtRule(std::string_view name) const { return at_keyword && EqualsIgnoringAsciiCase(at_keyword->value, name); }

  const Token* at_keyword = nullptr;  // Null for a qualified rule.
  TokenStream prelude = {};
  const Token* block = nullptr;  // Null for an at-rule that ends in a semicolon.
};

// Something that was skipped to recover from a parse error.
struct RawError {};

using RawItem = std::variant<RawError, RawDeclaration, RawRule>;

// Where a list of items stands, which decides what it can hold.
enum class ListKind : uint8_t {
  kStyleSheet,     // Rules, among which <!-- and --> are skipped.
  kRules,          // The inside of a top-level @media.
  kDeclarations,   // A style attribute: declarations and at-rules.
  kBlockContents,  // The inside of a style rule: declarations and nested rules.
};

// Takes the next item. Absent at the end of the list.
std::optional<RawItem> ConsumeItem(TokenStream& stream, ListKind kind);

// All of `stream` as one declaration.
std::optional<RawDeclaration> ParseRawDeclaration(TokenStream stream);

// https://drafts.csswg.org/css-syntax-3/#anb-microsyntax
struct AnPlusB {
  // Whether `index`, which counts from 1, is a * n + b for some n >= 0.
  bool Matches(int index) const;

  int a = 0;
  int b = 0;
};
std::optional<AnPlusB> ConsumeAnPlusB(TokenStream& stream);

}  // namespace bulkhead::css
