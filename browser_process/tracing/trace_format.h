// The Trace Event Format, which Perfetto opens.
// https://docs.google.com/document/d/1CvAClvFfyA5R-PhYUmn5OOQtYMH4h6I0nSsKchNAySU
#pragma once

#include <functional>
#include <string>

#include "browser_process/tracing/timeline.h"

namespace bulkhead::browser {

// Passes on each event as the text of a JSON object.
void ForEachTraceEvent(const Timeline& timeline, const std::function<void(const std::string&)>& emit);

// The whole file: {"traceEvents": [...]}.
std::string FormatTrace(const Timeline& timeline);

}  // namespace bulkhead::browser
