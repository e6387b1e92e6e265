#pragma once

#include "base/geometry.h"

namespace bulkhead::dom {
class Element;
}

// Where the viewport of the frame inside an <iframe> lies in that of its parent. Each function updates layout first.
// They follow translation and scaling, but not rotation.
namespace bulkhead::layout {

// The element's content box.
Size SizeInsideFrame(dom::Element& owner);
PointF PointInsideFrame(dom::Element& owner, PointF outside);
PointF PointOutsideFrame(dom::Element& owner, PointF inside);

}  // namespace bulkhead::layout
