#include "renderer_process/inspector/metrics.h"

#include <v8-isolate.h>
#include <v8-statistics.h>

#include <ctime>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/web/frames/browsing_context.h"

namespace bulkhead::inspector {
namespace {

double SecondsOnClock(clockid_t clock) {
  timespec time = {};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

json::object GetMetrics(web::Window& window) {
  size_t documents = 0;
  size_t nodes = 0;
  for (std::vector<const web::BrowsingContext*> frames = {&window.Frame()}; !frames.empty();) {
    const web::BrowsingContext& frame = *frames.back();
    frames.pop_back();
    for (const web::BrowsingContext* child : frame.Children()) frames.push_back(child);
    if (!frame.LocalWindow()) continue;
    ++documents;
    for (dom::Node* node = &frame.LocalWindow()->GetDocument(); node; node = dom::NextShadowIncluding(*node, nullptr))
      ++nodes;
  }
  const json::object heap = GetHeapUsage();
  json::array metrics;
  const auto add = [&metrics](const char* name, auto value) {
    metrics.push_back(json::object{{"name", name}, {"value", value}});
  };
  add("Timestamp", SecondsOnClock(CLOCK_MONOTONIC));
  add("Documents", documents);
  add("Frames", documents);
  add("Nodes", nodes);
  add("ThreadTime", SecondsOnClock(CLOCK_THREAD_CPUTIME_ID));
  add("ProcessTime", SecondsOnClock(CLOCK_PROCESS_CPUTIME_ID));
  add("JSHeapUsedSize", heap.at("usedSize"));
  add("JSHeapTotalSize", heap.at("totalSize"));
  return {{"metrics", std::move(metrics)}};
}

json::object GetHeapUsage() {
  v8::HeapStatistics heap;
  v8::Isolate::GetCurrent()->GetHeapStatistics(&heap);
  return {{"usedSize", heap.used_heap_size()}, {"totalSize", heap.total_heap_size()}};
}

json::object CollectGarbage() {
  v8::Isolate::GetCurrent()->LowMemoryNotification();
  return {};
}

}  // namespace bulkhead::inspector
