// Records what scripts do, for --explain: which code starts, what it calls, and what becomes of its promises. It only
// watches, through V8's promise hook and stack traces. Call these only while trace::IsRecordingSteps().
#pragma once

#include <v8-local-handle.h>

#include <string_view>

#include "base/trace_event.h"

namespace v8 {
class Function;
class Message;
class Value;
}  // namespace v8

namespace bulkhead::recording {

// Starts to watch the current isolate's promises.
void WatchPromises();

// A script is about to run from its top.
void RecordScriptStart(int script_id, v8::Local<v8::Value> url, v8::Local<v8::Value> source, int first_line);
// The host is about to call a function that a script gave it. `role` is like "timer callback" or "click listener".
void RecordCallback(v8::Local<v8::Function> function, std::string_view role = "callback");
// Begins a call to one of the host's APIs. `detail` is an argument that is safe to show, and `function` any argument.
void RecordCall(trace::Scope& scope, std::string_view name, std::string_view detail, v8::Local<v8::Value> function);

void RecordUncaught(std::string_view text, v8::Local<v8::Message> place);

// queueMicrotask(). It may be called whether or not steps are being recorded.
void EnqueueMicrotask(v8::Local<v8::Function> function);

}  // namespace bulkhead::recording
