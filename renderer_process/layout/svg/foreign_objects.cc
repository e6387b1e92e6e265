#include "renderer_process/layout/svg/foreign_objects.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/svg/svg_geometry.h"
#include "renderer_process/layout/svg/svg_scene.h"

namespace bulkhead::layout {
namespace {

void FindForeignObjects(const dom::Element& container, int depth, std::vector<dom::Element*>& found) {
  for (dom::Element* child = container.FirstElementChild(); child; child = child->NextElementSibling()) {
    const bool is_object = IsForeignObject(*child);
    if (!(is_object || IsSvgGroup(*child) || container.LocalName() == "switch"_name) || !PassesSvgConditions(*child))
      continue;
    if (is_object) found.push_back(child);
    if (IsSvgGroup(*child) && depth < kMaxSvgDepth) FindForeignObjects(*child, depth + 1, found);
    if (container.LocalName() == "switch"_name) return;
  }
}

}  // namespace

bool IsForeignObject(const dom::Element& element) {
  return element.LocalName() == "foreignObject"_name && html::IsSvg(&element);
}

std::vector<dom::Element*> ForeignObjectsIn(const dom::Element& container) {
  std::vector<dom::Element*> found;
  FindForeignObjects(container, 0, found);
  return found;
}

void LayOutForeignObjects(FragmentBuilder& svg) {
  const css::WritingMode mode = svg->space.writing_mode;
  const Turn to_screen(mode, kScreenAxes);
  const LayoutRect content = to_screen(svg->ContentBox());
  for (Box& box : ChildrenOf(svg.GetBox())) {
    dom::Element& element = *box.GetElement();
    const SvgSpace space = *SvgSpaceAround(element, content.ToFloat().GetSize());
    const RectF rect = SvgAttributes(element, box.Style().font_size, space.viewport).Rect({});
    box.SetSvgTransform(space.transform * TransformOfSvg({&element, &box.Style(), space.viewport}) *
                        AffineTransform::Translation(rect.x, rect.y));
    const LayoutRect area = Turn(kScreenAxes, mode)(LayoutRect{
        content.x, content.y, LayoutUnit::From(rect.width).NonNegative(), LayoutUnit::From(rect.height).NonNegative()});
    svg.AddChild(LayoutBox(box, {.available_inline_size = area.width,
                                 .percent_inline_size = area.width,
                                 .fixed_inline_size = area.width,
                                 .fixed_block_size = area.height,
                                 .writing_mode = mode}),
                 area.Origin());
  }
}

}  // namespace bulkhead::layout
