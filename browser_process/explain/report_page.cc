// Puts the report into the viewer. viewer/report.d.ts describes the JSON.

#include <algorithm>
#include <array>
#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <unordered_map>

#include "browser_process/explain/report.h"
#include "browser_process/tracing/json_text.h"

namespace bulkhead::browser::explain {
namespace {

namespace json = boost::json;

constexpr std::string_view kViewerMarkup =
#include "browser_process/explain/viewer/viewer.html.inc"
    ;
constexpr std::string_view kViewerStyle =
#include "browser_process/explain/viewer/viewer.css.inc"
    ;
constexpr std::string_view kViewerScript =
#include "browser_process/explain/viewer/elements.js.inc"
#include "browser_process/explain/viewer/loop_view.js.inc"
#include "browser_process/explain/viewer/process_view.js.inc"
#include "browser_process/explain/viewer/source_view.js.inc"
#include "browser_process/explain/viewer/viewer.js.inc"
    ;

constexpr std::array kStepKinds = {"call",     "hold",  "queue",   "cancel", "run",
                                   "callback", "error", "message", "note",   "end"};
constexpr std::array kHolders = {"", "timer", "promise", "io", "listener"};

template <typename Item, typename Convert>
json::array ListOf(const std::vector<Item>& items, Convert convert) {
  json::array list;
  list.reserve(items.size());
  for (const Item& item : items) list.emplace_back(convert(item));
  return list;
}

int64_t Microseconds(double milliseconds) { return static_cast<int64_t>(milliseconds * 1000); }

// A long run repeats itself, so steps and jobs are rows of numbers, and each text is given once.
json::object ToJson(const Report& report) {
  json::array texts;
  std::unordered_map<std::string_view, size_t> text_indices;
  const auto text = [&](std::string_view words) {
    const auto [entry, is_new] = text_indices.try_emplace(words, texts.size());
    if (is_new) texts.emplace_back(JsonText(words));
    return entry->second;
  };
  json::object out = {{"title", JsonText(report.title)}, {"unconfirmedJobs", report.unconfirmed_jobs}};
  out["scripts"] = ListOf(report.scripts, [](const Script& script) {
    return json::object{
        {"name", JsonText(ShortNameOf(script.url))}, {"text", JsonText(script.text)}, {"firstLine", script.first_line}};
  });
  out["stacks"] = ListOf(report.stacks, [&](const std::vector<StackFrame>& stack) {
    return ListOf(stack,
                  [&](const StackFrame& frame) { return json::array{frame.script, frame.line, text(frame.function)}; });
  });
  out["processes"] = ListOf(report.processes, [](const ReportProcess& process) {
    return json::object{{"name", JsonText(process.name)}, {"pid", process.pid}, {"ended", process.ended}};
  });
  out["lanes"] = ListOf(report.lanes, [](const Lane& lane) {
    return json::object{{"process", lane.process}, {"thread", JsonText(lane.thread)}};
  });
  out["loops"] = ListOf(report.loops, [](const Loop& loop) {
    return json::object{{"name", JsonText(loop.name)}, {"lane", loop.lane}, {"isNode", loop.is_node}};
  });
  out["jobs"] = ListOf(report.jobs, [&](const Job& job) {
    return json::array{job.loop,
                       text(job.queue),
                       text(job.label),
                       job.place.script,
                       job.place.line,
                       text(kHolders[static_cast<size_t>(job.holder)]),
                       Microseconds(std::min(job.delay_ms, 1e12)),
                       job.order,
                       job.has_run ? 1 : 0,
                       job.held,
                       job.queued,
                       job.left,
                       job.ended};
  });
  out["messages"] = ListOf(report.messages, [&](const Message& message) {
    const auto pair = [&](const auto& field) { return json::array{text(field.first), text(field.second)}; };
    return json::array{text(message.name), message.from, message.to, Microseconds(message.travel_ms),
                       ListOf(message.fields, pair)};
  });
  json::array console;
  size_t index = 0;
  out["steps"] = ListOf(report.steps, [&](const Step& step) {
    for (const std::string& line : step.console) console.emplace_back(json::array{index, text(line)});
    ++index;
    return json::array{text(kStepKinds[static_cast<size_t>(step.kind)]),
                       text(step.sentence),
                       Microseconds(step.time_ms),
                       step.lane,
                       step.loop,
                       step.stack,
                       step.message,
                       text(step.name),
                       step.draws_frame ? 1 : 0};
  });
  out["console"] = std::move(console);
  out["texts"] = std::move(texts);
  return out;
}

}  // namespace

std::string FormatAsPage(const Report& report) {
  std::string page(kViewerMarkup);
  page.append("<style>\n").append(kViewerStyle).append("</style>\n<script type=\"application/json\" id=\"report\">");
  // With no "<" in it, no text can end its element. The viewer only ever shows it as text.
  for (const char byte : json::serialize(ToJson(report))) byte == '<' ? page.append("\\u003c") : page.append(1, byte);
  return page.append("</script>\n<script>\n").append(kViewerScript).append("</script>\n");
}

}  // namespace bulkhead::browser::explain
