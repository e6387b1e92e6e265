#pragma once

#include "renderer_process/layout/fragment_builder.h"

namespace bulkhead::layout {

// A fieldset's legend straddles its top border, whatever lays out the rest. Returns how far that moves the rest down,
// which is 0 for any other box. https://html.spec.whatwg.org/#the-fieldset-and-legend-elements
LayoutUnit PlaceLegend(FragmentBuilder& builder);

}  // namespace bulkhead::layout
