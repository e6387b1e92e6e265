// The boxes of ::before, ::after and ::marker. https://drafts.csswg.org/css-content-3/
#pragma once

#include <memory>
#include <string>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Null if there is nothing to show. It has one child for each item of `content`. Those that stand for counters and
// quotes are empty until UpdateCounters() has run.
std::unique_ptr<Box> MakePseudoBox(dom::Element& element, css::PseudoElement pseudo, const css::ComputedStyle& style);

// Whether `content` has an attr().
bool ReadsAttributes(const css::ComputedStyle& style);

void AppendGeneratedText(Box& parent, css::StylePtr style, std::u16string text);
void AppendGeneratedObject(Box& parent, BoxRole role, ReplacedContent content,
                           css::VerticalAlignKeyword alignment = css::VerticalAlignKeyword::kBaseline);

css::StylePtr WithWhiteSpace(const css::ComputedStyle& style, css::WhiteSpace white_space);
ReplacedContent ContentOfImage(std::shared_ptr<const image::Image> image, float density = 1);

// The side of the square that a list bullet fills, in pixels.
int BulletSize(const css::ComputedStyle& style);

}  // namespace bulkhead::layout
