// https://drafts.csswg.org/css-grid-2/#grid-definition

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/ascii.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

bool IsLineName(const Token& token) { return IsCustomIdent(token) && !token.IsIdent("span") && !token.IsIdent("auto"); }

std::optional<Length> ParseInflexibleBreadth(TokenStream& stream, ValueContext& context) {
  static constexpr Length::Type kTypes[] = {Length::Type::kAuto, Length::Type::kMinContent, Length::Type::kMaxContent};
  if (const auto index = ConsumeOneOf(stream, "auto min-content max-content")) return Length{.type = kTypes[*index]};
  return ConsumeLengthPercentage(stream, context, kNonNegative);
}

std::optional<TrackSize> ParseTrackBreadth(TokenStream& stream, ValueContext& context) {
  const Token& token = stream.Peek();
  if (token.type == TokenType::kDimension && EqualsIgnoringAsciiCase(token.value, std::string_view("fr"))) {
    if (token.number < 0) return std::nullopt;
    return TrackSize{.flex = static_cast<float>(std::min(stream.Next().number, 1e9))};
  }
  return ParseInflexibleBreadth(stream, context).transform([](const Length& size) { return TrackSize{size, size}; });
}

std::optional<TrackSize> ParseTrackSize(TokenStream& stream, ValueContext& context) {
  if (std::optional<TokenStream> arguments = stream.TakeFunction("minmax")) {
    const std::optional<Length> min = ParseInflexibleBreadth(*arguments, context);
    std::optional<TrackSize> size =
        min && arguments->TakeDelim(',') ? ParseTrackBreadth(*arguments, context) : std::nullopt;
    if (!size || !arguments->AtEnd()) return std::nullopt;
    size->min = *min;
    return size;
  }
  if (std::optional<TokenStream> argument = stream.TakeFunction("fit-content")) {
    const std::optional<Length> limit = ConsumeLengthPercentage(*argument, context, kNonNegative);
    if (!limit || !argument->AtEnd()) return std::nullopt;
    return TrackSize{.max = *limit, .is_fit_content = true};
  }
  return ParseTrackBreadth(stream, context);
}

std::string SerializeTrackSize(const TrackSize& size, const ComputedStyle&) {
  if (size.is_fit_content) return "fit-content(" + Serialize(size.max) + ")";
  const std::string max = size.flex ? SerializeNumber(*size.flex) + "fr" : Serialize(size.max);
  return size.min == size.max ? max : "minmax(" + Serialize(size.min) + ", " + max + ")";
}

class TrackListParser {
 public:
  explicit TrackListParser(ValueContext& context) : context_(context) {}

  std::optional<TrackList> Parse(TokenStream& stream) {
    if (stream.TakeIdent("none")) return list_;
    list_.is_subgrid = stream.TakeIdent("subgrid");
    if (!Entries(stream, /*may_repeat=*/true)) return std::nullopt;
    // How often they fit could not be told otherwise.
    const auto has_length = [](const TrackSize& size) {
      return !size.min.IsKeyword() || (!size.max.IsKeyword() && !size.is_fit_content);
    };
    if (list_.repeat_length > 0 && !std::ranges::all_of(tracks_, has_length)) return std::nullopt;
    list_.tracks = SharedList<TrackSize>(std::move(tracks_));
    list_.names = SharedList<GridLineName>(std::move(names_));
    return list_;
  }

 private:
  int Count() const { return list_.is_subgrid ? list_.subgrid_lines : static_cast<int>(tracks_.size()); }
  bool Entries(TokenStream& stream, bool may_repeat) {
    return list_.is_subgrid ? Lines(stream, may_repeat) : Tracks(stream, may_repeat);
  }

  // https://drafts.csswg.org/css-grid-2/#typedef-line-name-list
  bool Lines(TokenStream& stream, bool may_repeat) {
    for (bool has_any = false;; has_any = true) {
      if (const std::optional<TokenStream> arguments = may_repeat ? stream.TakeFunction("repeat") : std::nullopt) {
        if (!Repeat(*arguments) || list_.collapses_empty) return false;
        continue;
      }
      if (stream.Peek().type != TokenType::kSquareBrackets) return has_any || may_repeat;
      if (!Names(stream, Count())) return false;
      if (Count() < kMaxGridTracks) ++list_.subgrid_lines;
    }
  }

  bool Names(TokenStream& stream, int line) {
    const Token* block = stream.Take(TokenType::kSquareBrackets);
    for (TokenStream names = block ? TokenStream::ContentsOf(*block) : TokenStream(); !names.AtEnd();) {
      if (!IsLineName(names.Peek())) return false;
      const Atom name = Atom::FromUtf8(names.Next().value);
      if (std::ssize(names_) < kMaxGridTracks) names_.push_back({name, line, zone_});
    }
    return true;
  }

  bool Tracks(TokenStream& stream, bool may_repeat) {
    for (bool has_any = false;; has_any = true) {
      if (!Names(stream, Count())) return false;
      if (stream.AtEnd() || stream.Peek().IsDelim('/')) return has_any;
      if (const std::optional<TokenStream> arguments = may_repeat ? stream.TakeFunction("repeat") : std::nullopt) {
        if (!Repeat(*arguments)) return false;
        continue;
      }
      const std::optional<TrackSize> size = ParseTrackSize(stream, context_);
      if (!size) return false;
      if (Count() < kMaxGridTracks) tracks_.push_back(*size);
    }
  }

  bool Repeat(TokenStream arguments) {
    const std::optional<size_t> automatic = ConsumeOneOf(arguments, "auto-fill auto-fit");
    const std::optional<int> count = automatic ? 1 : ConsumeInteger(arguments, context_, {.min = 1});
    if (!count || !arguments.TakeDelim(',') || (automatic && zone_ != GridLineName::Zone::kBefore)) return false;
    const int start = Count();
    if (automatic) zone_ = GridLineName::Zone::kInside;
    for (int round = 0; round < *count && (round == 0 || Count() < kMaxGridTracks); ++round) {
      TokenStream tracks = arguments;
      if (!Entries(tracks, /*may_repeat=*/false) || !tracks.AtEnd()) return false;
    }
    if (!automatic) return true;
    zone_ = GridLineName::Zone::kAfter;
    list_.repeat_start = start;
    list_.repeat_length = Count() - start;
    list_.collapses_empty = automatic == 1;
    return true;
  }

  ValueContext& context_;
  TrackList list_;
  std::vector<TrackSize> tracks_;
  std::vector<GridLineName> names_;
  GridLineName::Zone zone_ = GridLineName::Zone::kBefore;
};

std::string SerializeTrackList(const TrackList& list, const ComputedStyle& style) {
  std::string text = list.is_subgrid ? "subgrid" : "";
  const GridLineName* name = list.names.begin();
  const auto append_names = [&](int line, GridLineName::Zone last_zone, bool even_if_empty = false) {
    std::string names;
    for (; name != list.names.end() && name->line == line && name->zone <= last_zone; ++name) {
      AppendPart(names, SerializeIdentifier(name->name.ToUtf8()));
    }
    if (!names.empty() || even_if_empty) AppendPart(text, "[" + names + "]");
  };
  const int count = list.is_subgrid ? list.subgrid_lines : static_cast<int>(list.tracks.size());
  for (int line = 0; line <= count; ++line) {
    if (list.repeat_length > 0 && line == list.repeat_start) {
      append_names(line, GridLineName::Zone::kBefore);
      AppendPart(text, list.collapses_empty ? "repeat(auto-fit," : "repeat(auto-fill,");
    } else if (list.repeat_length > 0 && line == list.repeat_start + list.repeat_length) {
      append_names(line, GridLineName::Zone::kInside);
      text += ')';
    }
    if (list.is_subgrid && line == count) break;
    append_names(line, GridLineName::Zone::kAfter, list.is_subgrid);
    if (line < count && !list.is_subgrid) AppendPart(text, SerializeTrackSize(list.tracks[line], style));
  }
  return text.empty() ? "none" : text;
}

// Each run of dots is one cell with no name. Empty if the row has anything but names and dots.
std::vector<Atom> CellsOfRow(std::string_view row) {
  const auto is_name = [](char c) { return IsAsciiAlphanumeric(c) || !IsAscii(c) || c == '-' || c == '_'; };
  std::vector<Atom> cells;
  for (size_t start = 0, end = 0; start < row.size(); start = end) {
    end = start + 1;
    if (IsAsciiWhitespace(row[start])) continue;
    const bool is_dots = row[start] == '.';
    if (!is_dots && !is_name(row[start])) return {};
    while (end < row.size() && (is_dots ? row[end] == '.' : is_name(row[end]))) ++end;
    cells.push_back(is_dots ? Atom() : Atom::FromUtf8(row.substr(start, end - start)));
  }
  return cells;
}

// The first area has no name, and is the whole template.
std::optional<SharedList<NamedGridArea>> ParseAreas(TokenStream& stream, ValueContext&) {
  if (stream.TakeIdent("none")) return SharedList<NamedGridArea>();
  std::vector<NamedGridArea> areas(1);
  std::unordered_map<Atom, std::pair<size_t, int>> seen;  // Each name's area, and how many cells it has.
  for (int row = 0; const Token* text = stream.Take(TokenType::kString); ++row) {
    const std::vector<Atom> cells = CellsOfRow(text->value);
    const int columns = static_cast<int>(cells.size());
    if (columns == 0 || (row > 0 && columns != areas[0].column_end)) return std::nullopt;
    if (std::max(row + 1, columns) > kMaxGridTracks) return std::nullopt;
    areas[0].row_end = row + 1;
    areas[0].column_end = columns;
    for (int column = 0; column < columns; ++column) {
      if (cells[column].empty()) continue;
      const auto [entry, is_new] = seen.try_emplace(cells[column], areas.size(), 0);
      if (is_new) areas.push_back({cells[column], row, row, column, column});
      NamedGridArea& area = areas[entry->second.first];
      area = {area.name, area.row_start, row + 1, std::min(area.column_start, column),
              std::max(area.column_end, column + 1)};
      ++entry->second.second;
    }
  }
  const bool are_rectangles = std::ranges::all_of(seen, [&](const auto& entry) {
    const NamedGridArea& area = areas[entry.second.first];
    return (area.row_end - area.row_start) * (area.column_end - area.column_start) == entry.second.second;
  });
  if (areas[0].row_end == 0 || !are_rectangles) return std::nullopt;
  return SharedList<NamedGridArea>(std::move(areas));
}

std::string SerializeAreas(const SharedList<NamedGridArea>& areas, const ComputedStyle&) {
  if (areas.empty()) return "none";
  std::string text;
  for (int row = 0; row < areas[0].row_end; ++row) {
    std::vector<std::string> cells(areas[0].column_end, ".");
    for (const NamedGridArea& area : areas.Items().subspan(1)) {
      if (row < area.row_start || row >= area.row_end) continue;
      std::fill(cells.begin() + area.column_start, cells.begin() + area.column_end, area.name.ToUtf8());
    }
    std::string line;
    for (const std::string& cell : cells) AppendPart(line, cell);
    AppendPart(text, SerializeString(line));
  }
  return text;
}

std::optional<GridLine> ParseGridLine(TokenStream& stream, ValueContext& context) {
  GridLine line;
  if (stream.TakeIdent("auto")) return line;
  std::optional<int> number;
  while (true) {
    if (!line.is_span && stream.TakeIdent("span")) {
      line.is_span = true;
    } else if (line.name.empty() && IsLineName(stream.Peek())) {
      line.name = Atom::FromUtf8(stream.Next().value);
    } else {
      if (number) break;
      number = ConsumeInteger(stream, context);
      if (!number) break;
    }
  }
  line.number = std::clamp(number.value_or(0), -kMaxGridTracks, kMaxGridTracks);
  if (line.IsAuto() || number == 0 || (line.is_span && line.number < 0)) return std::nullopt;
  return line;
}

std::string SerializeGridLine(const GridLine& line, const ComputedStyle&) {
  std::string text = line.is_span ? "span" : "";
  if (line.number != 0 && !(line.is_span && line.number == 1 && !line.name.empty()))
    AppendPart(text, std::to_string(line.number));
  if (!line.name.empty()) AppendPart(text, SerializeIdentifier(line.name.ToUtf8()));
  return text.empty() ? "auto" : text;
}

}  // namespace

constexpr Grammar<TrackList> kTrackList = {
    [](TokenStream& stream, ValueContext& context) { return TrackListParser(context).Parse(stream); },
    SerializeTrackList};

constexpr Grammar<TrackSize> kTrackSize = {ParseTrackSize, SerializeTrackSize};

constexpr Grammar<SharedList<TrackSize>> kTrackSizes = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<TrackSize>> {
      std::vector<TrackSize> sizes;
      while (const std::optional<TrackSize> size = kTrackSize.Consume(stream, context)) sizes.push_back(*size);
      if (sizes.empty()) return std::nullopt;
      return SharedList<TrackSize>(std::move(sizes));
    },
    [](const SharedList<TrackSize>& sizes, const ComputedStyle& style) {
      std::string text;
      for (const TrackSize& size : sizes) AppendPart(text, SerializeTrackSize(size, style));
      return text.empty() ? "auto" : text;
    }};

constexpr Grammar<SharedList<NamedGridArea>> kGridAreas = {ParseAreas, SerializeAreas};

constexpr Grammar<GridLine> kGridLine = {ParseGridLine, SerializeGridLine};

constexpr Grammar<GridAutoFlow> kGridAutoFlow = {
    [](TokenStream& stream, ValueContext&) -> std::optional<GridAutoFlow> {
      const bool dense_first = stream.TakeIdent("dense");
      const std::optional<size_t> axis = ConsumeOneOf(stream, "row column");
      if (!dense_first && !axis) return std::nullopt;
      return GridAutoFlow{axis == 1, dense_first || stream.TakeIdent("dense")};
    },
    [](const GridAutoFlow& flow, const ComputedStyle&) -> std::string {
      if (flow.by_column) return flow.is_dense ? "column dense" : "column";
      return flow.is_dense ? "dense" : "row";
    }};

}  // namespace bulkhead::css::grammar
