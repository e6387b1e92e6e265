// Splits a display list into compositing layers. A group that asks for a layer, and every group around one, is left to
// the GPU process to apply. The items in between are gathered into as few pictures as their overlaps allow.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "renderer_process/compositor/tiling.h"
#include "renderer_process/paint/compositing.h"
#include "renderer_process/paint/paint_document.h"

namespace bulkhead::compositor {

struct Layer {
  enum class Type : uint8_t {
    kPicture,  // Tiles that raster threads fill.
    kSurface,  // A frame from another renderer.
    kGroup,    // Other layers, and what is done to them as a whole.
  };

  const paint::Compositing* GetCompositing() const { return group ? group->compositing.get() : nullptr; }

  Type type = Type::kGroup;
  std::string_view reason = {};  // Why it is apart from what is under it.
  uint64_t id = 0;               // The same in the next tree, if the page has not changed much.
  RectF bounds = {};             // In its parent's coordinates, wherever an animation or scrolling may take it.

  bool can_move = false;  // It, or something in it. So at any one moment it is smaller than its bounds.

  Picture picture = {};  // For a group, the mask that it has if this has a list.
  uint64_t surface_id = 0;
  const paint::Group* group = nullptr;  // In the display list. Null for the root.
  std::vector<Layer> children = {};
};

enum class Promotion : bool {
  kNeededOnly,  // Only what nothing but the GPU process can draw. The main thread then runs all animations.
  kAll,
};

// The tree points into the document's list.
Layer BuildLayerTree(const paint::PaintedDocument& document, Promotion promotion = Promotion::kAll);

}  // namespace bulkhead::compositor
