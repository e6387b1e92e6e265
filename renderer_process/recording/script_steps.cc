#include "renderer_process/recording/script_steps.h"

#include <v8-context.h>
#include <v8-debug.h>
#include <v8-function.h>
#include <v8-isolate.h>
#include <v8-message.h>
#include <v8-promise.h>
#include <v8-script.h>

#include <algorithm>
#include <string>
#include <unordered_set>

namespace bulkhead::recording {
namespace {

constexpr int kMaxFrames = 24;

// A thread has one isolate.
thread_local std::unordered_set<int> recorded_scripts;
thread_local uint32_t last_promise_id = 0;

std::string Utf8(v8::Local<v8::Value> value) {
  if (value.IsEmpty() || !value->IsString()) return {};
  const v8::String::Utf8Value text(v8::Isolate::GetCurrent(), value);
  return {*text, text.length()};
}

// Node's own library is written in JavaScript, and is the host here, not the program.
bool IsHostScript(v8::Local<v8::Value> name) { return Utf8(name).starts_with("node:"); }

void RecordSource(int id, v8::Local<v8::Value> url, v8::Local<v8::Value> source, int first_line) {
  if (!recorded_scripts.insert(id).second) return;
  trace::Instant("steps", "source",
                 {{"script", id}, {"url", trace::SafeUrl(Utf8(url))}, {"text", Utf8(source)}, {"line", first_line}});
}

// A script inside a page counts its lines from the page's top, which a frame does not tell.
int FirstLineOfScript(v8::Local<v8::StackFrame> frame) {
  const v8::Local<v8::String> source = frame->GetScriptSource();
  if (source.IsEmpty()) return 1;
  std::basic_string<char16_t> before(std::clamp(frame->GetSourcePosition(), 0, source->Length()), 0);
  source->WriteV2(v8::Isolate::GetCurrent(), 0, before.size(), reinterpret_cast<uint16_t*>(before.data()));
  return frame->GetLineNumber() - static_cast<int>(std::ranges::count(before, u'\n'));
}

// A line for each frame, innermost first: "script line name".
std::string CaptureStack() {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::HandleScope handles(isolate);
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, kMaxFrames);
  std::string text;
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
    if (frame->IsWasm() || IsHostScript(frame->GetScriptName())) continue;
    const int script = frame->GetScriptId();
    if (!recorded_scripts.contains(script)) {
      RecordSource(script, frame->GetScriptName(), frame->GetScriptSource(), FirstLineOfScript(frame));
    }
    std::string name = Utf8(frame->GetFunctionName());
    std::ranges::replace(name, '\n', ' ');
    text += std::to_string(script) + ' ' + std::to_string(frame->GetLineNumber()) + ' ' + name + '\n';
  }
  return text;
}

// In the form of a stack with one frame. Empty for what is not a function of the program's.
std::string PlaceOfFunction(v8::Local<v8::Value> value) {
  if (value.IsEmpty() || !value->IsFunction()) return {};
  const v8::Local<v8::Function> function = value.As<v8::Function>();
  if (function->GetScriptLineNumber() < 0 || IsHostScript(function->GetScriptOrigin().ResourceName())) return {};
  std::string name = Utf8(function->GetName());
  std::ranges::replace(name, '\n', ' ');
  return std::to_string(function->ScriptId()) + ' ' + std::to_string(function->GetScriptLineNumber() + 1) + ' ' + name +
         '\n';
}

uint32_t IdOf(v8::Local<v8::Promise> promise) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Local<v8::Context> context = promise->GetCreationContextChecked(isolate);
  const v8::Local<v8::Private> key = v8::Private::ForApi(
      isolate, v8::String::NewFromUtf8Literal(isolate, "promise id", v8::NewStringType::kInternalized));
  v8::Local<v8::Value> id;
  if (promise->GetPrivate(context, key).ToLocal(&id) && id->IsUint32()) return id.As<v8::Uint32>()->Value();
  promise->SetPrivate(context, key, v8::Integer::NewFromUnsigned(isolate, ++last_promise_id));
  return last_promise_id;
}

// V8 does not say when it queues a job. The browser works that out from these; see explain/promise_jobs.h.
void OnPromiseEvent(v8::PromiseHookType type, v8::Local<v8::Promise> promise, v8::Local<v8::Value> parent) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  if (!trace::IsRecordingSteps() || isolate->IsExecutionTerminating()) return;
  const v8::HandleScope handles(isolate);
  switch (type) {
    case v8::PromiseHookType::kInit:
      return trace::Instant("steps", "promise made",
                            {{"id", IdOf(promise)},
                             {"parent", parent->IsPromise() ? IdOf(parent.As<v8::Promise>()) : 0},
                             {"stack", CaptureStack()}});
    case v8::PromiseHookType::kResolve:
      return trace::Instant("steps", "promise resolved", {{"id", IdOf(promise)}, {"stack", CaptureStack()}});
    case v8::PromiseHookType::kBefore:
      return trace::Instant("steps", "job starts", {{"id", IdOf(promise)}, {"handled", promise->HasHandler()}});
    case v8::PromiseHookType::kAfter: return trace::Instant("steps", "job ends");
  }
}

}  // namespace

void WatchPromises() { v8::Isolate::GetCurrent()->SetPromiseHook(OnPromiseEvent); }

void RecordScriptStart(int script_id, v8::Local<v8::Value> url, v8::Local<v8::Value> source, int first_line) {
  RecordSource(script_id, url, source, first_line);
  trace::Instant(
      "steps", "script",
      {{"function", std::to_string(script_id) + ' ' + std::to_string(first_line) + " \n"}, {"stack", CaptureStack()}});
}

void RecordCallback(v8::Local<v8::Function> function, std::string_view role) {
  trace::Instant("steps", "callback",
                 {{"role", role}, {"function", PlaceOfFunction(function)}, {"stack", CaptureStack()}});
}

void RecordCall(trace::Scope& scope, std::string_view name, std::string_view detail, v8::Local<v8::Value> function) {
  scope.Begin("steps", name,
              trace::Fields{{"detail", detail}, {"function", PlaceOfFunction(function)}, {"stack", CaptureStack()}});
}

void RecordUncaught(std::string_view text, v8::Local<v8::Message> place) {
  const v8::Local<v8::Context> context = v8::Isolate::GetCurrent()->GetCurrentContext();
  const v8::ScriptOrigin origin = place->GetScriptOrigin();
  const int line = place->GetLineNumber(context).FromMaybe(0);
  std::string stack;
  if (v8::Local<v8::String> source;
      line > 0 && !IsHostScript(origin.ResourceName()) && place->GetSource(context).ToLocal(&source)) {
    RecordSource(origin.ScriptId(), origin.ResourceName(), source, origin.LineOffset() + 1);
    stack = std::to_string(origin.ScriptId()) + ' ' + std::to_string(line) + " \n";
  }
  trace::Instant("steps", "uncaught", {{"text", text}, {"stack", stack}});
}

void EnqueueMicrotask(v8::Local<v8::Function> function) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  if (!trace::IsRecordingSteps()) return isolate->EnqueueMicrotask(function);
  // V8 has no hook for these, so a marker goes on each side. Nothing can come between them, nor change its place.
  const trace::FlowId flow = trace::NewFlow();
  trace::Instant("steps", "microtask queued", {}, flow);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  void* data = reinterpret_cast<void*>(static_cast<uintptr_t>(flow));
  isolate->EnqueueMicrotask(
      [](void* id) { trace::Instant("steps", "job starts", {}, trace::FlowId{reinterpret_cast<uintptr_t>(id)}); },
      data);
  isolate->EnqueueMicrotask(function);
  isolate->EnqueueMicrotask([](void*) { trace::Instant("steps", "job ends"); });
}

}  // namespace bulkhead::recording
