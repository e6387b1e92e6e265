#include "browser_process/tracing/timeline.h"

#include <algorithm>
#include <format>

#include "base/url/url.h"

namespace bulkhead::browser {

Timeline::Timeline(std::vector<ipc::Recording::Process> recorded) : recorded_(std::move(recorded)) {
  for (const auto& [role, snapshot] : recorded_) {
    for (const Event& event : snapshot.events) {
      if (event.phase != trace::Phase::kThreadName) {
        events_.push_back(&event);
      } else {
        thread_names_[ThreadOf(event)] = event.tid != event.pid ? event.name : role == "Browser" ? "UI" : "main";
      }
    }
    if (snapshot.is_full) {
      truncation_ = std::format("Recording stopped at its limit of {} events or {} MiB in one process.",
                                trace::kMaxEventsPerProcess, trace::kBufferSize >> 20);
    }
  }
  std::ranges::stable_sort(events_, {}, &Event::time);
  for (const Event* event : events_) {
    if (event->flow == trace::FlowId::kNone) continue;
    Flow& flow = flows_[event->flow];
    if (event->phase == trace::Phase::kBegin) {
      if (!flow.end) flow.end = event;
    } else if (event->name == "due") {
      flow.due = event;
    } else if (!flow.start && !flow.end && event->name != "drop") {
      flow.start = event;
    }
  }
  NameProcesses();
}

Timeline::Flow Timeline::FlowOf(const Event& event) const {
  const auto found = flows_.find(event.flow);
  return found == flows_.end() ? Flow() : found->second;
}

void Timeline::NameProcesses() {
  // A renderer is known by the first document that it was sent.
  std::map<int32_t, std::string> sites;
  for (const Event* event : events_) {
    if (event->category != "ipc" || event->name != "commit_navigation") continue;
    const Event* receipt = FlowOf(*event).end;
    const std::optional<Url> url = Url::Parse(event->Text("url"));
    if (!receipt || !url || url->IsAboutBlank()) continue;
    sites.try_emplace(receipt->pid, url->IsHttp() ? std::string(url->Hostname()) : url->Scheme());
  }
  int renderer_count = 0;
  for (const auto& [role, snapshot] : recorded_) {
    // A renderer that becomes a shared worker gets a second channel, and with it a second buffer.
    if (const auto known = std::ranges::find(processes_, snapshot.pid, &Process::pid); known != processes_.end()) {
      if (role == "SharedWorker") known->name += " (shared worker)";
      continue;
    }
    std::string name = role == "Gpu" ? "GPU process" : role == "Network" ? "Network service" : role;
    if (role == "Renderer") {
      name += std::format(" {}", ++renderer_count);
      if (sites.contains(snapshot.pid)) name += std::format(" ({})", sites[snapshot.pid]);
    }
    processes_.emplace_back(snapshot.pid, std::move(name));
  }
}

}  // namespace bulkhead::browser
