#pragma once

#include "renderer_process/layout/inline/inline_content.h"

namespace bulkhead::layout {

// Fills `content` with the container's text, and with one item for each box and each unbroken run of its text.
void CollectInlineItems(const Box& container, InlineContent& content);

// Applies `text-transform`. `previous` is the character before the text.
std::u16string TransformText(std::u16string_view source, const css::ComputedStyle& style, char16_t previous);

}  // namespace bulkhead::layout
