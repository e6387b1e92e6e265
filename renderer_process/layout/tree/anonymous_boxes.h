// The boxes that no element stands behind: the missing parts of tables, and wrappers for text in a flex container.
#pragma once

#include <memory>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

BoxKind KindOfDisplay(css::Display display);

// Appends `child`, inside whatever anonymous boxes it needs to be a child of `parent`.
// https://drafts.csswg.org/css-tables-3/#fixup-algorithm
Box& AppendWrapped(Box& parent, std::unique_ptr<Box> child);

// Whether text of nothing but white space could show, if it were appended now.
bool ShowsBlankText(const Box& parent, const css::ComputedStyle& style);

}  // namespace bulkhead::layout
