// What --explain shows: a run as a list of steps. Things name each other by index, and kNone stands for none.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead::browser {
class Timeline;
}

namespace bulkhead::browser::explain {

inline constexpr int kNone = -1;
inline constexpr size_t kMaxSteps = 200'000;
inline constexpr std::string_view kMicrotaskQueue = "microtask";

struct Script {
  std::string url;
  std::string text;
  int first_line = 1;
};

struct StackFrame {
  int script = kNone;
  int line = 0;
  std::string function;
};

// One thread.
struct Lane {
  int process;
  std::string thread;
};

struct ReportProcess {
  std::string name;
  int pid;
  int ended = kNone;  // The step at which the browser found it gone.
};

struct Loop {
  std::string name;
  int lane;
  bool is_node;
};

// Something that an event loop will run or is waiting for. Its last four members are the steps at which it moves on.
struct Job {
  // What holds it before it is in a queue. The last two never queue it: they queue other jobs on its behalf.
  enum class Holder : uint8_t { kNobody, kTimer, kPromise, kIo, kListener };
  enum class Kind : uint8_t { kTask, kMicrotask, kReaction, kAwait, kThenable };

  int loop;
  Kind kind = Kind::kTask;
  std::string queue;
  std::string label;
  StackFrame place;
  Holder holder = Holder::kNobody;
  double delay_ms = 0;
  int order = 0;  // Among all jobs, when it joined its queue. Several can do so in one step.
  bool has_run = false;

  int held = kNone;
  int queued = kNone;
  int left = kNone;  // To run, or because it was cancelled.
  int ended = kNone;
};

struct Message {
  std::string name;
  int from;
  int to;  // kNone if it never arrived.
  double travel_ms;
  std::vector<std::pair<std::string, std::string>> fields;
};

struct Step {
  enum class Kind : uint8_t {
    kCall,      // To an API, which `name` names.
    kHold,      // A job starts to wait.
    kQueue,     // A job joins a queue.
    kCancel,    // A job leaves without running.
    kRun,       // A job starts.
    kCallback,  // The host calls a function, in a job that has already begun.
    kError,
    kMessage,
    kNote,  // Of a navigation, a process or rendering.
    kEnd,
  };

  Kind kind;
  double time_ms = 0;
  int lane = kNone;
  int loop = kNone;
  int stack = kNone;
  int message = kNone;
  std::vector<int> jobs;  // Those that it moves.
  std::string name;
  std::string detail;
  std::vector<std::string> console;
  bool draws_frame = false;
  std::string sentence;
};

struct Report {
  std::string title;
  std::vector<Script> scripts;
  std::vector<std::vector<StackFrame>> stacks;  // Innermost frame first.
  std::vector<ReportProcess> processes;
  std::vector<Lane> lanes;
  std::vector<Loop> loops;
  std::vector<Job> jobs;
  std::vector<Message> messages;
  std::vector<Step> steps;  // The last says why the run ended.
  // Promise jobs whose moment of joining the queue the hooks did not show, so that only their order is known.
  int unconfirmed_jobs = 0;
};

Report BuildReport(const Timeline& timeline);

std::string FormatAsText(const Report& report);
// One page that needs no network.
std::string FormatAsPage(const Report& report);

// A file's name, or else the whole URL.
std::string ShortNameOf(std::string_view url);

}  // namespace bulkhead::browser::explain
