#include "renderer_process/css/style/grid_values.h"

#include <algorithm>
#include <span>

namespace bulkhead::css {

std::vector<GridLineName> ExpandLineNames(const TrackList& list, int repeated) {
  using Zone = GridLineName::Zone;
  const auto inside = std::ranges::equal_range(list.names, Zone::kInside, {}, &GridLineName::zone);
  std::vector<GridLineName> names(list.names.begin(), inside.begin());
  for (int shift = 0; shift < repeated && std::ssize(names) < kMaxGridLineNames; shift += list.repeat_length) {
    for (const GridLineName& name : inside) names.push_back({name.name, name.line + shift});
  }
  for (const GridLineName& name : std::span(inside.end(), list.names.end()))
    names.push_back({name.name, name.line + repeated - list.repeat_length});
  return names;
}

}  // namespace bulkhead::css
