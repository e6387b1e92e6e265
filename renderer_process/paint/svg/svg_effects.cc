// Clip paths, masks and filters that are elements. https://drafts.fxtf.org/css-masking/#svg-clipping-paths

#include <algorithm>
#include <cmath>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/parser.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/paint/effects.h"
#include "renderer_process/paint/glyph_painter.h"
#include "renderer_process/paint/svg/svg_painter.h"
#include "renderer_process/platform/path_geometry.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::paint {
namespace {

// The element of kind `tag` that the url() of a property names, in the `style` attribute or in the one of that name.
dom::Element* EffectElementOf(const dom::Element& element, const Atom& property, const Atom& tag) {
  const auto find = [&](css::TokenStream value) {
    return FindEffectElement(&element, Atom::FromUtf8(css::ConsumeUrl(value).value_or("")), tag);
  };
  if (const std::string style = element.AttributeValue("style"_name).ToUtf8(); style.contains("url(")) {
    const css::TokenList tokens(style);
    for (css::TokenStream stream = tokens.Stream();
         const auto item = css::ConsumeItem(stream, css::ListKind::kDeclarations);) {
      const auto* declaration = std::get_if<css::RawDeclaration>(&*item);
      if (declaration && declaration->name == property.ToUtf8()) return find(declaration->value.Trimmed());
    }
  }
  const DomString* attribute = element.FindAttribute(property);
  return attribute ? find(css::TokenList(attribute->ToUtf8()).Stream()) : nullptr;
}

FillRule ClipRuleOf(const layout::SvgNode& node) {
  return node.style->clip_rule == css::WindingRule::kEvenodd ? FillRule::kEvenOdd : FillRule::kNonZero;
}

std::optional<Filter> FilterOfPrimitive(dom::Element& primitive) {
  constexpr float kMaxDeviation = 500;
  const std::string type = primitive.AttributeValue("type"_name).ToUtf8();
  const std::vector<float> values = ParseSvgNumbers(primitive.AttributeValue("values"_name).ToUtf8());
  const layout::SvgAttributes attributes(primitive, 0, {});
  const auto deviation = [&](float if_absent) {
    return std::clamp(attributes.Other("stdDeviation"_name).value_or(if_absent), 0.0f, kMaxDeviation);
  };
  switch (primitive.LocalName().Known()) {
    case "feGaussianBlur"_name: return BlurFilter{deviation(0)};
    case "feDropShadow"_name: {
      const css::StylePtr style = layout::SvgSceneBuilder::StyleOf(primitive);
      Color color = style->Resolve(style->flood_color);
      color.a = static_cast<uint8_t>(std::lround(color.a * style->flood_opacity));
      return DropShadowFilter{{attributes.Other("dx"_name).value_or(2), attributes.Other("dy"_name).value_or(2)},
                              deviation(2),
                              color.Premultiplied()};
    }
    case "feColorMatrix"_name: {
      if (type == "saturate") return ColorMatrix::Saturate(values.empty() ? 1 : values[0]);
      if (type == "hueRotate") return ColorMatrix::HueRotate(values.empty() ? 0 : values[0]);
      if (type == "luminanceToAlpha") return ColorMatrix::LuminanceToAlpha();
      ColorMatrix matrix = ColorMatrix::Linear(1, 0);
      if (values.size() == matrix.values.size()) std::ranges::copy(values, matrix.values.begin());
      return matrix;
    }
    default: return std::nullopt;
  }
}

}  // namespace

dom::Element* FindEffectElement(const dom::Element* from, const Atom& url, const Atom& tag) {
  dom::Element* found = from ? layout::FindSvgReference(*from, url.ToUtf8()) : nullptr;
  return found && found->LocalName() == tag ? found : nullptr;
}

Filters FiltersOfElement(const dom::Element& filter) {
  Filters filters;
  for (dom::Element* primitive = filter.FirstElementChild(); primitive; primitive = primitive->NextElementSibling()) {
    const std::optional<Filter> next = FilterOfPrimitive(*primitive);
    if (!next || primitive->AttributeValue("in"_name) == "SourceAlpha") return {};
    filters.push_back(*next);
  }
  return filters;
}

Group SvgPainter::EffectsOf(const layout::SvgNode& node, const RectF& region) {
  const css::ComputedStyle& style = *node.style;
  Group group = {
      .filters = FiltersOf(style.filter, style, node.element), .opacity = style.opacity, .blend = style.mix_blend_mode};
  if (const dom::Element* filter = EffectElementOf(*node.element, "filter"_name, "filter"_name))
    group.filters = FiltersOfElement(*filter);
  dom::Element* mask = EffectElementOf(*node.element, "mask"_name, "mask"_name);
  if (!mask) return group;

  // https://drafts.fxtf.org/css-masking/#MaskElement
  const AffineTransform box = FromUnitSquareTo(node.BoundingBox());
  const bool in_box = mask->AttributeValue("maskUnits"_name) != "userSpaceOnUse";
  const SizeF space = in_box ? SizeF{1, 1} : node.viewport;
  const RectF area = layout::SvgAttributes(*mask, style.font_size, space)
                         .Rect({space.width * -0.1f, space.height * -0.1f, space.width * 1.2f, space.height * 1.2f});
  Recorder picture(region);
  {
    const bool scales_to_box = mask->AttributeValue("maskContentUnits"_name) == "objectBoundingBox";
    const ScopedGroup content(picture, {.transform = scales_to_box ? box : AffineTransform()});
    Paint(picture, scene_.BuildResource(*mask, node.viewport));
  }
  group.clip = in_box ? box.Map(area) : area;
  group.mask = Shared(picture.Finish());
  group.masks_by_luminance = mask->AttributeValue("mask-type"_name) != "alpha" &&
                             !mask->AttributeValue("style"_name).ToUtf8().contains("alpha");
  return group;
}

Group SvgPainter::ClipOf(const layout::SvgNode& node, const RectF& region) {
  const css::SharedList<css::ClipShape>& own = node.style->clip_path;
  dom::Element* clip = own.empty() ? EffectElementOf(*node.element, "clip-path"_name, "clipPath"_name)
                                   : FindEffectElement(node.element, own[0].text, "clipPath"_name);
  if (!clip) return {};
  const bool needs_box = clip->AttributeValue("clipPathUnits"_name) == "objectBoundingBox";
  return ClipToElement(*clip, {}, needs_box ? node.BoundingBox() : RectF(), node.viewport, region);
}

Group SvgPainter::ClipToElement(dom::Element& clip, const AffineTransform& user_space, const RectF& bounding_box,
                                SizeF viewport, const RectF& region) {
  AffineTransform transform = user_space * ParseTransformList(clip.AttributeValue("transform"_name).ToUtf8());
  if (clip.AttributeValue("clipPathUnits"_name) == "objectBoundingBox")
    transform = transform * FromUnitSquareTo(bounding_box);
  const std::vector<layout::SvgNode> shapes = scene_.BuildResource(clip, viewport);
  if (shapes.size() == 1 && shapes[0].shape)
    return ClipTo(Transformed(*shapes[0].shape, transform * shapes[0].transform), ClipRuleOf(shapes[0]));
  // The union of several shapes is no one path, so it becomes a mask.
  Recorder picture(region);
  {
    const ScopedGroup content(picture, {.transform = transform});
    RecordSilhouette(picture, shapes);
  }
  return {.mask = Shared(picture.Finish())};
}

void SvgPainter::RecordSilhouette(Recorder& recorder, std::span<const layout::SvgNode> nodes) {
  constexpr Color kOpaque = Color::FromRgb(0);
  for (const layout::SvgNode& node : nodes) {
    const ScopedGroup placed(recorder, {.transform = node.transform * node.content});
    if (node.shape && node.style->visibility == css::Visibility::kVisible)
      recorder.Fill(FillPath{*node.shape, kOpaque, ClipRuleOf(node)});
    for (const layout::SvgTextRun& run : node.text) {
      PaintGlyphs(recorder, text::TextRun(layout::FontOf(*run.style), run.text).Glyphs(), {}, run.origin, kOpaque);
    }
    RecordSilhouette(recorder, node.children);
  }
}

}  // namespace bulkhead::paint
