#include "renderer_process/css/properties/grid_shorthands.h"

#include <array>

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

constexpr std::array<std::string_view, 6> kInitialGridText = {"none", "none", "none", "row", "auto", "auto"};

bool ResetTheRest(Expansion& expansion) {
  for (size_t part = 0; part < expansion.Size(); ++part) {
    if (!expansion.Has(part)) expansion.SetText(part, std::string(kInitialGridText[part]));
  }
  return true;
}

// Each row's string goes before its size. Empty if they do not pair up.
std::string JoinAsciiArt(std::span<const std::string> values) {
  const auto is_plain = [](const std::string& list) {
    return !list.contains("repeat(") && !list.starts_with("subgrid");
  };
  if (!is_plain(values[kRowsPart]) || !is_plain(values[kColumnsPart]) || values[kRowsPart] == "none") return "";
  const TokenList row_tokens(values[kRowsPart]);
  const TokenList area_tokens(values[kAreasPart]);
  TokenStream areas = area_tokens.Stream();
  std::string text;
  for (TokenStream rows = row_tokens.Stream(); !rows.AtEnd();) {
    const TokenStream start = rows;
    const Token& token = rows.Next();
    if (token.type != TokenType::kSquareBrackets) {
      if (areas.AtEnd()) return "";
      AppendPart(text, areas.Next().source);
    }
    if (!token.IsIdent("auto")) AppendPart(text, rows.Since(start).Source());
  }
  if (!areas.AtEnd()) return "";
  return values[kColumnsPart] == "none" ? text : text + " / " + values[kColumnsPart];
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

bool ExpandGridTemplate(TokenStream& stream, Expansion& expansion) {
  return ExpandTracks(stream, expansion, false) && ResetTheRest(expansion);
}

bool ExpandGrid(TokenStream& stream, Expansion& expansion) {
  return ExpandTracks(stream, expansion, true) && ResetTheRest(expansion);
}

// Empty where no form of the shorthand says what the longhands do. https://drafts.csswg.org/css-grid-2/#grid-shorthand
std::string JoinGrid(std::span<const std::string> values) {
  const auto is_initial = [&](GridPart part) {
    return part >= values.size() || values[part] == kInitialGridText[part];
  };
  if (is_initial(kFlowPart) && is_initial(kAutoRowsPart) && is_initial(kAutoColumnsPart)) {
    if (!is_initial(kAreasPart)) return JoinAsciiArt(values);
    return is_initial(kRowsPart) && is_initial(kColumnsPart) ? "none"
                                                             : values[kRowsPart] + " / " + values[kColumnsPart];
  }
  const bool by_column = values[kFlowPart].starts_with("column");
  if (!is_initial(kAreasPart) || !is_initial(by_column ? kColumnsPart : kRowsPart) ||
      !is_initial(by_column ? kAutoRowsPart : kAutoColumnsPart))
    return "";
  std::string flow = values[kFlowPart].ends_with("dense") ? "auto-flow dense" : "auto-flow";
  if (const GridPart sizes = by_column ? kAutoColumnsPart : kAutoRowsPart; !is_initial(sizes))
    AppendPart(flow, values[sizes]);
  return by_column ? values[kRowsPart] + " / " + flow : flow + " / " + values[kColumnsPart];
}

}  // namespace bulkhead::css
