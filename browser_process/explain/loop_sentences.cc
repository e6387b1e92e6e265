#include <algorithm>
#include <format>

#include "browser_process/explain/sentences.h"

namespace bulkhead::browser::explain {
namespace {

class LoopSentence {
 public:
  LoopSentence(const Report& report, const Step& step, int index) : report_(report), step_(step), index_(index) {}

  std::string Write() const {
    switch (step_.kind) {
      case Step::Kind::kCall: return OfCall();
      case Step::Kind::kHold: return OfHold(FirstJob());
      case Step::Kind::kQueue: return OfQueue(FirstJob());
      case Step::Kind::kCancel: return std::format("The {} is cancelled.", Describe(FirstJob()));
      case Step::Kind::kRun: return OfRun(FirstJob());
      case Step::Kind::kCallback: {
        const std::vector<StackFrame>& stack = report_.stacks[step_.stack];
        return std::format("The {}{} runs{}.", step_.name, LineOf(stack.front()),
                           stack.size() > 1 ? " at once, on top of the script that caused it" : "");
      }
      default: return std::format("Nothing catches an error, so it is reported: {}", Quote(step_.detail));
    }
  }

 private:
  const Job& FirstJob() const { return report_.jobs[step_.jobs.front()]; }
  bool IsNode(const Job& job) const { return report_.loops[job.loop].is_node; }

  static std::string LineOf(const StackFrame& place) { return place.line ? std::format(" (line {})", place.line) : ""; }
  static std::string Describe(const Job& job) {
    return job.label + (job.label.starts_with("script ") ? "" : LineOf(job.place));
  }

  std::string QueueOf(const Job& job) const {
    const std::string queue = std::format("the {} queue", job.queue);
    return job.loop == step_.loop ? queue : std::format("{} of {}", queue, report_.loops[job.loop].name);
  }

  std::string WaiterOf(const Job& job) const {
    if (IsNode(job)) return "libuv";
    if (job.holder == Job::Holder::kIo) return "the async-http thread";
    return report_.lanes[report_.loops[job.loop].lane].thread.starts_with("worker") ? "the worker's timer"
                                                                                    : "the timer thread";
  }

  // What the step does to a job, to follow the name of an API.
  std::string Effect(const Job& job) const {
    if (job.holder == Job::Holder::kListener) {
      return std::format("{} the {}", job.held == index_ ? "registers" : "removes", Describe(job));
    }
    if (job.left == index_ && !job.has_run && job.held != index_) return "cancels the " + Describe(job);
    // "setTimeout puts the setTimeout callback" would say it twice.
    const std::string api = step_.name.substr(step_.name.rfind('.') + 1) + ' ';
    const std::string object =
        job.label.starts_with(api) ? "its " + Describe(job).substr(api.size()) : "the " + Describe(job);
    if (job.queued == index_) {
      return std::format("puts {}{} in {}", job.label.contains(" listener") ? "a task for " : "", object, QueueOf(job));
    }
    if (job.queue == "rendering") return "asks for a frame";
    if (job.holder == Job::Holder::kIo) return std::format("hands the work to {}, and returns at once", WaiterOf(job));
    return std::format("hands {} to {}, to wait {:.0f} ms", object, WaiterOf(job), job.delay_ms);
  }

  std::string OfCall() const {
    if (!step_.console.empty()) return std::format("{} prints {}.", step_.name, Quote(step_.console.front()));
    const bool is_setter = step_.name.starts_with("set ");
    const std::string call =
        step_.name.substr(is_setter ? 4 : 0) + (step_.detail.empty() ? "" : '(' + Quote(step_.detail) + ')');
    if (step_.jobs.empty()) return std::format("The script {} {}.", is_setter ? "sets" : "calls", call);
    const size_t others = step_.jobs.size() - 1;
    const std::string more = others == 0   ? ""
                             : others == 1 ? ", and " + Effect(report_.jobs[step_.jobs[1]])
                                           : std::format(", and moves {} more jobs", others);
    return std::format("{}{} {}{}.", is_setter ? "Setting " : "", call, Effect(FirstJob()), more);
  }

  std::string OfHold(const Job& job) const {
    if (job.kind == Job::Kind::kAwait) {
      return std::format("await pauses {} until its promise settles.",
                         job.place.function.empty() ? "the function" : job.place.function + "()");
    }
    if (job.holder == Job::Holder::kPromise)
      return std::format("The {} waits, since its promise is still pending.", Describe(job));
    if (job.queue == "rendering") return "The page asks for a frame.";
    if (job.holder == Job::Holder::kIo) return std::format("The {} is handed to {}.", Describe(job), WaiterOf(job));
    return std::format("The {} is handed to {}, to wait {:.0f} ms.", Describe(job), WaiterOf(job), job.delay_ms);
  }

  std::string OfQueue(const Job& job) const {
    const std::string joins = std::format("the {} joins {}.", Describe(job), QueueOf(job));
    if (job.kind == Job::Kind::kThenable)
      return "A promise is resolved with another, which costs extra turns: " + joins;
    if (job.holder == Job::Holder::kPromise) return "Its promise has settled, so " + joins;
    if (job.kind == Job::Kind::kAwait) return "await pauses even though its value is ready, so " + joins;
    if (job.kind == Job::Kind::kReaction) return "The promise has already settled, so " + joins;
    if (job.queue == "rendering") return "It is time for a frame, so " + joins;
    if (job.holder == Job::Holder::kTimer) return std::format("Its {:.0f} ms are over, so {}", job.delay_ms, joins);
    if (job.holder == Job::Holder::kIo) return "libuv has closed the socket, so " + joins;
    const Lane& poster = report_.lanes[step_.lane];
    if (step_.lane == report_.loops[job.loop].lane && job.label.starts_with("script ")) {
      return std::format("The task that will run the {} joins {}.", job.label, QueueOf(job));
    }
    if (step_.lane == report_.loops[job.loop].lane) return "T" + joins.substr(1);
    return std::format("The {} thread puts the {} in {}.", poster.thread, Describe(job), QueueOf(job));
  }

  std::string OfRun(const Job& job) const {
    if (job.queue == kMicrotaskQueue)
      return std::format("The stack is empty, so a microtask runs: the {}.", Describe(job));
    if (job.queue == "rendering")
      return "The event loop updates the rendering, which runs any animation frame callbacks.";
    if (!IsNode(job))
      return std::format("The event loop takes a task from the {} queue: the {}.", job.queue, Describe(job));
    if (job.queue == "main script") return std::format("Outside the loop, Node runs the {}.", Describe(job));
    if (job.queue == "exit") return std::format("The loop has nothing left, so Node runs the {}.", Describe(job));
    if (job.queue == "next tick") return std::format("Node takes the {} from the next tick queue.", Describe(job));
    return std::format("In the {} phase, Node runs the {}.", job.queue, Describe(job));
  }

  const Report& report_;
  const Step& step_;
  const int index_;
};

}  // namespace

void WriteSentences(Report& report) {
  for (Job& job : report.jobs) {
    if (!job.label.empty()) continue;
    job.label = report.loops[job.loop].is_node ? "built-in callback"
                : job.queue == "rendering"     ? "frame"
                                               : job.queue + " task";
  }
  for (size_t index = 0; index < report.steps.size(); ++index) {
    Step& step = report.steps[index];
    if (step.kind == Step::Kind::kMessage) step.sentence = SentenceOfMessage(report.messages[step.message], report);
    if (step.sentence.empty()) step.sentence = LoopSentence(report, step, static_cast<int>(index)).Write();
  }
}

std::string LabelOfFunction(const StackFrame& function, const std::string& role) {
  // A handler takes the name of its attribute, which says nothing new.
  const bool is_named = !function.function.empty() && !("on" + role).starts_with(function.function + ' ');
  return !is_named ? role : std::format("{} {}()", role, function.function);
}

std::string LabelOfPromiseJob(const Job& job, bool is_internal) {
  if (job.kind == Job::Kind::kThenable) return "job that links the two promises";
  if (job.kind == Job::Kind::kReaction) return is_internal ? "job that passes a result on" : "promise reaction";
  return job.place.function.empty() ? "code after await" : std::format("rest of {}() after await", job.place.function);
}

std::string Quote(std::string_view text) {
  constexpr size_t kMaxLength = 200;
  size_t end = std::min({text.find('\n'), text.size(), kMaxLength});
  while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
  return std::format("“{}{}”", text.substr(0, end), end < text.size() ? "…" : "");
}

}  // namespace bulkhead::browser::explain
