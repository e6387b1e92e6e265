#include "renderer_process/css/style/effect_values.h"

namespace bulkhead::css {

TransformList ResolveTransform(const TransformSteps& steps, SizeF box) {
  TransformList list;
  list.reserve(steps.size());
  for (const auto& [operation, comparison] : steps) {
    list.push_back(operation);
    list.back().values[0] += comparison.x.Resolve(box.width);
    list.back().values[1] += comparison.y.Resolve(box.height);
  }
  return list;
}

}  // namespace bulkhead::css
