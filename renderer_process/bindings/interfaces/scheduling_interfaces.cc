// https://wicg.github.io/scheduling-apis/ and https://w3c.github.io/requestidlecallback/
#include <v8-cppgc.h>
#include <v8-function.h>

#include <tuple>

#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/recording/script_steps.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/scheduling/scheduler.h"

namespace bulkhead::bindings {
namespace {

class V8ScheduledCallback final : public web::ScheduledCallback {
 public:
  V8ScheduledCallback(Realm& realm, v8::Local<v8::Function> function)
      : realm_(&realm), function_(realm.Isolate(), function) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(realm_);
    visitor->Trace(function_);
  }

  void Invoke(web::SchedulingState& state, ScriptObject* argument, web::Promise* result) override {
    if (realm_->IsDetached()) return;
    const ScriptScope scope(*realm_);
    v8::Isolate* isolate = realm_->Isolate();
    const Value wrapped_state = Wrap(isolate, state);
    Value wrapped_argument = argument ? Value(Wrap(isolate, *argument)) : wrapped_state;
    if (wrapped_state.IsEmpty() || wrapped_argument.IsEmpty()) return;
    if (trace::IsRecordingSteps()) recording::RecordCallback(function_.Get(isolate));
    // V8 hands this data on to every promise reaction that the callback sets up.
    isolate->SetContinuationPreservedEmbedderDataV2(wrapped_state);
    const auto call = [&] {
      return function_.Get(isolate)->Call(scope.Context(), v8::Undefined(isolate), argument ? 1 : 0, &wrapped_argument);
    };
    if (result) {
      v8::TryCatch try_catch(isolate);
      if (Value value; call().ToLocal(&value)) {
        result->Resolve(Hold(isolate, value));
      } else if (try_catch.CanContinue()) {
        ScriptValue& exception = Hold(isolate, try_catch.Exception());
        try_catch.Reset();
        result->Reject(exception);
      }
    } else {
      std::ignore = call();
    }
    isolate->SetContinuationPreservedEmbedderDataV2(v8::Undefined(isolate));
  }

 private:
  Member<Realm> realm_;
  v8::TracedReference<v8::Function> function_;
};

}  // namespace

bool ObjectFromV8(CallSite& site, Value value, web::ScheduledCallback*& out) {
  if (!value->IsFunction()) return site.ThrowNotOfType("Function");
  out = Make<V8ScheduledCallback>(site.GetRealm(), value.As<v8::Function>());
  return true;
}

bool FromV8(CallSite& site, Value value, web::TaskPriority& out) {
  return EnumFromV8(site, value, {"user-blocking", "user-visible", "background"}, out);
}

bool FromV8(CallSite& site, Value value, web::Scheduler::PostOptions& out) {
  std::optional<Value> signal;
  return Dictionary(site, value).Read("delay", out.delay).Read("priority", out.priority).Read("signal", signal).Ok() &&
         (!signal || ObjectFromV8(site, *signal, out.signal));
}

bool FromV8(CallSite& site, Value value, web::TaskController::Init& out) {
  return Dictionary(site, value).Read("priority", out.priority).Ok();
}

bool FromV8(CallSite& site, Value value, web::TaskSignal::AnyInit& out) {
  return Dictionary(site, value).Read("priority", out.priority).Ok();
}

bool FromV8(CallSite& site, Value value, web::TaskPriorityChangeEventInit& out) {
  return Dictionary(site, value).Inherit<dom::EventInit>(out).Require("previousPriority", out.previous_priority).Ok();
}

bool FromV8(CallSite& site, Value value, web::IdleCallbacks::Options& out) {
  return Dictionary(site, value).Read("timeout", out.timeout).Ok();
}

namespace {

DomResult<web::Promise*> YieldToLoop(web::Scheduler& scheduler, web::ScriptRealm& realm) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Local<v8::Data> state = isolate->GetContinuationPreservedEmbedderDataV2();
  return &scheduler.Yield(
      realm, state->IsValue() ? TryUnwrapAs<web::SchedulingState>(isolate, state.As<v8::Value>()) : nullptr);
}

uint32_t RequestIdleCallback(web::GlobalScope& global, web::ScheduledCallback& callback,
                             const web::IdleCallbacks::Options& options) {
  return global.GetScheduler().Idle().Request(callback, options);
}

void CancelIdleCallback(web::GlobalScope& global, uint32_t handle) { global.GetScheduler().Idle().Cancel(handle); }

constexpr MemberSpec kIdleCallbackMembers[] = {
    Method<RequestIdleCallback>("requestIdleCallback"),
    Method<CancelIdleCallback>("cancelIdleCallback"),
};

// clang-format off
constexpr Interface kSchedulingInterfaces[] = {
    {"Scheduler", kNoParent, kClass<web::Scheduler>, {
        Exposed(kWindowAndWorkers),
        Method<&web::Scheduler::PostTask>("postTask"),
        Method<YieldToLoop>("yield"),
    }},
    {"SchedulingState", kNoParent, kClass<web::SchedulingState>, {}, InterfaceKind::kHidden},
    {"TaskController", "AbortController", kClass<web::TaskController>, {
        Exposed(kWindowAndWorkers),
        Constructor<New<web::TaskController, const web::TaskController::Init&>>(),
        Method<&web::TaskController::SetPriority>("setPriority"),
    }},
    {"TaskSignal", "AbortSignal", kClass<web::TaskSignal>, {
        Exposed(kWindowAndWorkers),
        Static<&web::TaskSignal::Any>("any"),
        Readonly<&web::TaskSignal::PriorityName>("priority"),
        EventHandler("onprioritychange"),
    }},
    {"TaskPriorityChangeEvent", "Event", kClass<web::TaskPriorityChangeEvent>, {
        Exposed(kWindowAndWorkers),
        EventConstructor<web::TaskPriorityChangeEvent, web::TaskPriorityChangeEventInit>(),
        Readonly<&web::TaskPriorityChangeEvent::PreviousPriority>("previousPriority"),
    }},
    {"IdleDeadline", kNoParent, kClass<web::IdleDeadline>, {
        Method<&web::IdleDeadline::TimeRemaining>("timeRemaining"),
        Readonly<&web::IdleDeadline::DidTimeout>("didTimeout"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable SchedulingInterfaces() { return kSchedulingInterfaces; }

void AddScheduler(TemplateBuilder& builder) { builder.Add(Replaceable<&web::GlobalScope::GetScheduler>("scheduler")); }

void AddIdleCallbacks(TemplateBuilder& builder) { builder.Add(Includes(kIdleCallbackMembers)); }

}  // namespace bulkhead::bindings
