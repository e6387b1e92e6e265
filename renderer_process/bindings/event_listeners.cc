#include "renderer_process/bindings/event_listeners.h"

#include <v8-cppgc.h>
#include <v8-function.h>
#include <v8-script.h>

#include <array>
#include <span>
#include <string_view>
#include <tuple>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/event_handler_names.h"
#include "renderer_process/html/events/before_unload_event.h"
#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/recording/script_steps.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

class V8Listener final : public dom::EventListener {
 public:
  // A handler, such as onclick, is a listener whose return value counts.
  enum class Role : bool { kListener, kHandler };

  V8Listener(v8::Isolate* isolate, v8::Local<v8::Object> callback, Role role)
      : realm_(&Realm::OfCallback(isolate, callback)), callback_(isolate, callback), role_(role) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(realm_);
    visitor->Trace(callback_);
  }

  bool IsScript() const override { return true; }
  size_t Hash() const override {
    const v8::HandleScope handles(realm_->Isolate());
    return callback_.Get(realm_->Isolate())->GetIdentityHash();
  }
  bool Equals(const EventListener& other) const override {
    return other.IsScript() && static_cast<const V8Listener&>(other).callback_ == callback_;
  }

  void HandleEvent(dom::Event& event) override {
    web::GlobalScope& global = realm_->Global();
    if (global.IsDetached()) return;
    dom::Event* outer_event = global.CurrentEvent();
    if (!event.IsAtNodeInShadowTree()) global.SetCurrentEvent(&event);
    role_ == Role::kHandler ? CallHandler(event) : CallListener(event);
    global.SetCurrentEvent(outer_event);
  }

  // Empty if it belongs to another world.
  Value CallbackFor(const Realm& realm) const {
    return realm.World() == realm_->World() ? callback_.Get(realm.Isolate()) : v8::Local<v8::Object>();
  }

 private:
  // https://webidl.spec.whatwg.org/#call-a-user-objects-operation
  void CallListener(dom::Event& event) const {
    const ScriptScope scope(*realm_);
    const CallSite site(realm_->Isolate());
    const v8::Local<v8::Object> callback = callback_.Get(site.Isolate());
    Value function = callback;
    Value receiver = callback;
    if (callback->IsFunction()) {
      receiver = ToV8(site, event.CurrentTarget());
    } else {
      const Value name = IsolateData::From(site.Isolate()).Name("handleEvent");
      if (!callback->Get(scope.Context(), name).ToLocal(&function)) return;
      if (!function->IsFunction()) return void(site.ThrowTypeError("The listener's handleEvent is not a function."));
    }
    Value argument = ToV8(site, event);
    if (argument.IsEmpty() || receiver.IsEmpty()) return;
    if (trace::IsRecordingSteps())
      recording::RecordCallback(function.As<v8::Function>(), event.Type().ToUtf8() + " listener");
    std::ignore = function.As<v8::Function>()->Call(scope.Context(), receiver, 1, &argument);
  }

  // https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
  void CallHandler(dom::Event& event) const {
    const ScriptScope scope(*realm_);
    const CallSite site(realm_->Isolate());
    const v8::Local<v8::Object> callback = callback_.Get(site.Isolate());
    const Value receiver = ToV8(site, event.CurrentTarget());
    std::array<Value, 5> arguments = {ToV8(site, event)};
    if (!callback->IsFunction() || receiver.IsEmpty() || arguments[0].IsEmpty()) return;
    // 3-4. A global's onerror gets the parts of the event, and cancels it with true instead of false.
    const web::ErrorEvent* error = nullptr;
    if (event.Type() == "error"_name &&
        IsolateData::From(site.Isolate()).InterfaceOf(*event.CurrentTarget()).spec->kind == InterfaceKind::kGlobal) {
      error = TryUnwrapAs<web::ErrorEvent>(site.Isolate(), arguments[0]);
    }
    if (error) {
      arguments = {ToV8(site, error->Message()), ToV8(site, error->Filename()), ToV8(site, error->Line()),
                   ToV8(site, error->Column()), ToV8(site, error->Error())};
    }
    if (trace::IsRecordingSteps())
      recording::RecordCallback(callback.As<v8::Function>(), event.Type().ToUtf8() + " listener");
    Value result;
    if (!callback.As<v8::Function>()->Call(scope.Context(), receiver, error ? 5 : 1, arguments.data()).ToLocal(&result))
      return;
    if (event.Type() == "beforeunload"_name) return TakeUnloadMessage(event, result);
    if (error ? result->IsTrue() : result->IsFalse()) event.PreventDefault();
  }

  void TakeUnloadMessage(dom::Event& event, Value result) const {
    CallSite site(realm_->Isolate());
    DomString message;
    if (result->IsNullOrUndefined() || !FromV8(site, result, message) || event.InterfaceName() != "BeforeUnloadEvent")
      return;
    event.PreventDefault();
    auto& unload = static_cast<html::BeforeUnloadEvent&>(event);
    if (unload.Message().empty()) unload.SetMessage(message);
  }

  Member<Realm> realm_;
  v8::TracedReference<v8::Object> callback_;
  Role role_;
};

// https://html.spec.whatwg.org/multipage/webappapis.html#determining-the-target-of-an-event-handler
std::pair<dom::EventTarget*, Atom> HandlerTargetAndType(const CallInfo& info) {
  InstalledMember& member = IsolateData::From(info.GetIsolate()).MemberOf(info);
  if (member.atom.empty()) member.atom = Atom::FromUtf8(std::string_view(member.spec.name).substr(2));
  auto* target = &Unwrap<dom::EventTarget>(info.GetIsolate(), info.This());
  if (member.spec.number) target = web::Window::Of(static_cast<dom::Node*>(target)->NodeDocument());
  return {target, member.atom};
}

void AddHandlers(TemplateBuilder& builder, std::span<const char* const> names, MemberSpec (*row)(const char*)) {
  for (const char* name : names) builder.Add(row(name));
}

}  // namespace

bool ObjectFromV8(CallSite& site, Value value, dom::EventListener*& out) {
  if (!value->IsObject()) return site.ThrowNotOfType("EventListener");
  out = Make<V8Listener>(site.Isolate(), value.As<v8::Object>(), V8Listener::Role::kListener);
  return true;
}

bool FromV8(CallSite& site, Value value, dom::EventInit& out) {
  return Dictionary(site, value)
      .Read("bubbles", out.bubbles)
      .Read("cancelable", out.cancelable)
      .Read("composed", out.composed)
      .Ok();
}

dom::EventListener* CompileEventHandler(Realm& realm, dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                        const DomString& source) {
  if (realm.IsDetached()) return nullptr;
  const RealmScope scope(realm);
  v8::Isolate* isolate = realm.Isolate();
  IsolateData& data = IsolateData::From(isolate);
  const v8::TryCatch try_catch(isolate);

  // 3.9. An element's handler sees the members of the element, its form and its document as variables.
  v8::LocalVector<v8::Object> scopes(isolate);
  v8::LocalVector<v8::String> parameters(isolate, {data.Name("event")});
  if (target.IsNode()) {
    scopes.push_back(Wrap(isolate, owner.NodeDocument()));
    const auto* control = dom::As<html::FormControl>(&owner);
    if (control && control->Form()) scopes.push_back(Wrap(isolate, *control->Form()));
    scopes.push_back(Wrap(isolate, owner));
  } else if (type == "error"_name) {
    for (const char* name : {"source", "lineno", "colno", "error"}) parameters.push_back(data.Name(name));
  }
  if (try_catch.HasCaught()) return nullptr;

  const v8::ScriptOrigin origin(NewClampedString(isolate, owner.NodeDocument().UrlString()));
  v8::ScriptCompiler::Source text(NewString(isolate, source).ToLocalChecked(), origin);
  v8::Local<v8::Function> function;
  if (!v8::ScriptCompiler::CompileFunction(scope.Context(), &text, parameters.size(), parameters.data(), scopes.size(),
                                           scopes.data())
           .ToLocal(&function)) {
    if (try_catch.CanContinue()) ReportException(realm, try_catch.Exception(), try_catch.Message());
    return nullptr;
  }
  function->SetName(NewString(isolate, Concatenate("on", type.View())).ToLocalChecked());
  return Make<V8Listener>(isolate, function, V8Listener::Role::kHandler);
}

void GetEventHandler(const CallInfo& info) {
  const auto [target, type] = HandlerTargetAndType(info);
  const auto* handler = static_cast<V8Listener*>(target ? target->EventHandler(type) : nullptr);
  const Value callback = handler ? handler->CallbackFor(Realm::Current(info.GetIsolate())) : Value();
  callback.IsEmpty() ? info.GetReturnValue().SetNull() : info.GetReturnValue().Set(callback);
}

void SetEventHandler(const CallInfo& info) {
  const auto [target, type] = HandlerTargetAndType(info);
  if (!target) return;
  if (!info[0]->IsObject()) return target->SetEventHandler(type, nullptr);
  target->SetEventHandler(type,
                          Make<V8Listener>(info.GetIsolate(), info[0].As<v8::Object>(), V8Listener::Role::kHandler));
}

void AddGlobalEventHandlers(TemplateBuilder& builder) {
  AddHandlers(builder, html::kGlobalEventHandlers, EventHandler);
}

void AddWindowEventHandlers(TemplateBuilder& builder) {
  AddHandlers(builder, html::kWindowEventHandlers, EventHandler);
}

void AddBodyEventHandlers(TemplateBuilder& builder) {
  AddHandlers(builder, html::kWindowEventHandlers, WindowEventHandler);
  AddHandlers(builder, html::kWindowReflectingBodyEventHandlers, WindowEventHandler);
}

}  // namespace bulkhead::bindings
