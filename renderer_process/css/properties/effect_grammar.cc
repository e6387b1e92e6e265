// `filter`, `clip-path`, `will-change`, and a few small values that only paint reads.
#include "renderer_process/css/properties/effect_grammar.h"

#include <algorithm>

#include "renderer_process/css/values/numeric.h"
#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::css::grammar {
namespace {

using FilterType = FilterFunction::Type;
using ShapeType = ClipShape::Type;

constexpr std::string_view kFilterNames =
    "blur hue-rotate grayscale invert sepia opacity brightness contrast saturate drop-shadow";
constexpr std::string_view kShapeNames = "box inset circle ellipse polygon path url rect xywh";

// https://drafts.fxtf.org/filter-effects/#supported-filter-functions
std::optional<FilterFunction> ParseFilterFunction(const Token& function, ValueContext& context) {
  const std::optional<size_t> index = IndexOfName(kFilterNames, function.value);
  if (function.type != TokenType::kFunction || !index) return std::nullopt;
  FilterFunction filter{.type = static_cast<FilterType>(*index)};
  TokenStream argument = TokenStream::ContentsOf(function);
  if (filter.type == FilterType::kDropShadow) {
    const auto shadows = kTextShadow.parse(argument, context);
    if (!shadows || shadows->size() != 1) return std::nullopt;
    filter.shadow = (*shadows)[0];
  } else if (filter.type == FilterType::kBlur) {
    filter.amount = ConsumeLength(argument, context, kNonNegative).value_or(0);
  } else if (filter.type == FilterType::kHueRotate) {
    filter.amount = ConsumeAngleOrZero(argument, context).value_or(0);
  } else {
    filter.amount = ConsumeNumberOrPercentage(argument, context).value_or(1);
    if (filter.amount < 0) return std::nullopt;
    if (filter.type <= FilterType::kOpacity) filter.amount = std::min(filter.amount, 1.0f);
  }
  return argument.AtEnd() ? std::optional(filter) : std::nullopt;
}

std::string SerializeFilterFunction(const FilterFunction& filter, const ComputedStyle& style) {
  if (filter.type == FilterType::kReference) return SerializeUrl(filter.url.ToUtf8());
  std::string argument = SerializeNumber(filter.amount);
  if (filter.type <= FilterType::kHueRotate) argument += filter.type == FilterType::kBlur ? "px" : "deg";
  if (filter.type == FilterType::kDropShadow)
    argument = kTextShadow.serialize(SharedList<Shadow>({filter.shadow}), style);
  return std::string(NameAt(kFilterNames, std::to_underlying(filter.type))) + "(" + argument + ")";
}

// One to four values, of which those that are left out copy the one opposite.
std::vector<Length> ConsumeFourLengths(TokenStream& stream, ValueContext& context, const Grammar<Length>& grammar) {
  std::vector<Length> lengths;
  for (size_t i = 0; i < 4; ++i) {
    const std::optional<Length> length = grammar.Consume(stream, context);
    if (!length && i == 0) break;
    lengths.push_back(length.value_or(i == 0 ? Length() : lengths[i < 2 ? 0 : i - 2]));
  }
  return lengths;
}

// rect() and xywh() compute to inset(). https://drafts.csswg.org/css-shapes-1/#basic-shape-computed-values
bool ParseRectangleShape(const Token& function, TokenStream& stream, ValueContext& context, ClipShape& shape) {
  const bool is_rect = function.IsFunction("rect");
  std::vector<Length> sides =
      ConsumeFourLengths(stream, context, is_rect ? kLengthPercentageOrAuto : kLengthPercentage);
  if (sides.empty()) return false;
  for (size_t i = 0; is_rect && i < 4; ++i) {
    sides[i] = sides[i].IsAuto() ? Length() : i == 1 || i == 2 ? FromFarEdge(sides[i]) : sides[i];
  }
  if (function.IsFunction("xywh")) {
    const auto far_side = [](const Length& start, const Length& size) {
      return FromFarEdge(
          {.type = Length::Type::kCalc, .px = start.px + size.px, .percent = start.percent + size.percent});
    };
    sides = {sides[1], far_side(sides[0], sides[2]), far_side(sides[1], sides[3]), sides[0]};
  }
  shape.type = ShapeType::kInset;
  shape.lengths = SharedList<Length>(std::move(sides));
  if (!stream.TakeIdent("round")) return true;
  const std::vector<Length> across = ConsumeFourLengths(stream, context, kPadding);
  const std::vector<Length> down = stream.TakeDelim('/') ? ConsumeFourLengths(stream, context, kPadding) : across;
  if (across.empty() || down.empty()) return false;
  std::vector<LengthPair> radii(4);
  for (size_t i = 0; i < 4; ++i) radii[i] = {across[i], down[i]};
  shape.radii = SharedList<LengthPair>(std::move(radii));
  return true;
}

bool ParseRoundShape(TokenStream& stream, ValueContext& context, ClipShape& shape) {
  std::vector<Length> lengths(2, Length::Percent(50));
  for (int i = shape.type == ShapeType::kCircle ? 1 : 2; i > 0; --i) {
    const std::optional<size_t> side = ConsumeOneOf(stream, "closest-side farthest-side");
    const Length keyword = side == 1 ? Length::None() : Length::Auto();
    lengths.push_back(side ? keyword : kPadding.Consume(stream, context).value_or(keyword));
  }
  if (stream.TakeIdent("at")) {
    const std::optional<LengthPair> center = kPosition.parse(stream, context);
    if (!center) return false;
    lengths[0] = center->x;
    lengths[1] = center->y;
  }
  shape.lengths = SharedList<Length>(std::move(lengths));
  return true;
}

bool ParsePolygonShape(TokenStream& stream, ValueContext& context, ClipShape& shape) {
  const std::optional<size_t> rule = ConsumeOneOf(stream, "nonzero evenodd");
  if (rule && !stream.TakeDelim(',')) return false;
  shape.is_even_odd = rule == 1;
  std::vector<Length> lengths;
  do {
    const std::optional<Length> length = ConsumeLengthPercentage(stream, context);
    if (!length) return false;
    lengths.push_back(*length);
  } while (lengths.size() % 2 == 1 || stream.TakeDelim(','));
  shape.lengths = SharedList<Length>(std::move(lengths));
  return true;
}

bool ParsePathShape(TokenStream& stream, ClipShape& shape) {
  const std::optional<size_t> rule = ConsumeOneOf(stream, "nonzero evenodd");
  const Token* data = !rule || stream.TakeDelim(',') ? stream.Take(TokenType::kString) : nullptr;
  if (!data) return false;
  shape.is_even_odd = rule == 1;
  shape.text = Atom::FromUtf8(data->value);
  return !ParsePathData(data->value).verbs.empty();
}

bool ParseBasicShape(const Token& function, TokenStream& stream, ValueContext& context, ClipShape& shape) {
  shape.type = static_cast<ShapeType>(IndexOfName(kShapeNames, function.value).value_or(0));
  switch (shape.type) {
    case ShapeType::kBox:
    case ShapeType::kReference: return false;
    case ShapeType::kCircle:
    case ShapeType::kEllipse: return ParseRoundShape(stream, context, shape);
    case ShapeType::kPolygon: return ParsePolygonShape(stream, context, shape);
    case ShapeType::kPath: return ParsePathShape(stream, shape);
    default: return ParseRectangleShape(function, stream, context, shape);
  }
}

// https://drafts.fxtf.org/css-masking/#the-clip-path
std::optional<SharedList<ClipShape>> ParseClipPath(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("none")) return SharedList<ClipShape>();
  if (const std::optional<std::string_view> url = ConsumeUrl(stream))
    return SharedList<ClipShape>({ClipShape{.type = ShapeType::kReference, .text = Atom::FromUtf8(*url)}});
  constexpr auto& kReferenceBox = kKeyword<BackgroundBox, BackgroundBox::kText>;
  std::optional<BackgroundBox> box = kReferenceBox.Consume(stream, context);
  ClipShape shape;
  if (stream.Peek().type == TokenType::kFunction) {
    const Token& function = stream.Next();
    TokenStream arguments = TokenStream::ContentsOf(function);
    if (!ParseBasicShape(function, arguments, context, shape) || !arguments.AtEnd()) return std::nullopt;
    if (!box) box = kReferenceBox.Consume(stream, context);
  } else if (!box) {
    return std::nullopt;
  }
  shape.box = box.value_or(BackgroundBox::kBorderBox);
  return SharedList<ClipShape>({shape});
}

std::string SerializeShapeArguments(const ClipShape& shape) {
  const SharedList<Length>& lengths = shape.lengths;
  std::string text = shape.is_even_odd ? "evenodd" : "";
  if (shape.type >= ShapeType::kPath) {
    AppendPart(text, SerializeString(shape.text.ToUtf8()), ", ");
  } else if (shape.type == ShapeType::kPolygon) {
    for (size_t i = 0; i < lengths.size(); ++i) AppendPart(text, Serialize(lengths[i]), i % 2 == 0 ? ", " : " ");
  } else if (shape.type == ShapeType::kInset) {
    size_t count = 4;
    while (count > 1 && lengths[count - 1] == lengths[count < 3 ? 0 : count - 3]) --count;
    for (const Length& side : lengths.Items().first(count)) AppendPart(text, Serialize(side));
    if (!shape.radii.empty()) text += " round";
    for (const LengthPair& radius : shape.radii) AppendPart(text, Serialize(radius.x));
    if (std::ranges::all_of(shape.radii, [](const LengthPair& radius) { return radius.x == radius.y; })) return text;
    text += " /";
    for (const LengthPair& radius : shape.radii) AppendPart(text, Serialize(radius.y));
  } else {
    for (const Length& radius : lengths.Items().subspan(2)) {
      AppendPart(text, radius.IsAuto() ? "closest-side" : radius.IsNone() ? "farthest-side" : Serialize(radius));
    }
    text += " at " + Serialize(lengths[0]) + " " + Serialize(lengths[1]);
  }
  return text;
}

std::string SerializeClipPath(const SharedList<ClipShape>& list, const ComputedStyle&) {
  if (list.empty()) return "none";
  const ClipShape& shape = list[0];
  std::string text;
  if (shape.type != ShapeType::kBox) {
    text =
        std::string(NameAt(kShapeNames, std::to_underlying(shape.type))) + "(" + SerializeShapeArguments(shape) + ")";
  }
  if (text.empty() || shape.box != BackgroundBox::kBorderBox) AppendPart(text, NameOf(shape.box));
  return text;
}

}  // namespace

constexpr Grammar<SharedList<FilterFunction>> kFilter = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<FilterFunction>> {
      std::vector<FilterFunction> filters;
      if (stream.TakeIdent("none")) return SharedList<FilterFunction>();
      do {
        const std::optional<std::string_view> url = ConsumeUrl(stream);
        const std::optional<FilterFunction> filter =
            url ? FilterFunction{.type = FilterType::kReference, .url = Atom::FromUtf8(*url)}
                : ParseFilterFunction(stream.Next(), context);
        if (!filter) return std::nullopt;
        filters.push_back(*filter);
      } while (!stream.AtEnd());
      return SharedList<FilterFunction>(std::move(filters));
    },
    [](const SharedList<FilterFunction>& filters, const ComputedStyle& style) {
      std::string text = filters.empty() ? "none" : "";
      for (const FilterFunction& filter : filters) AppendPart(text, SerializeFilterFunction(filter, style));
      return text;
    }};

constexpr Grammar<SharedList<ClipShape>> kClipPath = {ParseClipPath, SerializeClipPath};

constexpr Grammar<std::optional<StyleColor>> kColorOrAuto = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<std::optional<StyleColor>> {
      if (stream.TakeIdent("auto")) return std::make_optional<std::optional<StyleColor>>();
      const std::optional<StyleColor> color = kColor.parse(stream, context);
      if (!color) return std::nullopt;
      return color;
    },
    [](const std::optional<StyleColor>& color, const ComputedStyle& style) {
      return color ? kColor.serialize(*color, style) : "auto";
    }};

// Unlike a border's width, it is not rounded to whole pixels.
constexpr Grammar<float> kStrokeWidth = {
    [](TokenStream& stream, ValueContext& context) {
      return ConsumeLength(stream, context, kNonNegative).or_else([&] { return kLineWidth.parse(stream, context); });
    },
    [](const float& width, const ComputedStyle&) { return SerializePx(width); }};

// https://drafts.csswg.org/css-will-change/#will-change
constexpr Grammar<SharedList<Atom>> kWillChange = {
    [](TokenStream& stream, ValueContext&) -> std::optional<SharedList<Atom>> {
      if (stream.TakeIdent("auto")) return SharedList<Atom>();
      std::vector<Atom> names;
      do {
        const Token& name = stream.Next();
        if (!IsCustomIdent(name) || IndexOfName("will-change none all auto", name.value)) return std::nullopt;
        names.push_back(Atom::FromUtf8(ToAsciiLower(name.value)));
      } while (stream.TakeDelim(','));
      return SharedList<Atom>(std::move(names));
    },
    [](const SharedList<Atom>& names, const ComputedStyle&) {
      std::string text = names.empty() ? "auto" : "";
      for (const Atom& name : names) AppendPart(text, SerializeIdentifier(name.ToUtf8()), ", ");
      return text;
    }};

}  // namespace bulkhead::css::grammar
