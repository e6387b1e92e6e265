#pragma once

// <chrono> would bring in all of <format> and the time zones, which costs every file half a second.
#include <bits/chrono.h>

namespace bulkhead {

using Clock = std::chrono::steady_clock;
using TimeTicks = Clock::time_point;
using TimeDelta = Clock::duration;

inline double InMilliseconds(TimeDelta delta) { return std::chrono::duration<double, std::milli>(delta).count(); }

}  // namespace bulkhead
