#pragma once

#include <optional>

#include "base/geometry.h"
#include "renderer_process/css/style/keywords.h"
#include "renderer_process/css/style/shared_list.h"
#include "renderer_process/platform/atom.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-contain-2/#contain-property
struct Containment {
  bool operator==(const Containment&) const = default;

  bool size = false;
  bool inline_size = false;
  bool layout = false;
  bool style = false;
  bool paint = false;
};

// An element that @container rules and units such as `cqw` can ask about.
// https://drafts.csswg.org/css-conditional-5/#container-queries
struct QueryContainer {
  bool operator==(const QueryContainer&) const = default;

  SharedList<Atom> names;
  ContainerType type = ContainerType::kNormal;
  std::optional<SizeF> size;  // Of its content box. Absent until it has been laid out.
};

}  // namespace bulkhead::css
