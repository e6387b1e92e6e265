#pragma once

#include "renderer_process/dom/element.h"

// The content of a closed <details>, but for its summary, and of an element with `content-visibility: hidden`. It has
// styles and can be measured, but is neither shown nor focusable. These need up-to-date styles.
// https://drafts.csswg.org/css-contain-2/#skips-its-contents
namespace bulkhead::css {

bool SkipsContent(const dom::Element& element);
// Whether its parent in the flat tree skips it.
bool IsSkippedChild(const dom::Node& node);
bool IsInSkippedContent(const dom::Node& node);

}  // namespace bulkhead::css
