// https://drafts.csswg.org/css-pseudo-4/#first-line-pseudo
#pragma once

#include <memory>
#include <vector>

#include "renderer_process/layout/inline/line.h"

namespace bulkhead::layout {

// A copy of a block's content whose start is set in the ::first-line style. How much that line holds is not known
// until it has been broken, so what it leaves is then put back as it was.
class FirstLineContent : public InlineContent {
 public:
  // Null unless such a style applies to the container's first line, which is at most `width` long.
  static std::shared_ptr<FirstLineContent> Make(Box& container, LayoutUnit width);

  void RestoreAfter(const Line& first_line, const InlineContent& original);

 private:
  std::vector<std::unique_ptr<Box>> stand_ins_;
};

}  // namespace bulkhead::layout
