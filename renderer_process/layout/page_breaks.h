#pragma once

#include <vector>

#include "renderer_process/layout/fragment.h"

namespace bulkhead::layout {

// Where to cut a document that has been laid out as one long page: the top of each page, and then the end of the last.
// It cuts where `break-before` and `break-after` say, and otherwise as late as it can without going through a line, an
// image, a table's row or a box with `break-inside: avoid`. https://drafts.csswg.org/css-break/
std::vector<float> FindPageBreaks(const Fragment& root, float document_height, float page_height);

}  // namespace bulkhead::layout
