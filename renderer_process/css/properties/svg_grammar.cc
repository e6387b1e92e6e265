// https://svgwg.org/svg2-draft/painting.html

#include "renderer_process/css/properties/svg_grammar.h"

#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

std::optional<Length> ParseUserLength(TokenStream& stream, ValueContext& context, Range range) {
  if (const std::optional<double> number = ConsumeNumber(stream, context, range)) return Length::Px(*number);
  return ConsumeLengthPercentage(stream, context, range);
}

std::string SerializeUserLength(const Length& length, const ComputedStyle&) { return Serialize(length); }

std::optional<SvgPaint> ParseSvgPaint(TokenStream& stream, ValueContext& context) {
  SvgPaint paint;
  const std::optional<std::string_view> server = ConsumeUrl(stream);
  if (server) paint.server = Atom::FromUtf8(*server);
  if (stream.TakeIdent("none")) return paint;
  const std::optional<StyleColor> color = kColor.Consume(stream, context);
  if (!color && !server) return std::nullopt;
  paint.color = color.value_or(StyleColor());
  paint.has_color = color.has_value();
  return paint;
}

std::string SerializeSvgPaint(const SvgPaint& paint, const ComputedStyle& style) {
  std::string text = paint.server.empty() ? "" : SerializeUrl(paint.server.ToUtf8());
  if (paint.has_color) AppendPart(text, kColor.serialize(paint.color, style));
  return text.empty() ? "none" : text;
}

std::optional<SharedList<Length>> ParseDashArray(TokenStream& stream, ValueContext& context) {
  std::vector<Length> dashes;
  if (stream.TakeIdent("none")) return SharedList<Length>();
  do {
    const std::optional<Length> dash = ParseUserLength(stream, context, kNonNegative);
    if (!dash) return std::nullopt;
    dashes.push_back(*dash);
  } while (stream.TakeDelim(',') || !stream.AtEnd());
  return SharedList<Length>(std::move(dashes));
}

std::string SerializeDashArray(const SharedList<Length>& dashes, const ComputedStyle&) {
  std::string text = dashes.empty() ? "none" : "";
  for (const Length& dash : dashes) AppendPart(text, Serialize(dash), ", ");
  return text;
}

std::optional<PaintOrder> ParsePaintOrder(TokenStream& stream, ValueContext&) {
  if (stream.TakeIdent("normal")) return PaintOrder::kNormal;
  std::vector<size_t> order;
  while (const std::optional<size_t> part = ConsumeOneOf(stream, "fill stroke markers")) {
    if (std::ranges::contains(order, *part)) return std::nullopt;
    order.push_back(*part);
  }
  if (order.empty()) return std::nullopt;
  return std::ranges::find(order, 1U) < std::ranges::find(order, 0U) ? PaintOrder::kStroke : PaintOrder::kNormal;
}

}  // namespace

constexpr Grammar<SvgPaint> kSvgPaint = {ParseSvgPaint, SerializeSvgPaint};
constexpr Grammar<Length> kSvgStrokeWidth = {
    [](TokenStream& stream, ValueContext& context) { return ParseUserLength(stream, context, kNonNegative); },
    SerializeUserLength};
constexpr Grammar<Length> kDashOffset = {
    [](TokenStream& stream, ValueContext& context) { return ParseUserLength(stream, context, {}); },
    SerializeUserLength};
constexpr Grammar<SharedList<Length>> kDashArray = {ParseDashArray, SerializeDashArray};
constexpr Grammar<PaintOrder> kPaintOrder = {ParsePaintOrder,
                                             [](const PaintOrder& order, const ComputedStyle&) -> std::string {
                                               return order == PaintOrder::kStroke ? "stroke" : "normal";
                                             }};
constexpr Grammar<Atom> kSvgReference = {
    [](TokenStream& stream, ValueContext&) {
      return stream.TakeIdent("none") ? Atom() : ConsumeUrl(stream).transform(Atom::FromUtf8);
    },
    [](const Atom& address, const ComputedStyle&) {
      return address.empty() ? "none" : SerializeUrl(address.ToUtf8());
    }};

}  // namespace bulkhead::css::grammar
