// The Tracing domain.

#include <boost/json/parse.hpp>

#include "browser_process/devtools/server.h"
#include "browser_process/tracing/trace_format.h"

namespace bulkhead::browser::devtools {

struct TracingState {
  std::optional<ipc::Recording> recording;
  bool returns_stream = false;
};

namespace {

TracingState& TracingOf(Session& session) {
  if (!session.tracing) session.tracing = std::make_shared<TracingState>();
  return *session.tracing;
}

void StartTracing(Session& session, Call call, const std::optional<std::string>& transfer_mode,
                  const std::optional<std::string>& format, const std::optional<std::string>& compression) {
  if (ipc::Recording::Current()) return call.Fail("Tracing has already been started (possibly in another tab).");
  if (format.value_or("json") != "json" || compression.value_or("none") != "none") {
    return call.Fail("A trace is given only as uncompressed JSON.", kInvalidParams);
  }
  TracingOf(session).returns_stream = transfer_mode == "ReturnAsStream";
  TracingOf(session).recording.emplace(trace::Level::kTrace);
  call.Reply();
}

void SendTraceEvents(const Session& session, const Timeline& timeline) {
  constexpr size_t kEventsPerMessage = 1000;
  json::array batch;
  const auto send = [&] { session.SendEvent("Tracing.dataCollected", {{"value", std::exchange(batch, {})}}); };
  ForEachTraceEvent(timeline, [&](const std::string& event) {
    batch.push_back(json::parse(event));
    if (batch.size() == kEventsPerMessage) send();
  });
  if (!batch.empty()) send();
}

void EndTracing(Session& session, Call call) {
  TracingState& tracing = TracingOf(session);
  if (!tracing.recording) return call.Fail("Tracing is not started");
  const Timeline timeline(tracing.recording->Finish());
  tracing.recording.reset();
  call.Reply();
  json::object complete = {{"dataLossOccurred", timeline.Truncation().has_value()}};
  if (tracing.returns_stream) {
    const std::string handle = session.OpenStream({FormatTrace(timeline), /*is_text=*/true});
    complete.insert({{"stream", handle}, {"traceFormat", "json"}, {"streamCompression", "none"}});
  } else {
    SendTraceEvents(session, timeline);
  }
  session.SendEvent("Tracing.tracingComplete", complete);
}

}  // namespace

Domain TracingDomain() {
  return {
      AnyMethod("Tracing.start", StartTracing, {"transferMode", "streamFormat", "streamCompression"}),
      AnyMethod("Tracing.end", EndTracing),
  };
}

}  // namespace bulkhead::browser::devtools
