#include "renderer_process/text/web_face.h"

#include <cmath>
#include <ranges>
#include <tuple>

#include "base/ascii.h"

namespace bulkhead::text {
namespace {

// Added for a face on the side that is tried later.
constexpr float kOtherSide = 10000;

float StretchDistance(const FontRange& range, float wanted) {
  const float offset = range.Clamp(wanted) - wanted;
  return std::abs(offset) + (offset != 0 && (offset > 0) == (wanted <= 100) ? kOtherSide : 0);
}

// A weight from 400 to 500 tries those up to 500, then the lighter ones, and then the heavier.
float WeightDistance(const FontRange& range, float wanted) {
  const float nearest = range.Clamp(wanted);
  const float distance = std::abs(nearest - wanted);
  if (nearest < wanted) return distance + (wanted >= 400 ? kOtherSide : 0);
  return distance + (distance > 0 && wanted <= 500 && (wanted < 400 || nearest > 500) ? 2 * kOtherSide : 0);
}

}  // namespace

std::vector<WebFacePtr> WebFonts::Match(std::string_view family, float weight, float stretch, bool italic) const {
  std::vector<WebFacePtr> best;
  std::tuple<float, bool, float> least;
  for (const WebFacePtr& face : std::views::reverse(faces)) {
    if (!EqualsIgnoringAsciiCase(face->family, family)) continue;
    const std::tuple distance(StretchDistance(face->stretch.value_or(FontRange{100, 100}), stretch),
                              face->italic != italic,
                              WeightDistance(face->weight.value_or(FontRange{400, 400}), weight));
    if (distance < least) best.clear();
    if (best.empty()) least = distance;
    if (distance == least) best.push_back(face);
  }
  return best;
}

}  // namespace bulkhead::text
