#include "renderer_process/css/style/length.h"

#include <cfloat>
#include <cmath>
#include <vector>

namespace bulkhead::css {
namespace {

double RunCalcSteps(const SharedList<CalcStep>& steps, double basis) {
  std::vector<double> stack;
  for (const CalcStep& step : steps) {
    if (step.op == CalcStep::Op::kTerm) {
      stack.push_back(step.px + step.percent * basis / 100);
    } else if (step.op == CalcStep::Op::kScale) {
      stack.back() *= step.px;
    } else {
      const double right = stack.back();
      stack.pop_back();
      stack.back() = CalcStep::Combine(step.op, stack.back(), right);
    }
  }
  return stack.back();
}

}  // namespace

float Length::ResolveCalc(float basis) const {
  const double result = steps.empty() ? px + double{percent} * basis / 100 : RunCalcSteps(steps, basis);
  return std::isnan(result) ? 0 : static_cast<float>(std::clamp<double>(result, non_negative ? 0 : -FLT_MAX, FLT_MAX));
}

}  // namespace bulkhead::css
