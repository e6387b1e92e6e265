// The Tracing domain, and the part of IO through which clients read a trace.

#include <boost/json/parse.hpp>

#include "browser_process/devtools/server.h"
#include "browser_process/tracing/trace_format.h"

namespace bulkhead::browser::devtools {

struct TracingState {
  struct Stream {
    std::string text;
    size_t position = 0;
  };

  std::optional<ipc::Recording> recording;
  bool returns_stream = false;
  std::map<std::string, Stream> streams;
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
    const std::string handle = NewRandomId();
    tracing.streams[handle].text = FormatTrace(timeline);
    complete.insert({{"stream", handle}, {"traceFormat", "json"}, {"streamCompression", "none"}});
  } else {
    SendTraceEvents(session, timeline);
  }
  session.SendEvent("Tracing.tracingComplete", complete);
}

void ReadStream(Session& session, Call call, const std::string& handle, const std::optional<int>& offset,
                const std::optional<int>& size) {
  constexpr int kDefaultSize = 1 << 20;
  const auto found = TracingOf(session).streams.find(handle);
  if (found == TracingOf(session).streams.end()) return call.Fail("Invalid stream handle", kInvalidParams);
  if (offset.value_or(0) < 0 || size.value_or(1) < 1) return call.Fail("Invalid offset or size", kInvalidParams);
  auto& [text, position] = found->second;
  const size_t start = std::min(offset ? static_cast<size_t>(*offset) : position, text.size());
  position = std::min(start + size.value_or(kDefaultSize), text.size());
  while ((text[position] & 0xC0) == 0x80) ++position;  // A character is not split.
  call.Reply({{"data", AsJsonText(std::string_view(text).substr(start, position - start))},
              {"eof", position == text.size()},
              {"base64Encoded", false}});
}

void CloseStream(Session& session, Call call, const std::string& handle) {
  TracingOf(session).streams.erase(handle) ? call.Reply() : call.Fail("Invalid stream handle", kInvalidParams);
}

}  // namespace

Domain TracingDomain() {
  return {
      AnyMethod("Tracing.start", StartTracing, {"transferMode", "streamFormat", "streamCompression"}),
      AnyMethod("Tracing.end", EndTracing),
      AnyMethod("IO.read", ReadStream, {"handle", "offset", "size"}),
      AnyMethod("IO.close", CloseStream, {"handle"}),
  };
}

}  // namespace bulkhead::browser::devtools
