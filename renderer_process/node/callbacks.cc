// Calling the program's functions, hearing of its exceptions and rejections, and recording all that.

#include <v8-function.h>

#include <format>

#include "renderer_process/node/host.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::node {
namespace {

// They are never destroyed, since the process ends with _exit().
LoopCallback on_uncaught;
LoopCallback on_rejection;
v8::Global<v8::Message> last_uncaught_place;

// The library knows a flow by its low half, as a number cannot hold all of it.
trace::FlowId FlowOf(Value number) {
  const uint32_t low = number->Uint32Value(Context()).FromMaybe(0);
  return low ? trace::FlowId{uint64_t{static_cast<uint32_t>(uv_os_getpid())} << 32 | low} : trace::FlowId::kNone;
}

v8::MaybeLocal<v8::Value> Apply(Value function, Value receiver, Value list) {
  v8::LocalVector<v8::Value> arguments(Isolate());
  for (uint32_t index = 0; index < list.As<v8::Array>()->Length(); ++index) {
    arguments.push_back(list.As<v8::Array>()->Get(Context(), index).ToLocalChecked());
  }
  return function.As<v8::Function>()->Call(Context(), receiver, static_cast<int>(arguments.size()), arguments.data());
}

void OnUncaught(v8::Local<v8::Message> place, Value exception) {
  last_uncaught_place.Reset(Isolate(), place);
  on_uncaught({exception});
}

void RunJob(const CallInfo& info) {
  trace::Scope traced;
  if (trace::IsRecording()) traced.Begin("task", Utf8(info[0]), {}, FlowOf(info[1]));
  if (trace::IsRecordingSteps()) recording::RecordCallback(info[2].As<v8::Function>());
  v8::TryCatch try_catch(Isolate());
  if (!Apply(info[2], info[3], info[4]).IsEmpty() || !try_catch.CanContinue()) return;
  const Value exception = try_catch.Exception();
  const v8::Local<v8::Message> place = try_catch.Message();
  try_catch.Reset();
  OnUncaught(place.IsEmpty() ? v8::Exception::CreateMessage(Isolate(), exception) : place, exception);
}

void LocateUncaught(const CallInfo& info) {
  const v8::Local<v8::Message> place =
      info[2]->IsTrue() ? v8::Exception::CreateMessage(Isolate(), info[1]) : last_uncaught_place.Get(Isolate());
  if (trace::IsRecordingSteps()) recording::RecordUncaught(Utf8(info[0]), place);
  const std::string file = Utf8(place->GetScriptResourceName());
  const int line = place->GetLineNumber(Context()).FromMaybe(0);
  const bool is_known = line > 0 && !file.starts_with("node:");
  info.GetReturnValue().Set(Text(is_known ? std::format("{}:{}:{}", file, line, place->GetStartColumn() + 1) : ""));
}

void OnRejection(v8::PromiseRejectMessage message) {
  if (message.GetEvent() == v8::kPromiseRejectWithNoHandler) on_rejection({message.GetPromise(), message.GetValue()});
  if (message.GetEvent() == v8::kPromiseHandlerAddedAfterReject) on_rejection({message.GetPromise()});
}

void RecordPost(const CallInfo& info) {
  const trace::FlowId flow = trace::NewFlow();
  const std::string source = Utf8(info[0]);
  if (source.empty()) {
    trace::Instant("steps", "work starts", {}, flow);
  } else {
    trace::Instant("task", "post", {{"delay_ms", Integer(info[1])}, {"source", source}, {"loop", uv_os_getpid()}},
                   flow);
  }
  info.GetReturnValue().Set(static_cast<uint32_t>(flow));
}

void RecordChange(const CallInfo& info) {
  const std::string change = Utf8(info[0]);
  trace::Instant(change == "work ends" ? "steps" : "task", change, {}, FlowOf(info[1]));
}

void RecordAndApply(const CallInfo& info) {
  trace::Scope traced;
  recording::RecordCall(traced, Utf8(info[0]), Utf8(info[1]), info[2]);
  if (Value result; Apply(info[3], info[4], info[5]).ToLocal(&result)) info.GetReturnValue().Set(result);
}

}  // namespace

void AddCallbacks(const Binding& binding) {
  Isolate()->SetMicrotasksPolicy(v8::MicrotasksPolicy::kExplicit);
  binding.Add("watchErrors", [](const CallInfo& info) {
    on_uncaught = LoopCallback(info[0]);
    on_rejection = LoopCallback(info[1]);
    Isolate()->AddMessageListener(OnUncaught);
    Isolate()->SetPromiseRejectCallback(OnRejection);
  });
  binding.Add("run", RunJob);
  binding.Add("locateUncaught", LocateUncaught);
  binding.Add("queueMicrotask", [](const CallInfo& info) { recording::EnqueueMicrotask(info[0].As<v8::Function>()); });
  binding.Add("runMicrotasks", [](const CallInfo&) {
    const trace::Scope traced("task", "microtask checkpoint");
    Isolate()->PerformMicrotaskCheckpoint();
  });

  binding.Set("isRecording", v8::Boolean::New(Isolate(), trace::IsRecording()));
  binding.Set("isRecordingSteps", v8::Boolean::New(Isolate(), trace::IsRecordingSteps()));
  binding.Add("recordPost", RecordPost);
  binding.Add("recordChange", RecordChange);
  binding.Add("recordCall", RecordAndApply);
  binding.Add("recordListener",
              [](const CallInfo& info) { recording::RecordCallback(info[0].As<v8::Function>(), Utf8(info[1])); });
  binding.Add("recordConsole",
              [](const CallInfo& info) { trace::Instant("steps", "console", {{"text", Utf8(info[0])}}); });
}

}  // namespace bulkhead::node
