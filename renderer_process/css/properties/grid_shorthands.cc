#include "renderer_process/css/properties/grid_shorthands.h"

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/token_list.h"

namespace bulkhead::css {
namespace {

enum GridPart : uint8_t { kRowsPart, kColumnsPart, kAreasPart, kFlowPart, kAutoRowsPart, kAutoColumnsPart };

// An end that is left out copies its start, if that is a name alone.
std::string DefaultGridLine(std::string_view other) {
  const TokenList tokens{std::string(other)};
  TokenStream stream = tokens.Stream();
  return stream.Take(TokenType::kIdent) && stream.AtEnd() ? std::string(other) : "auto";
}

size_t GridLineCopiedBy(size_t index, size_t count) { return count == 4 && index == 3 ? 1 : 0; }

// Each string is a row, which may be followed by its size. https://drafts.csswg.org/css-grid-2/#grid-template-ascii
bool ExpandAsciiArt(TokenStream& stream, Expansion& expansion) {
  std::string rows;
  std::string areas;
  while (true) {
    // The names after one row and before the next belong to one line.
    std::string names;
    while (const Token* block = stream.Take(TokenType::kSquareBrackets)) {
      AppendPart(names, TokenStream::ContentsOf(*block).Source());
    }
    if (!names.empty()) AppendPart(rows, "[" + names + "]");
    const Token* row = stream.Take(TokenType::kString);
    if (!row) break;
    AppendPart(areas, row->source);
    const std::optional<TokenStream> size = expansion.Span(grammar::kTrackSize, stream);
    AppendPart(rows, size ? size->Source() : "auto");
  }
  const auto set_if_valid = [&](GridPart part, const auto& grammar, const std::string& text) {
    const TokenList tokens(text);
    TokenStream value = tokens.Stream();
    expansion.SetText(part, text);
    return expansion.Span(grammar, value) && value.AtEnd();
  };
  return set_if_valid(kRowsPart, grammar::kTrackList, rows) && set_if_valid(kAreasPart, grammar::kGridAreas, areas) &&
         (!stream.TakeDelim('/') || expansion.Consume(kColumnsPart, stream));
}

// `auto-flow dense? <track-size>*`
bool ExpandAutoFlow(TokenStream& stream, Expansion& expansion, bool by_column) {
  TokenStream rest = stream;
  const bool dense_first = rest.TakeIdent("dense");
  if (!rest.TakeIdent("auto-flow")) return false;
  const bool is_dense = dense_first || rest.TakeIdent("dense");
  expansion.SetText(kFlowPart, std::string(by_column ? "column" : "row") + (is_dense ? " dense" : ""));
  stream = rest;
  expansion.Consume(by_column ? kAutoColumnsPart : kAutoRowsPart, stream);
  return true;
}

bool ExpandTracks(TokenStream& stream, Expansion& expansion, bool may_flow) {
  if (std::ranges::contains(stream, TokenType::kString, &Token::type)) return ExpandAsciiArt(stream, expansion);
  if (may_flow && ExpandAutoFlow(stream, expansion, /*by_column=*/false)) {
    return stream.TakeDelim('/') && expansion.Consume(kColumnsPart, stream);
  }
  const bool is_none = stream.Peek().IsIdent("none");
  if (!expansion.Consume(kRowsPart, stream)) return false;
  if (!stream.TakeDelim('/')) return is_none;
  return (may_flow && ExpandAutoFlow(stream, expansion, /*by_column=*/true)) || expansion.Consume(kColumnsPart, stream);
}

}  // namespace

bool ExpandGridLines(TokenStream& stream, Expansion& expansion) {
  std::vector<std::string> texts;
  for (size_t index = 0; index < expansion.Size(); ++index) {
    if (index == 0 || stream.TakeDelim('/')) {
      const TokenStream start = stream;
      if (!expansion.Consume(index, stream)) return false;
      texts.emplace_back(stream.Since(start).Source());
    } else {
      texts.push_back(DefaultGridLine(texts[GridLineCopiedBy(index, expansion.Size())]));
      expansion.SetText(index, texts.back());
    }
  }
  return true;
}

std::string JoinGridLines(std::span<const std::string> values) {
  size_t count = values.size();
  while (count > 1 && values[count - 1] == DefaultGridLine(values[GridLineCopiedBy(count - 1, values.size())])) --count;
  std::string text;
  for (const std::string& value : values.first(count)) AppendPart(text, value, " / ");
  return text;
}

bool ExpandGridTemplate(TokenStream& stream, Expansion& expansion) { return ExpandTracks(stream, expansion, false); }

bool ExpandGrid(TokenStream& stream, Expansion& expansion) { return ExpandTracks(stream, expansion, true); }

// Only plain rows and columns are written as a shorthand. The longhands stand for the rest.
std::string JoinGrid(std::span<const std::string> values) {
  const auto is_initial = [](const std::string& value) {
    return value.empty() || value == "none" || value == "row" || value == "auto";
  };
  if (!std::ranges::all_of(values.subspan(kAreasPart), is_initial)) return "";
  const auto or_none = [](const std::string& value) { return value.empty() ? "none" : value; };
  const std::string text = or_none(values[kRowsPart]) + " / " + or_none(values[kColumnsPart]);
  return text == "none / none" ? "none" : text;
}

}  // namespace bulkhead::css
