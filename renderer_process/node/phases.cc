// libuv's loop, and the three handles through which Node's timers and immediates ride on it. One turn has six phases:
//
//   timers -> pending callbacks -> idle, prepare -> poll -> check -> close callbacks
//
// https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop

#include "base/check.h"
#include "renderer_process/node/host.h"

namespace bulkhead::node {
namespace {

struct Phases {
  uv_timer_t timer;  // One for all of the program's timers, set for the earliest.
  uv_idle_t idle;    // While it is active the poll phase does not sleep, which is what an immediate needs.
  uv_check_t check;
  LoopCallback on_timers;
  LoopCallback on_check;
  bool has_immediates = false;
  std::function<void()> run_engine_tasks;
} phases;

void OnTimer(uv_timer_t*) {
  const v8::HandleScope handles(Isolate());
  phases.on_timers();
}

void OnCheck(uv_check_t*) {
  const v8::HandleScope handles(Isolate());
  phases.run_engine_tasks();
  if (phases.has_immediates) phases.on_check();
}

void KeepLoopAlive(void* handle, bool keep) { (keep ? uv_ref : uv_unref)(static_cast<uv_handle_t*>(handle)); }

}  // namespace

void StartPhases(std::function<void()> run_engine_tasks) {
  phases.run_engine_tasks = std::move(run_engine_tasks);
  uv_loop_t* loop = uv_default_loop();
  CHECK(loop);
  uv_timer_init(loop, &phases.timer);
  uv_idle_init(loop, &phases.idle);
  uv_check_init(loop, &phases.check);
  uv_check_start(&phases.check, OnCheck);
  KeepLoopAlive(&phases.timer, false);
  KeepLoopAlive(&phases.check, false);
}

void AddPhases(const Binding& binding) {
  binding.Add("watchPhases", [](const CallInfo& info) {
    phases.on_timers = LoopCallback(info[0]);
    phases.on_check = LoopCallback(info[1]);
  });
  binding.Add("now", [](const CallInfo& info) {
    uv_update_time(uv_default_loop());
    info.GetReturnValue().Set(static_cast<double>(uv_now(uv_default_loop())));
  });
  binding.Add("wakeAfter", [](const CallInfo& info) { uv_timer_start(&phases.timer, OnTimer, Integer(info[0]), 0); });
  binding.Add("refTimers", [](const CallInfo& info) { KeepLoopAlive(&phases.timer, info[0]->IsTrue()); });
  binding.Add("setImmediates", [](const CallInfo& info) {
    phases.has_immediates = info[0]->IsTrue();
    info[1]->IsTrue() ? uv_idle_start(&phases.idle, [](uv_idle_t*) {}) : uv_idle_stop(&phases.idle);
  });
  binding.Add("runLoop", [](const CallInfo&) { uv_run(uv_default_loop(), UV_RUN_DEFAULT); });
  binding.Add("isLoopAlive",
              [](const CallInfo& info) { info.GetReturnValue().Set(uv_loop_alive(uv_default_loop()) != 0); });
  binding.Add("describeError", [](const CallInfo& info) {
    info.GetReturnValue().Set(Text(std::string(uv_err_name(Integer(info[0]))) + ": " + uv_strerror(Integer(info[0]))));
  });
}

}  // namespace bulkhead::node
