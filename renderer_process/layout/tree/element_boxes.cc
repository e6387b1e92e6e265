#include "renderer_process/layout/tree/element_boxes.h"

#include <algorithm>
#include <utility>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_option_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/layout/svg/foreign_objects.h"
#include "renderer_process/layout/tree/anonymous_boxes.h"
#include "renderer_process/layout/tree/date_field_text.h"
#include "renderer_process/layout/tree/generated_content.h"
#include "renderer_process/layout/widget_parts.h"
#include "renderer_process/platform/svg_syntax.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::layout {
namespace {

constexpr float kBrokenImageSize = 16;

struct BoxPlan {
  BoxKind kind;
  BoxRole role = BoxRole::kNone;
  ReplacedContent replaced = {};
};

BoxPlan Widget(BoxRole role, float width, float height) {
  return {BoxKind::kReplaced, role, {.width = width, .height = height}};
}

// https://html.spec.whatwg.org/#images-3
BoxPlan PlanImage(const dom::Element& element, const css::ComputedStyle& style) {
  const html::ImageLoader* image = html::ImageLoader::Of(element);
  if (image && image->GetImage())
    return {BoxKind::kReplaced, {}, ContentOfImage(image->GetImage(), image->Density() / style.effective_zoom)};
  if (image && image->IsLoading()) return Widget(BoxRole::kNone, 0, 0);
  const DomString* alt = element.FindAttribute("alt"_name);
  const bool keeps_size = element.NodeDocument().InQuirksMode() && !style.width.IsAuto() && !style.height.IsAuto();
  if (alt && !alt->empty() && !keeps_size) return {BoxKind::kBlock, BoxRole::kAltText};
  const bool shows_icon = element.Has("src"_name) && (!alt || !alt->empty());
  return shows_icon ? Widget(BoxRole::kBrokenImage, kBrokenImageSize, kBrokenImageSize) : Widget(BoxRole::kNone, 0, 0);
}

// As in Chromium, an inline image becomes an inline block that is as large as its text.
css::StylePtr AltTextStyle(const css::ComputedStyle& style) {
  const auto copy = MakeRef<css::ComputedStyle>(style);
  copy->overflow_x = copy->overflow_y = css::Overflow::kClip;
  if (style.display != css::Display::kInline) {
    copy->display = style.IsInlineLevel() ? css::Display::kInlineBlock : css::Display::kBlock;
    return copy;
  }
  copy->display = css::Display::kInlineBlock;
  copy->width = copy->height = css::Length::Auto();
  copy->aspect_ratio = {};
  return copy;
}

BoxPlan PlanInput(const html::HtmlInputElement& input, const css::ComputedStyle& style) {
  // Pages draw their own, often with ::before.
  const bool is_plain_box = style.appearance == css::Appearance::kNone;
  const BoxPlan plain_box = {style.IsGridContainer()   ? BoxKind::kGrid
                             : style.IsFlexContainer() ? BoxKind::kFlex
                                                       : BoxKind::kBlock};
  switch (input.GetType()) {
    case html::InputType::kCheckbox: return is_plain_box ? plain_box : Widget(BoxRole::kCheckbox, 13, 13);
    case html::InputType::kRadio: return is_plain_box ? plain_box : Widget(BoxRole::kRadio, 13, 13);
    case html::InputType::kRange: return Widget(BoxRole::kSlider, 129, SliderParts::Of(input).Height());
    case html::InputType::kImage: return PlanImage(input, style);
    case html::InputType::kColor: return Widget(BoxRole::kColorWell, 44, 23);
    case html::InputType::kSubmit:
    case html::InputType::kReset:
    case html::InputType::kButton: return {BoxKind::kBlock, BoxRole::kButton};
    default: return {BoxKind::kBlock, BoxRole::kTextField};
  }
}

BoxPlan PlanCanvas(const dom::Element& canvas) {
  const auto [width, height] = ToSizeF(static_cast<const html::HtmlCanvasElement&>(canvas).BitmapSize());
  return {BoxKind::kReplaced, {}, {.width = width, .height = height, .ratio = height > 0 ? width / height : 0}};
}

bool IsSvgViewport(const dom::Element* element) { return html::IsSvg(element) && element->LocalName() == "svg"_name; }

// Its `width` and `height` are styles. https://svgwg.org/svg2-draft/coords.html#SizingSVGInCSS
BoxPlan PlanSvg(const dom::Element& svg, const css::ComputedStyle& style) {
  const auto absolute = [&](const Atom& name) -> std::optional<float> {
    const std::vector<SvgLength> lengths = ParseSvgLengths(svg.AttributeValue(name).ToUtf8());
    if (lengths.empty() || lengths[0].unit == SvgLength::Unit::kPercent || lengths[0].value < 0) return std::nullopt;
    return lengths[0].Resolve(0, style.font_size);
  };
  ReplacedContent natural = {.width = absolute("width"_name), .height = absolute("height"_name)};
  const SizeF given = {natural.width.value_or(0), natural.height.value_or(0)};
  const SizeF shape =
      given.IsEmpty() ? ParseViewBox(svg.AttributeValue("viewBox"_name).ToUtf8()).value_or(RectF()).GetSize() : given;
  if (!shape.IsEmpty()) natural.ratio = shape.width / shape.height;
  return {BoxKind::kReplaced, {}, natural};
}

// https://html.spec.whatwg.org/multipage/rendering.html#embedded-content-rendering-rules
BoxPlan PlanPluginElement(const html::NavigableContainer& element, const css::ComputedStyle& style) {
  if (element.IsHtml("object"_name) && !element.ContentFrameId()) return {KindOfDisplay(style.display)};
  const dom::Document* content = element.LocalContentDocument();
  if (content && IsSvgViewport(content->DocumentElement())) return PlanSvg(*content->DocumentElement(), style);
  const bool shows_image = content && content->Body() && content->ContentType().starts_with("image/");
  const auto* picture = shows_image ? dom::As<html::HtmlImageElement>(content->Body()->FirstChild()) : nullptr;
  if (!picture || !picture->GetImage()) return {BoxKind::kReplaced};
  return {BoxKind::kReplaced, {}, ContentOfImage(picture->GetImage())};
}

BoxPlan PlanElement(const dom::Element& element, const css::ComputedStyle& style) {
  const BoxKind kind = KindOfDisplay(style.display);
  if (element.Parent()->IsDocument()) {
    BoxPlan plan = IsSvgViewport(&element) ? PlanSvg(element, style) : BoxPlan{kind};
    plan.role = BoxRole::kRoot;
    return plan;
  }
  if (IsForeignObject(element) && html::IsSvg(element.Parent())) return {BoxKind::kBlock, BoxRole::kForeignObject};
  if (IsSvgViewport(&element)) return PlanSvg(element, style);
  // https://drafts.csswg.org/css-content-3/#replaced
  if (const auto& content = style.content.items;
      content.size() == 1 && content[0].type == css::ContentItem::Type::kImage)
    return {BoxKind::kReplaced, {}, ContentOfImage(content[0].image.LoadedImage())};
  if (!element.IsHtml()) return {kind};
  const BoxKind container = kind == BoxKind::kFlex || kind == BoxKind::kGrid ? kind : BoxKind::kBlock;
  switch (element.LocalName().Known()) {
    case "br"_name: return {BoxKind::kLineBreak};
    case "wbr"_name: return {BoxKind::kWordBreak};
    case "body"_name: return {kind, &element == element.NodeDocument().Body() ? BoxRole::kBody : BoxRole::kNone};
    case "fieldset"_name: return {container, BoxRole::kFieldset};
    case "button"_name: return {container, BoxRole::kButton};
    case "textarea"_name: return {BoxKind::kBlock, BoxRole::kTextArea};
    case "select"_name:
      return {BoxKind::kBlock,
              dom::As<html::HtmlSelectElement>(&element)->IsDropDown() ? BoxRole::kDropDown : BoxRole::kListBox};
    case "input"_name: return PlanInput(*dom::As<html::HtmlInputElement>(&element), style);
    case "img"_name: return PlanImage(element, style);
    case "canvas"_name: return PlanCanvas(element);
    case "progress"_name: return Widget(BoxRole::kProgress, style.font_size * 10, style.font_size);
    case "meter"_name: return Widget(BoxRole::kProgress, style.font_size * 5, style.font_size);
    case "audio"_name: return Widget(BoxRole::kNone, 300, 54);
    case "embed"_name:
    case "object"_name: return PlanPluginElement(*dom::As<html::NavigableContainer>(&element), style);
    case "iframe"_name:
    case "video"_name: return {BoxKind::kReplaced};
    default: return {kind};
  }
}

// What a field shows: its value, or else its placeholder. An empty one still has a line, for its height and baseline.
void AppendValue(Box& box, std::u16string value, css::WhiteSpace white_space) {
  const css::ComputedStyle* placeholder =
      value.empty() ? css::StyleOf(*box.GetElement(), css::PseudoElement::kPlaceholder) : nullptr;
  if (placeholder) {
    const DomStringView newline = box.GetElement()->IsHtml("textarea"_name) ? DomStringView("\n") : DomStringView();
    value = html::NormalizeNewlines(box.GetElement()->AttributeValue("placeholder"_name), newline).ToUtf16();
  }
  if (value.empty() || value.back() == u'\n') value += text::kZeroWidthSpace;
  AppendGeneratedText(box, WithWhiteSpace(placeholder ? *placeholder : box.Style(), white_space), std::move(value));
}

void AppendFileButton(Box& field) {
  const css::ComputedStyle* own = css::StyleOf(*field.GetElement(), css::PseudoElement::kFileSelectorButton);
  if (!own) return;
  // The field lays out one line, even with `display: flex`.
  const auto style = MakeRef<css::ComputedStyle>(*own);
  if (field.Style().blockifies_children) style->display = css::Display::kInlineBlock;
  Box& button = field.Append(std::make_unique<Box>(BoxKind::kBlock, nullptr, style, field.Mode()));
  button.SetRole(BoxRole::kButton);
  AppendGeneratedText(button, style, u"Choose File");
}

std::u16string ShownValue(const html::HtmlInputElement& input) {
  const std::optional<std::string> date =
      input.HasState(dom::ElementState::kFocus) ? std::nullopt : DateFieldText(input);
  if (date) return {date->begin(), date->end()};
  switch (input.GetType()) {
    case html::InputType::kPassword: return std::u16string(input.Value().size(), u'•');
    case html::InputType::kFile: return u"No file chosen";
    case html::InputType::kSubmit:
    case html::InputType::kReset:
    case html::InputType::kButton: return input.ButtonLabel().ToUtf16();
    default: return input.Text().ToUtf16();
  }
}

}  // namespace

std::unique_ptr<Box> MakeElementBox(dom::Element& element, const css::ComputedStyle& style) {
  BoxPlan plan = PlanElement(element, style);
  auto box = std::make_unique<Box>(plan.kind, &element, plan.role == BoxRole::kAltText ? AltTextStyle(style) : &style,
                                   element.NodeDocument().Mode());
  box->SetRole(plan.role);
  if (plan.kind == BoxKind::kReplaced) box->SetReplaced(std::move(plan.replaced));
  box->reads_attributes = plan.kind == BoxKind::kReplaced || plan.kind == BoxKind::kTableColumn || box->IsTableCell() ||
                          (box->IsControl() && !element.IsHtml("button"_name)) || element.IsHtml("img"_name) ||
                          element.IsHtml("ol"_name) || element.IsHtml("li"_name) || element.IsHtml("details"_name) ||
                          element.IsHtml("optgroup"_name);
  return box;
}

bool AppendBuiltInContent(Box& box) {
  const dom::Element& element = *box.GetElement();
  const auto* input = dom::As<html::HtmlInputElement>(&element);
  if (box.Role() == BoxRole::kTextArea) {
    AppendValue(box, dom::As<html::HtmlTextAreaElement>(&element)->Value().ToUtf16(), box.Style().white_space);
  } else if (box.Role() == BoxRole::kDropDown) {
    const html::HtmlOptionElement* selected = dom::As<html::HtmlSelectElement>(&element)->SelectedOption();
    AppendValue(box, selected ? selected->Label().ToUtf16() : u"", css::WhiteSpace::kPre);
  } else if (const auto* option = dom::As<html::HtmlOptionElement>(&element)) {
    const std::u16string indent(dom::IsHtml(option->Parent(), "optgroup"_name) ? 4 : 0, text::kNoBreakSpace);
    AppendGeneratedText(box, &box.Style(), indent + option->Label().ToUtf16());
  } else if (element.IsHtml("optgroup"_name)) {
    const auto style = MakeRef<css::ComputedStyle>(*css::AnonymousStyle(box.Style(), css::Display::kBlock));
    style->padding = {{}, css::Length::Px(2), css::Length::Px(1), css::Length::Px(2)};
    style->min_height = css::Length::Px(style->font_size * 1.2f);
    AppendGeneratedText(box.Append(std::make_unique<Box>(BoxKind::kBlock, nullptr, style, box.Mode())), style,
                        element.AttributeValue("label"_name).ToUtf16());
    return false;  // Its options follow.
  } else if (input && box.IsControl()) {
    if (input->GetType() == html::InputType::kFile) AppendFileButton(box);
    AppendValue(box, ShownValue(*input), css::WhiteSpace::kPre);
  } else if (input ? input->GetType() == html::InputType::kImage : element.IsHtml("img"_name)) {
    AppendGeneratedObject(box, BoxRole::kBrokenImage, {.width = kBrokenImageSize, .height = kBrokenImageSize},
                          css::VerticalAlignKeyword::kTextTop);
    AppendGeneratedText(box, &box.Style(), element.AttributeValue("alt"_name).ToUtf16());
  } else {
    return false;
  }
  return true;
}

void ChooseLegend(Box& fieldset) {
  bool found = false;
  for (Box& child : ChildrenOf(fieldset)) {
    if (!child.IsPrincipal() || !dom::IsHtml(child.GetNode(), "legend"_name)) continue;
    const bool can_be = !child.IsInlineLevel() && !child.IsFloating() && !child.IsOutOfFlow();
    const BoxRole role = can_be && !std::exchange(found, true) ? BoxRole::kLegend : BoxRole::kNone;
    if (child.Role() != role) child.InvalidateLayout();
    child.SetRole(role);
  }
}

}  // namespace bulkhead::layout
