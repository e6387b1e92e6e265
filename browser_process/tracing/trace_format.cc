#include "browser_process/tracing/trace_format.h"

#include <algorithm>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <format>

#include "browser_process/tracing/json_text.h"

namespace bulkhead::browser {
namespace {

namespace json = boost::json;

double Microseconds(TimeDelta time) { return std::chrono::duration<double, std::micro>(time).count(); }

class TraceWriter {
 public:
  using Event = trace::Event;

  TraceWriter(const Timeline& timeline, const std::function<void(const std::string&)>& emit)
      : timeline_(timeline), emit_(emit) {}

  void Write() {
    WriteNames();
    if (timeline_.Events().empty()) return;
    const std::unordered_map<const Event*, TimeTicks> ends = FindEnds();
    const Event& last = *timeline_.Events().back();
    for (const Event* event : timeline_.Events()) {
      // A script's source, stacks and console are for --explain alone.
      if (event->phase == trace::Phase::kEnd || event->category == "steps") continue;
      if (event->phase == trace::Phase::kInstant) {
        WriteInstant(*event);
      } else if (const auto end = ends.find(event); end != ends.end()) {
        WriteSlice(*event, end->second, {});
      } else {
        const auto death = deaths_.find(event->pid);
        WriteSlice(*event, std::max(event->time, death == deaths_.end() ? last.time : death->second),
                   {{"unfinished", true}});
      }
    }
    if (timeline_.Truncation()) {
      Emit(last, "i", "recording", "recording stopped", R"("s":"g",)", {{"reason", *timeline_.Truncation()}});
    }
  }

 private:
  void WriteNames() {
    const auto write = [this](int32_t pid, int32_t tid, std::string_view kind, const json::object& args) {
      Emit({.pid = pid, .tid = tid}, "M", "__metadata", kind, "", args);
    };
    int index = 0;
    for (const auto& [pid, name] : timeline_.Processes()) {
      write(pid, pid, "process_name", {{"name", JsonText(name)}});
      write(pid, pid, "process_sort_index", {{"sort_index", index++}});
    }
    for (const auto& [thread, name] : timeline_.ThreadNames()) {
      write(thread.first, thread.second, "thread_name", {{"name", JsonText(name)}});
    }
  }

  std::unordered_map<const Event*, TimeTicks> FindEnds() {
    std::unordered_map<const Event*, TimeTicks> ends;
    std::map<Timeline::ThreadKey, std::vector<const Event*>> open;
    for (const Event* event : timeline_.Events()) {
      if (event->name == "renderer gone") deaths_[static_cast<int32_t>(event->Number("pid"))] = event->time;
      std::vector<const Event*>& stack = open[Timeline::ThreadOf(*event)];
      if (event->phase == trace::Phase::kBegin) stack.push_back(event);
      if (event->phase != trace::Phase::kEnd || stack.empty()) continue;
      ends[stack.back()] = event->time;
      stack.pop_back();
    }
    return ends;
  }

  static void AddFields(const Event& event, json::object& args) {
    for (const trace::Field& field : event.fields) {
      json::value& value = args[JsonText(field.key)];
      if (!field.is_number) {
        value = JsonText(field.text);
      } else if (const double number = event.Number(field.key);
                 number == static_cast<double>(static_cast<int64_t>(number))) {
        value = static_cast<int64_t>(number);
      } else {
        value = number;
      }
    }
  }

  void WriteSlice(const Event& event, TimeTicks end, json::object args) {
    const Timeline::Flow flow = timeline_.FlowOf(event);
    const bool is_joined = flow.start && flow.end == &event;
    std::string name(event.name);
    AddFields(event, args);
    if (event.category == "task" && name != "microtask checkpoint") {
      args["source"] = JsonText(name);
      name += " task";
      // Absent for a task that was posted before the recording began.
      if (is_joined) args["waited_us"] = std::max<int64_t>(0, WaitOf(flow) / std::chrono::microseconds(1));
      if (is_joined && flow.start->Number("delay_ms") > 0) args["delay_ms"] = flow.start->Number("delay_ms");
    } else if (event.category == "ipc") {
      name = "receive " + std::string(is_joined ? flow.start->name : event.name);
    }
    Emit(event, "X", event.category, name, std::format(R"("dur":{:.3f},)", Microseconds(end - event.time)), args);
    if (is_joined) WriteFlowEnd(event, "f", *flow.start);
  }

  // In its queue, which a delayed task joins only when it is due.
  static TimeDelta WaitOf(const Timeline::Flow& flow) {
    if (flow.due) return flow.end->time - flow.due->time;
    const std::chrono::duration<double, std::milli> delay(std::clamp(flow.start->Number("delay_ms"), 0.0, 1e12));
    return flow.end->time - flow.start->time - std::chrono::duration_cast<TimeDelta>(delay);
  }

  void WriteInstant(const Event& event) {
    if (event.category == "blink.user_timing") return WriteUserTiming(event);
    json::object args;
    AddFields(event, args);
    const Timeline::Flow flow = timeline_.FlowOf(event);
    if (flow.start != &event) return Emit(event, "i", event.category, event.name, R"("s":"t",)", args);
    // An arrow must start in a slice, if only an empty one.
    const bool is_message = event.category == "ipc";
    Emit(event, "X", is_message ? "ipc" : "post", (is_message ? "send " : "") + std::string(event.name), R"("dur":0,)",
         args);
    if (flow.end) WriteFlowEnd(event, "s", event);
  }

  void WriteFlowEnd(const Event& event, std::string_view phase, const Event& start) {
    const size_t id = flow_numbers_.try_emplace(event.flow, flow_numbers_.size() + 1).first->second;
    Emit(event, phase, start.category == "ipc" ? "ipc.flow" : "task.flow", start.name,
         std::format(R"("id":{},"bp":"e",)", id), {});
  }

  void WriteUserTiming(const Event& event) {
    const auto moved_back = [&](double milliseconds) {
      const std::chrono::duration<double, std::milli> shift(std::clamp(milliseconds, -1e9, 1e9));
      return Event{
          .pid = event.pid, .tid = event.tid, .time = event.time - std::chrono::duration_cast<TimeDelta>(shift)};
    };
    const Event start = moved_back(event.Number("ago_ms"));
    if (!event.Find("duration_ms")) return Emit(start, "I", event.category, event.name, R"("s":"t",)", {});
    const std::string id = std::format(R"("id":"measure{}",)", ++measure_count_);
    Emit(start, "b", event.category, event.name, id, {});
    Emit(moved_back(event.Number("ago_ms") - event.Number("duration_ms")), "e", event.category, event.name, id, {});
  }

  // Times are formatted here, since a JSON library would give them an exponent.
  void Emit(const Event& at, std::string_view phase, std::string_view category, std::string_view name,
            std::string_view more, const json::object& args) {
    emit_(std::format(R"({{"ph":"{}","cat":{},"name":{},"pid":{},"tid":{},"ts":{:.3f},{}"args":{}}})", phase,
                      json::serialize(JsonText(category)), json::serialize(JsonText(name)), at.pid, at.tid,
                      Microseconds(at.time.time_since_epoch()), more, json::serialize(args)));
  }

  const Timeline& timeline_;
  const std::function<void(const std::string&)>& emit_;
  std::map<int32_t, TimeTicks> deaths_;
  std::unordered_map<trace::FlowId, size_t> flow_numbers_;  // Small, so that JavaScript can hold them.
  size_t measure_count_ = 0;
};

}  // namespace

void ForEachTraceEvent(const Timeline& timeline, const std::function<void(const std::string&)>& emit) {
  TraceWriter(timeline, emit).Write();
}

std::string FormatTrace(const Timeline& timeline) {
  std::string text = R"({"traceEvents": [)";
  ForEachTraceEvent(timeline,
                    [&](const std::string& event) { text.append(text.ends_with('[') ? "\n" : ",\n") += event; });
  text += "\n]";
  if (timeline.Truncation())
    text += R"(, "metadata": {"truncated": )" + json::serialize(JsonText(*timeline.Truncation())) + '}';
  return text + "}\n";
}

}  // namespace bulkhead::browser
