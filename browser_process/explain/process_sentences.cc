#include <algorithm>
#include <format>

#include "browser_process/explain/sentences.h"

namespace bulkhead::browser::explain {
namespace {

struct Wording {
  std::string_view name;
  std::string_view words;  // "{field}" stands for that field.
};

// What follows "A tells B".
constexpr Wording kMessageWordings[] = {
    {"settings", "its settings"},
    {"start_navigation", "to fetch {url}"},
    {"navigation_redirected", "that the server redirects to {url}"},
    {"navigation_responded", "that the server has answered with status {head.status}; the body waits"},
    {"navigation_failed", "that the fetch has failed: {error}"},
    {"add_document", "of the new document, and gives it a direct channel to the renderer"},
    {"commit_navigation", "to commit {url}, which makes it the frame's document"},
    {"COMMITTED", "that the document has been committed"},
    {"DOM_CONTENT_LOADED", "that the document has been parsed (DOMContentLoaded)"},
    {"LOADED", "that the load is complete"},
    {"IDLE", "that the page has nothing left to do"},
    {"document_event.console_message", "to print a line of the console"},
    {"document_event.uncaught_error", "of an uncaught error"},
    {"document_event.title_changed", "the page's title"},
    {"start_fetch", "to fetch {url}"},
    {"fetch_update", "what has arrived for fetch {id}"},
    {"body_bytes_taken", "that it has room for more of a body"},
    {"cookie_changed", "that a cookie has changed"},
    {"add_frame", "of a frame in its tab"},
    {"update_frame", "what has changed about a frame"},
    {"remove_frame", "that a frame is gone"},
    {"create_frame", "that the page has made a frame"},
    {"document_event.begin_navigation", "that the page wants to go to {url}"},
    {"frame_command.unload", "to unload the frame's document"},
    {"window_message", "of a postMessage() for frame {target_frame_id}"},
    {"frame_command.window_message", "of a postMessage() from frame {source_frame_id}"},
    {"ping", "to show that it still responds"},
    {"match_font", "that it needs a font, since it cannot open files itself"},
    {"font_match", "which font matches, and passes the open file"},
    {"read_local_file", "that it needs {url}, since it cannot open files itself"},
    {"local_file", "what the file holds"},
    {"add_client", "of a renderer, and gives it a direct channel to that"},
    {"connect_gpu", "where the GPU process is"},
    {"frame_command.produce_frame", "to draw a frame"},
    {"frame_command.stop_loading", "to stop loading"},
    {"frame_reply", "that it has done as asked"},
    {"choose_backend", "whether to draw with GL or in software"},
    {"backend_chosen", "that it is ready to draw"},
    {"frame_shown", "that a new picture is on display"},
    {"capture_surface", "to take a picture of the next frame"},
    {"add_tile_memory", "where in shared memory its tiles are"},
    {"submit_frame", "which tiles make up the frame"},
    {"frame_drawn", "that the frame has been drawn"},
    {"surface_captured", "what has come of the picture"},
    {"interrupt_script", "to stop the script that is running"},
    {"crash", "to crash, on purpose"},
};

constexpr Wording kNoteWordings[] = {
    {"start", "A navigation to {url} starts."},
    {"redirect", "The navigation follows a redirect to {url}."},
    {"response", "The navigation has its response, so the site is now known for certain."},
    {"process chosen", "The browser chooses a process for the site “{site}”: {why}."},
    {"commit", "The browser commits the navigation."},
    {"fail", "The navigation fails: {error}."},
    {"style", "The main thread works out each element's style."},
    {"layout", "The main thread lays the boxes out."},
    {"paint", "The main thread paints the page into a display list."},
    {"layers", "The compositor thread makes a frame of these layers: {tree}. Of its tiles, {new} must be rastered."},
    {"raster", "Raster threads turn the display list into tiles of pixels."},
    {"composite", "The GPU process composites the tiles into a frame."},
};

template <typename Lookup>
std::string FillIn(std::string_view words, Lookup field) {
  std::string text;
  for (size_t open = 0; (open = words.find('{')) != std::string_view::npos; words.remove_prefix(words.find('}') + 1)) {
    text.append(words.substr(0, open)).append(field(words.substr(open + 1, words.find('}') - open - 1)));
  }
  return text.append(words);
}

// Under --single-process only the threads tell the parties apart.
std::string PartyOf(const Report& report, int lane, bool by_thread) {
  if (by_thread) return std::format("the {} thread", report.lanes[lane].thread);
  const std::string& name = report.processes[report.lanes[lane].process].name;
  if (name == "Browser") return "the browser";
  return name == "Network service" ? "the network service" : name == "GPU process" ? "the GPU process" : name;
}

}  // namespace

std::string SentenceOfMessage(const Message& message, const Report& report) {
  const auto field = [&](std::string_view key) {
    const auto found = std::ranges::find_if(message.fields, [&](const auto& entry) { return entry.first == key; });
    return found == message.fields.end() ? std::string() : found->second;
  };
  const bool by_thread = message.to != kNone && report.lanes[message.from].process == report.lanes[message.to].process;
  std::string from = PartyOf(report, message.from, by_thread);
  if (from.starts_with("the ")) from[0] = 'T';
  if (message.to == kNone) return std::format("{} sends {}, which is never read.", from, Quote(message.name));
  const std::string to = PartyOf(report, message.to, by_thread);
  const std::string key = message.name == "document_event.milestone" ? field("milestone") : message.name;
  const Wording* wording = std::ranges::find_if(kMessageWordings, [&](const Wording& candidate) {
    return key == candidate.name || key.starts_with(std::string(candidate.name) + '.');
  });
  if (wording == std::end(kMessageWordings)) return std::format("{} sends {} to {}.", from, Quote(message.name), to);
  return std::format("{} tells {} {}.", from, to, FillIn(wording->words, field));
}

std::string SentenceOfNote(const trace::Event& event, const Report& report) {
  if (event.category == "process" && event.name == "renderer gone") {
    const auto gone = std::ranges::find(report.processes, static_cast<int>(event.Number("pid")), &ReportProcess::pid);
    const std::string name = gone == report.processes.end() ? "A renderer" : gone->name;
    if (event.Text("reason").empty()) return name + " has no frame left to show, so the browser ends it.";
    return std::format("{} is gone, and the browser tells its tab that {}. Every other process carries on.", name,
                       event.Text("reason"));
  }
  const Wording* wording = std::ranges::find(kNoteWordings, event.name, &Wording::name);
  if (wording == std::end(kNoteWordings) || (event.category != "navigation" && event.category != "rendering"))
    return {};
  return FillIn(wording->words, [&](std::string_view key) { return event.Text(key); });
}

}  // namespace bulkhead::browser::explain
