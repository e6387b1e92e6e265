#include "renderer_process/layout/tree/generated_content.h"

#include <algorithm>
#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/image/image.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/layout/tree/anonymous_boxes.h"
#include "renderer_process/layout/tree/counter_text.h"

namespace bulkhead::layout {
namespace {

// Between an outside marker that is not text and its list item.
constexpr int kMarkerGap = 7;

void AppendContentItems(Box& box, const dom::Element& element) {
  for (const css::ContentItem& item : box.Style().content.items) {
    if (item.type == css::ContentItem::Type::kImage) {
      AppendGeneratedObject(box, BoxRole::kNone, ContentOfImage(item.image.LoadedImage()));
    } else if (item.type == css::ContentItem::Type::kAttribute) {
      AppendGeneratedText(box, &box.Style(), element.AttributeValue(item.name).ToUtf16());
    } else {
      AppendGeneratedText(box, &box.Style(), item.type == css::ContentItem::Type::kString ? item.text.ToUtf16() : u"");
    }
  }
}

// Bullets are drawn, not typeset. The box reaches from the bullet's top to the baseline, and includes the gap after it.
ReplacedContent BulletContent(const css::ComputedStyle& style, bool is_outside) {
  const int ascent = FontOf(style).Metrics().ascent;
  const int two_thirds = ascent * 2 / 3;
  const int top = 3 * (ascent - two_thirds) / 2;
  const bool is_triangle = style.list_style_type.style >= css::CounterStyle::kDisclosureOpen;
  if (is_triangle) return {.width = style.font_size * 1.06f, .height = BulletSize(style)};
  return {.width = is_outside ? two_thirds + kMarkerGap : BulletSize(style) + 1 + style.font_size,
          .height = ascent - top};
}

// https://drafts.csswg.org/css-lists-3/#content-property
std::unique_ptr<Box> MakeMarker(dom::Element& element, const css::ComputedStyle& style) {
  const std::shared_ptr<const image::Image> image = style.list_style_image ? style.list_style_image->image : nullptr;
  const css::CounterStyle type = style.list_style_type.style;
  if (style.content.is_none || (style.content.items.empty() && !image && type == css::CounterStyle::kNone)) return {};

  const bool is_outside = style.list_style_position == css::ListStylePosition::kOutside;
  auto marker = std::make_unique<Box>(is_outside ? BoxKind::kBlock : BoxKind::kInline, &element,
                                      WithWhiteSpace(style, css::WhiteSpace::kPre), element.NodeDocument().Mode(),
                                      css::PseudoElement::kMarker);
  if (!style.content.items.empty()) {
    AppendContentItems(*marker, element);
  } else if (image) {
    AppendGeneratedObject(*marker, BoxRole::kNone, ContentOfImage(image));
    AppendGeneratedObject(*marker, BoxRole::kNone, {.width = kMarkerGap, .height = 0});
  } else if (IsBullet(type)) {
    AppendGeneratedObject(*marker, BoxRole::kBullet, BulletContent(style, is_outside));
  } else {
    AppendGeneratedText(*marker, &marker->Style(), style.list_style_type.text.ToUtf16());
  }
  return marker;
}

}  // namespace

std::unique_ptr<Box> MakePseudoBox(dom::Element& element, css::PseudoElement pseudo, const css::ComputedStyle& style) {
  if (pseudo == css::PseudoElement::kMarker) return MakeMarker(element, style);
  if (style.display == css::Display::kNone) return nullptr;
  auto box =
      std::make_unique<Box>(KindOfDisplay(style.display), &element, &style, element.NodeDocument().Mode(), pseudo);
  if (box->Kind() != BoxKind::kTableColumn) AppendContentItems(*box, element);
  return box;
}

bool ReadsAttributes(const css::ComputedStyle& style) {
  return std::ranges::contains(style.content.items, css::ContentItem::Type::kAttribute, &css::ContentItem::type);
}

void AppendGeneratedText(Box& parent, css::StylePtr style, std::u16string text) {
  auto box = std::make_unique<Box>(BoxKind::kText, nullptr, std::move(style), parent.Mode());
  box->SetGeneratedText(std::move(text));
  AppendWrapped(parent, std::move(box));
}

void AppendGeneratedObject(Box& parent, BoxRole role, ReplacedContent content, css::VerticalAlignKeyword alignment) {
  // A marker's style is already that of a plain inline box, and lists are long.
  css::StylePtr style = &parent.Style();
  if (parent.Pseudo() != css::PseudoElement::kMarker) {
    const auto own = MakeRef<css::ComputedStyle>(*css::AnonymousStyle(parent.Style(), css::Display::kInline));
    own->vertical_align.keyword = alignment;
    style = own;
  }
  auto box = std::make_unique<Box>(BoxKind::kReplaced, nullptr, std::move(style), parent.Mode());
  box->SetRole(role);
  box->SetReplaced(std::move(content));
  AppendWrapped(parent, std::move(box));
}

css::StylePtr WithWhiteSpace(const css::ComputedStyle& style, css::WhiteSpace white_space) {
  if (style.white_space == white_space) return &style;
  const auto copy = MakeRef<css::ComputedStyle>(style);
  copy->white_space = white_space;
  return copy;
}

ReplacedContent ContentOfImage(std::shared_ptr<const image::Image> image, float density) {
  if (!image) return {.width = 0, .height = 0};
  const image::NaturalSize natural = image->Natural();
  const auto scaled = [density](float pixels) { return pixels / density; };
  return {std::move(image), natural.width.transform(scaled), natural.height.transform(scaled), natural.ratio};
}

int BulletSize(const css::ComputedStyle& style) {
  if (style.list_style_type.style >= css::CounterStyle::kDisclosureOpen)
    return static_cast<int>(style.font_size * 0.66f);
  return (FontOf(style).Metrics().ascent * 2 / 3 + 1) / 2;
}

}  // namespace bulkhead::layout
