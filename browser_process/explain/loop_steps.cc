#include "browser_process/explain/loop_steps.h"

#include <algorithm>
#include <format>

#include "browser_process/explain/sentences.h"

namespace bulkhead::browser::explain {
namespace {

bool IsLoopTask(const trace::Event& event) {
  return event.phase == trace::Phase::kBegin && event.category == "task" && event.name != "thread" &&
         event.name != "microtask checkpoint";
}

// "renderer_process/dom/mutation_observer.cc:182" gives "mutation observer".
std::string SubjectOfPlace(std::string_view place) {
  place.remove_prefix(place.rfind('/') + 1);
  std::string subject(place.substr(0, place.find('.')));
  std::ranges::replace(subject, '_', ' ');
  return subject;
}

// The event that a call listens for, if it is addEventListener() or sets a handler such as `onclick`.
std::string_view EventListenedFor(const Step& call) {
  if (call.name.ends_with("EventListener")) return call.detail;
  const std::string_view member = std::string_view(call.name).substr(call.name.find_last_of(". ") + 1);
  return call.name.starts_with("set ") && member.starts_with("on") ? member.substr(2) : "";
}

}  // namespace

LoopSteps::LoopSteps(const Timeline& timeline, ReportDraft& report)
    : timeline_(timeline), report_(report), promise_jobs_(timeline) {
  report.unconfirmed_jobs = promise_jobs_.unconfirmed;
  FindShownTasks();
}

void LoopSteps::FindShownTasks() {
  const auto show = [this](const Event& event) {
    const Timeline::Flow flow = timeline_.FlowOf(event);
    shown_tasks_.insert({&event, flow.start, flow.end});
  };
  std::map<Timeline::ThreadKey, std::vector<const Event*>> open;
  for (const Event* event : timeline_.Events()) {
    std::vector<const Event*>& stack = open[Timeline::ThreadOf(*event)];
    if (event->category == "steps" && !event->name.starts_with("work ")) {
      const auto task =
          std::find_if(stack.rbegin(), stack.rend(), [](const Event* outer) { return IsLoopTask(*outer); });
      if (task != stack.rend() && !shown_tasks_.contains(*task)) show(**task);
    }
    const bool is_in_call = !stack.empty() && stack.back()->category == "steps";
    const std::string_view source = event->Find("loop") ? event->Text("source") : "internal";
    if (source == "rendering" || (is_in_call && source != "internal")) show(*event);
    if (event->phase == trace::Phase::kBegin) stack.push_back(event);
    if (event->phase == trace::Phase::kEnd && !stack.empty()) stack.pop_back();
  }
}

void LoopSteps::Add(const Event& event) {
  if (event.phase == trace::Phase::kBegin) Begin(event);
  if (event.phase == trace::Phase::kEnd) End(event, false);
  if (event.phase == trace::Phase::kInstant && (event.category == "task" || event.category == "steps")) Instant(event);
}

LoopSteps::Activity LoopSteps::InnermostAt(const Event& event) {
  const std::vector<Activity>& activities = ActivitiesAt(event);
  const auto found = std::find_if(activities.rbegin(), activities.rend(), [](const Activity& activity) {
    return activity.call != kNone || activity.job != kNone;
  });
  return found == activities.rend() ? Activity() : *found;
}

void LoopSteps::Begin(const Event& event) {
  if (event.category == "steps") return BeginCall(event);
  if (!IsLoopTask(event) || !shown_tasks_.contains(&event)) return void(ActivitiesAt(event).emplace_back());
  // libuv calls back straight from the kernel's news, with no queue that we could see.
  const int job = JobOf(event);
  Run(event,
      job != kNone && report_.jobs[job].queued != kNone
          ? job
          : NewJob({.loop = LoopAt(event), .queue = std::string(event.name)}),
      false);
}

void LoopSteps::End(const Event& event, bool of_microtask) {
  std::vector<Activity>& activities = ActivitiesAt(event);
  if (of_microtask && (activities.empty() || !activities.back().is_microtask)) return;
  // A microtask that was terminated has no end of its own.
  for (bool is_done = false; !is_done && !activities.empty(); activities.pop_back()) {
    is_done = activities.back().is_microtask == of_microtask;
    if (activities.back().job != kNone) report_.jobs[activities.back().job].ended = report_.NextStep();
  }
}

void LoopSteps::Instant(const Event& event) {
  const int job = JobOf(event);
  if (event.name == "post" && event.Find("loop") && shown_tasks_.contains(&event)) {
    const double delay = event.Number("delay_ms");
    AddPosted(event, report_.LoopOf({event.pid, static_cast<int32_t>(event.Number("loop"))}),
              {.queue = std::string(event.Text("source")),
               .holder = delay == 0  ? Job::Holder::kNobody
                         : delay > 0 ? Job::Holder::kTimer
                                     : Job::Holder::kIo,
               .delay_ms = delay});
  } else if (event.name == "microtask queued") {
    AddPosted(event, LoopAt(event),
              {.kind = Job::Kind::kMicrotask,
               .queue = std::string(kMicrotaskQueue),
               .label = event.Find("posted_from") ? SubjectOfPlace(event.Text("posted_from")) + " microtask" : ""});
  } else if (event.name == "work starts") {
    if (event.Find("posted_from") && !event.Text("posted_from").contains("/loader/")) return;
    AddPosted(event, LoopAt(event), {.label = "request", .holder = Job::Holder::kIo});
  } else if (event.name == "due" && job != kNone) {
    Queue(event, job);
  } else if (event.name == "drop" && job != kNone) {
    Cancel(event, job);
  } else if (event.name == "work ends" && job != kNone) {
    report_.jobs[job].left = report_.jobs[job].ended = report_.NextStep();
  } else if (event.name == "job ends") {
    End(event, true);
  } else if (event.name == "source") {
    report_.AddScript(event);
  } else if (event.name == "script" || event.name == "callback") {
    AddCallback(event);
  } else if (event.name == "console") {
    AddConsole(event);
  } else if (event.name == "uncaught") {
    Step& step = report_.AddStep(Step::Kind::kError, event, LoopAt(event));
    step.stack = report_.StackOf(event, event.Text("stack"));
    step.console = {step.detail = event.Text("text")};
  }
  AdvancePromiseJobs(event);
  if (event.name == "job starts" && job != kNone) Run(event, job, true);
}

void LoopSteps::BeginCall(const Event& event) {
  const StackFrame callback = report_.TopOf(report_.StackOf(event, event.Text("function")));
  const int stack = report_.StackOf(event, event.Text("stack"));
  // With no script on the stack it is the host that calls, as Node's library does its own sockets.
  if (stack == kNone && !event.name.starts_with("console.")) return void(ActivitiesAt(event).emplace_back());
  const int index = report_.NextStep();
  ActivitiesAt(event).push_back({.call = index, .callback = callback});
  Step& step = report_.AddStep(Step::Kind::kCall, event, LoopAt(event));
  step.name = event.name;
  step.detail = event.Text("detail");
  step.stack = stack;

  const std::string_view type = EventListenedFor(step);
  if (type.empty() || callback.script == kNone) return;
  std::deque<int>& same = listeners_[{step.loop, std::format("{} {} {}", type, callback.script, callback.line)}];
  if (!step.name.ends_with("removeEventListener")) {
    same.push_back(NewJob({.loop = step.loop,
                           .label = std::format("{} listener", type),
                           .place = callback,
                           .holder = Job::Holder::kListener,
                           .held = index}));
    step.jobs.push_back(same.back());
  } else if (!same.empty()) {
    report_.jobs[same.front()].left = report_.jobs[same.front()].ended = index;
    step.jobs.push_back(same.front());
    same.pop_front();
  }
}

void LoopSteps::AddPosted(const Event& event, int loop, Job job) {
  job.loop = loop;
  if (const int call = CallAround(event); call != kNone && job.queue != "rendering") {
    const Step& step = report_.steps[call];
    const StackFrame callback = InnermostAt(event).callback;
    if (job.holder == Job::Holder::kIo && job.queue.empty()) {
      job.label = step.detail.empty() ? step.name : std::format("{}({})", step.name, step.detail);
      job.place = report_.TopOf(step.stack);
    } else if (callback.script != kNone && job.label.empty()) {
      job.label = LabelOfFunction(callback, step.name.substr(step.name.rfind('.') + 1) + " callback");
      job.place = callback;
    }
  }
  const bool is_held = job.holder != Job::Holder::kNobody;
  const int index = jobs_by_flow_[event.flow] = NewJob(std::move(job));
  if (is_held) {
    report_.jobs[index].held = StepFor(Step::Kind::kHold, event, index);
  } else {
    Queue(event, index);
  }
}

void LoopSteps::AddCallback(const Event& event) {
  const int function = report_.StackOf(event, event.Text("function"));
  if (function == kNone) return;
  const StackFrame place = report_.TopOf(function);
  const std::string label = event.name == "script" ? "script " + ShortNameOf(report_.scripts[place.script].url)
                                                   : LabelOfFunction(place, std::string(event.Text("role")));
  // The first thing that a job does is what it is known by.
  if (const Activity around = InnermostAt(event); around.job != kNone) {
    Job& job = report_.jobs[around.job];
    Step& start = report_.steps[around.start_step];
    // Another thread may queue a task in between, which is not this job's doing.
    const auto is_own_move = [&start](const Step& step) {
      return step.lane == start.lane && (!step.jobs.empty() || step.kind == Step::Kind::kCallback);
    };
    if (start.name.empty() && job.queue != "rendering" && job.kind <= Job::Kind::kMicrotask &&
        std::none_of(report_.steps.begin() + around.start_step + 1, report_.steps.end(), is_own_move)) {
      if (job.label.empty() || (job.place.script != kNone && job.place.line != place.line)) job.label = label;
      job.place = place;
      start.name = label;
      start.stack = function;
      return;
    }
  }
  const int callers = report_.StackOf(event, event.Text("stack"));
  int stack = function;
  if (callers != kNone) {
    std::vector<StackFrame> frames = report_.stacks[callers];
    frames.insert(frames.begin(), place);
    stack = static_cast<int>(report_.stacks.size());
    report_.stacks.push_back(std::move(frames));
  }
  Step& step = report_.AddStep(Step::Kind::kCallback, event, LoopAt(event));
  step.name = label;
  step.stack = stack;
  last_move_[step.loop] = report_.NextStep() - 1;
}

void LoopSteps::AddConsole(const Event& event) {
  constexpr size_t kMaxLength = 10'000;
  const std::string_view text = event.Text("text");
  // Formatting can run script, which can print too, and lines must keep their order.
  int step = CallAround(event);
  if (step == kNone || std::any_of(report_.steps.begin() + step + 1, report_.steps.end(),
                                   [](const Step& later) { return !later.console.empty(); })) {
    step = report_.NextStep();
    report_.AddStep(Step::Kind::kCall, event, LoopAt(event)).name = "The program";
  }
  report_.steps[step].console.push_back(std::string(text.substr(0, kMaxLength)) +
                                        (text.size() > kMaxLength ? "…" : ""));
}

void LoopSteps::AdvancePromiseJobs(const Event& event) {
  const auto found = promise_jobs_.by_event.find(&event);
  if (found == promise_jobs_.by_event.end()) return;
  for (const size_t index : found->second) {
    PromiseJobs::Plan& plan = promise_jobs_.plans[index];
    if (plan.origin == &event) {
      Job job = {.loop = LoopAt(event),
                 .kind = plan.kind,
                 .queue = std::string(kMicrotaskQueue),
                 .place = report_.TopOf(report_.StackOf(event, event.Text("stack")))};
      // When one promise follows another no script is on the stack, and the job that is running is the cause.
      const int running = InnermostAt(event).job;
      const bool is_internal = job.place.script == kNone;
      if (is_internal && running != kNone) job.place = report_.jobs[running].place;
      job.label = LabelOfPromiseJob(job, is_internal);
      plan.job = NewJob(std::move(job));
      if (plan.queued != &event) {
        report_.jobs[plan.job].holder = Job::Holder::kPromise;
        report_.jobs[plan.job].held = StepFor(Step::Kind::kHold, event, plan.job);
      }
    }
    if (plan.queued == &event) Queue(event, plan.job);
    if (plan.started == &event) Run(event, plan.job, true);
  }
}

void LoopSteps::Run(const Event& event, int index, bool is_microtask) {
  const int step_index = report_.NextStep();
  Job& job = report_.jobs[index];
  job.left = last_move_[job.loop] = step_index;
  job.has_run = true;
  Step& step = report_.AddStep(Step::Kind::kRun, event, job.loop);
  step.jobs = {index};
  step.draws_frame = job.queue == "rendering";
  if (is_microtask && job.place.script != kNone) {
    step.stack = static_cast<int>(report_.stacks.size());
    // A reaction's place is that of its `then`, in a function which is not the one that runs now.
    report_.stacks.push_back(
        {{job.place.script, job.place.line, job.kind == Job::Kind::kReaction ? "" : job.place.function}});
  }
  ActivitiesAt(event).push_back({.job = index, .start_step = step_index, .is_microtask = is_microtask});
}

void LoopSteps::Queue(const Event& event, int job) {
  report_.jobs[job].queued = StepFor(Step::Kind::kQueue, event, job);
  report_.jobs[job].order = ++last_order_;
}

void LoopSteps::Cancel(const Event& event, int job) {
  report_.jobs[job].left = report_.jobs[job].ended = StepFor(Step::Kind::kCancel, event, job);
}

int LoopSteps::StepFor(Step::Kind kind, const Event& event, int index) {
  const int loop = report_.jobs[index].loop;
  int step = CallAround(event);
  // A call that happens to find an older timer due has not caused that.
  if (step == kNone || step < last_move_[loop] || event.name == "due" ||
      report_.jobs[index].kind > Job::Kind::kMicrotask) {
    step = report_.NextStep();
    report_.AddStep(kind, event, loop).stack = report_.StackOf(event, event.Text("stack"));
  }
  report_.steps[step].jobs.push_back(index);
  return last_move_[loop] = step;
}

int LoopSteps::NewJob(Job job) {
  report_.jobs.push_back(std::move(job));
  return static_cast<int>(report_.jobs.size()) - 1;
}

int LoopSteps::JobOf(const Event& event) const {
  const auto found = event.flow == trace::FlowId::kNone ? jobs_by_flow_.end() : jobs_by_flow_.find(event.flow);
  return found == jobs_by_flow_.end() ? kNone : found->second;
}

}  // namespace bulkhead::browser::explain
