#include "renderer_process/inspector/runtime_domain.h"

#include <v8-function.h>
#include <v8-promise.h>
#include <v8-script.h>

#include <boost/json/serialize.hpp>
#include <string>
#include <utility>
#include <vector>

#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/inspector/json_values.h"
#include "renderer_process/inspector/properties.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::inspector {
namespace {

using bindings::Realm;

constexpr int kMaxStackFrames = 200;
constexpr std::string_view kConsoleGroup = "console";
constexpr std::string_view kNoSideEffectCheck = "throwOnSideEffect is not supported";

v8::MaybeLocal<v8::Value> RunSource(Realm& realm, std::string_view source) {
  v8::Local<v8::String> text;
  v8::Local<v8::Script> script;
  if (!bindings::NewUtf8String(realm.Isolate(), source).ToLocal(&text) ||
      !v8::Script::Compile(realm.Context(), text).ToLocal(&script)) {
    return {};
  }
  return script->Run(realm.Context());
}

}  // namespace

RuntimeDomain::EvaluateParams RuntimeDomain::EvaluateParams::Read(ParamReader& params) {
  return {params.Required<std::string_view>("expression"), params.Flag("awaitPromise"),
          params.Flag("throwOnSideEffect"), WrapOptions::Read(params)};
}

RuntimeDomain::CallFunctionOnParams RuntimeDomain::CallFunctionOnParams::Read(ParamReader& params) {
  return {.declaration = params.Required<std::string_view>("functionDeclaration"),
          .object_id = params.Optional<std::string_view>("objectId"),
          .arguments = params.Optional<const json::array*>("arguments").value_or(nullptr),
          .await_promise = params.Flag("awaitPromise"),
          .throw_on_side_effect = params.Flag("throwOnSideEffect"),
          .wrap = WrapOptions::Read(params)};
}

RuntimeDomain::AwaitPromiseParams RuntimeDomain::AwaitPromiseParams::Read(ParamReader& params) {
  return {params.Required<std::string_view>("promiseObjectId"), WrapOptions::Read(params)};
}

RuntimeDomain::GetPropertiesParams RuntimeDomain::GetPropertiesParams::Read(ParamReader& params) {
  return {.object_id = params.Required<std::string_view>("objectId"),
          .own_only = params.Flag("ownProperties"),
          .accessors_only = params.Flag("accessorPropertiesOnly"),
          .skip_indices = params.Flag("nonIndexedPropertiesOnly"),
          .with_preview = params.Flag("generatePreview")};
}

RuntimeDomain::RuntimeDomain(Realm& main_realm, ObjectTable& objects, Agent::EventHandler on_event)
    : main_realm_(&main_realm), objects_(objects), on_event_(std::move(on_event)) {
  main_realm.SetObserver(this);
}

RuntimeDomain::~RuntimeDomain() { main_realm_->SetObserver(nullptr); }

// Unlike a ScriptScope, this keeps an exception from the page.
template <typename Script>
RuntimeDomain::Completion RuntimeDomain::RunToCompletion(Realm& realm, Script script) {
  bindings::Microtasks& microtasks = bindings::IsolateData::From(realm.Isolate()).GetMicrotasks();
  Completion completion;
  microtasks.WillRunScript();
  if (const v8::TryCatch try_catch(realm.Isolate());
      !script().ToLocal(&completion.value) && try_catch.HasCaught() && try_catch.CanContinue()) {
    completion = {try_catch.Exception(), try_catch.Message()};
    if (completion.thrown_at.IsEmpty())
      completion.thrown_at = v8::Exception::CreateMessage(realm.Isolate(), completion.value);
  }
  microtasks.DidRunScript();
  return completion;
}

void RuntimeDomain::Evaluate(Realm& realm, const EvaluateParams& params, Reply reply) {
  if (params.throw_on_side_effect) return reply.Send(Refuse(std::string(kNoSideEffectCheck)));
  const bindings::RealmScope scope(realm);
  Finish(realm, RunToCompletion(realm, [&] { return RunSource(realm, params.expression); }), params.await_promise,
         {params.wrap, std::move(reply)});
}

void RuntimeDomain::CallFunctionOn(Realm& named_realm, const CallFunctionOnParams& params, Reply reply) {
  if (params.throw_on_side_effect) return reply.Send(Refuse(std::string(kNoSideEffectCheck)));
  const Outcome<ObjectTable::Handle> target =
      params.object_id ? objects_.Find(*params.object_id)
                       : ObjectTable::Handle{&named_realm, named_realm.Context()->Global(), {}};
  if (!target) return reply.Send(std::unexpected(target.error()));
  Realm& realm = *target->realm;
  const bindings::RealmScope scope(realm);

  v8::LocalVector<v8::Value> arguments(realm.Isolate());
  for (size_t index = 0; params.arguments && index < params.arguments->size(); ++index) {
    const Outcome<v8::Local<v8::Value>> argument = ResolveArgument(realm, (*params.arguments)[index]);
    if (!argument) return reply.Send(std::unexpected(argument.error()));
    arguments.push_back(*argument);
  }

  bool is_function = true;
  const Completion completion = RunToCompletion(realm, [&]() -> v8::MaybeLocal<v8::Value> {
    v8::Local<v8::Value> function;
    // The line break ends a comment, such as the sourceURL that clients add.
    if (!RunSource(realm, '(' + std::string(params.declaration) + "\n)").ToLocal(&function)) return {};
    is_function = function->IsFunction();
    if (!is_function) return {};
    return function.As<v8::Function>()->Call(scope.Context(), target->value, arguments.size(), arguments.data());
  });
  if (!is_function) return reply.Send(Refuse("Given expression does not evaluate to a function"));
  WrapOptions wrap = params.wrap;
  if (wrap.group.empty()) wrap.group = target->group;
  Finish(realm, completion, params.await_promise, {std::move(wrap), std::move(reply)});
}

// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-CallArgument
Outcome<v8::Local<v8::Value>> RuntimeDomain::ResolveArgument(Realm& realm, const json::value& argument) const {
  if (!argument.is_object()) return std::unexpected(InvalidParams("an argument is not an object"));
  ParamReader members(argument.get_object());
  const std::optional<std::string_view> id = members.Optional<std::string_view>("objectId");
  const std::optional<std::string_view> unserializable = members.Optional<std::string_view>("unserializableValue");
  if (members.Error()) return std::unexpected(*members.Error());
  if (id) {
    const Outcome<ObjectTable::Handle> handle = objects_.Find(*id);
    if (!handle) return std::unexpected(handle.error());
    if (handle->realm != &realm) return Refuse("Argument should belong to the same JavaScript world as target object");
    return handle->value;
  }
  if (const json::value* value = argument.get_object().if_contains("value")) return FromJson(realm, *value);
  return unserializable ? FromUnserializable(realm, *unserializable) : v8::Undefined(realm.Isolate());
}

void RuntimeDomain::AwaitPromise(Realm&, const AwaitPromiseParams& params, Reply reply) {
  const Outcome<ObjectTable::Handle> handle = objects_.Find(params.promise_id);
  if (!handle) return reply.Send(std::unexpected(handle.error()));
  if (!handle->value->IsPromise()) return reply.Send(Refuse("Could not find promise with given id"));
  const bindings::RealmScope scope(*handle->realm);
  WrapOptions wrap = params.wrap;
  wrap.group = handle->group;
  Await(*handle->realm, handle->value, {std::move(wrap), std::move(reply)});
}

void RuntimeDomain::Finish(Realm& realm, const Completion& completion, bool await_promise, Awaiting awaiting) {
  if (await_promise && !completion.value.IsEmpty() && completion.thrown_at.IsEmpty() && completion.value->IsObject()) {
    return Await(realm, completion.value, std::move(awaiting));
  }
  awaiting.reply.Send(DescribeCompletion(realm, completion, awaiting.wrap));
}

void RuntimeDomain::Await(Realm& realm, v8::Local<v8::Value> value, Awaiting awaiting) {
  const uint32_t id = ++last_await_id_;
  awaiting_.emplace(id, std::move(awaiting));
  const v8::Local<v8::Context> context = realm.Context();
  const Completion attached = RunToCompletion(realm, [&]() -> v8::MaybeLocal<v8::Value> {
    // A promise of our own follows the value, which may be any thenable, or a plain object.
    const v8::Local<v8::Value> data = v8::Integer::NewFromUnsigned(realm.Isolate(), id);
    v8::Local<v8::Promise::Resolver> resolver;
    v8::Local<v8::Function> on_fulfilled;
    v8::Local<v8::Function> on_rejected;
    v8::Local<v8::Promise> promise;
    if (value->IsPromise()) {
      promise = value.As<v8::Promise>();
    } else if (v8::Promise::Resolver::New(context).ToLocal(&resolver) && resolver->Resolve(context, value).IsJust()) {
      promise = resolver->GetPromise();
    }
    if (promise.IsEmpty() || !v8::Function::New(context, OnSettled<false>, data).ToLocal(&on_fulfilled) ||
        !v8::Function::New(context, OnSettled<true>, data).ToLocal(&on_rejected)) {
      return {};
    }
    return promise->Then(context, on_fulfilled, on_rejected).FromMaybe(v8::Local<v8::Promise>());
  });
  if (!attached.value.IsEmpty() && attached.thrown_at.IsEmpty()) return;
  if (auto node = awaiting_.extract(id))
    node.mapped().reply.Send(DescribeCompletion(realm, attached, node.mapped().wrap));
}

template <bool kRejected>
void RuntimeDomain::OnSettled(const v8::FunctionCallbackInfo<v8::Value>& info) {
  // The promise may outlive the domain, so it finds the domain through its realm.
  Realm& realm = Realm::Current(info.GetIsolate());
  auto* self = static_cast<RuntimeDomain*>(realm.Observer());
  if (!self) return;
  auto node = self->awaiting_.extract(info.Data().As<v8::Uint32>()->Value());
  if (!node) return;
  Completion completion{.value = info[0], .title = "Uncaught (in promise)"};
  if (kRejected) completion.thrown_at = v8::Exception::CreateMessage(info.GetIsolate(), info[0]);
  node.mapped().reply.Send(self->DescribeCompletion(realm, completion, node.mapped().wrap));
}

Outcome<> RuntimeDomain::DescribeCompletion(Realm& realm, const Completion& completion, const WrapOptions& wrap) {
  if (completion.value.IsEmpty()) return Refuse("Execution was terminated");
  if (!completion.thrown_at.IsEmpty()) {
    json::object details = ExceptionDetails(realm, completion, wrap);
    json::value exception = details["exception"];
    return json::object{{"result", std::move(exception)}, {"exceptionDetails", std::move(details)}};
  }
  return ToRemoteObject(objects_, realm, completion.value, wrap).transform([](json::object remote) {
    json::object result;
    result["result"] = std::move(remote);
    return result;
  });
}

json::object RuntimeDomain::ExceptionDetails(Realm& realm, const Completion& completion, const WrapOptions& wrap) {
  json::object details = DescribeThrow(realm, completion.title, completion.value, completion.thrown_at);
  details["exceptionId"] = ++last_exception_id_;
  details["exception"] =
      *ToRemoteObject(objects_, realm, completion.value, {.group = wrap.group, .with_preview = wrap.with_preview});
  return details;
}

void RuntimeDomain::GetProperties(Realm&, const GetPropertiesParams& params, Reply reply) {
  const Outcome<ObjectTable::Handle> handle = objects_.Find(params.object_id);
  if (!handle) return reply.Send(std::unexpected(handle.error()));
  if (!handle->value->IsObject()) return reply.Send(Refuse("Value with given id is not an object"));
  const bindings::RealmScope scope(*handle->realm);
  reply.Send(ListProperties(objects_, *handle->realm, handle->value.As<v8::Object>(),
                            {params.own_only, params.accessors_only, params.skip_indices},
                            {.group = handle->group, .with_preview = params.with_preview}));
}

void RuntimeDomain::ReleaseObject(Realm&, const ReleaseObjectParams& params, Reply reply) {
  const Outcome<> outcome = objects_.Find(params.object_id).transform([](const auto&) { return json::object(); });
  objects_.Release(params.object_id);
  reply.Send(outcome);
}

void RuntimeDomain::ReleaseObjectGroup(Realm&, const ReleaseGroupParams& params, Reply reply) {
  objects_.ReleaseGroup(params.group);
  reply.Send(json::object());
}

void RuntimeDomain::AddBinding(Realm& realm, const AddBindingParams& params, Reply reply) {
  InstallBinding(realm, params.name);
  reply.Send(json::object());
}

void RuntimeDomain::InstallBinding(Realm& realm, std::string_view name) {
  const auto on_call = [](const v8::FunctionCallbackInfo<v8::Value>& info) {
    v8::Isolate* isolate = info.GetIsolate();
    if (info.Length() != 1 || !info[0]->IsString())
      return void(isolate->ThrowError("Invalid arguments: should be exactly one string."));
    const auto text = [isolate](v8::Local<v8::Value> value) {
      const v8::String::Utf8Value utf8(isolate, value);
      return std::string(*utf8, utf8.length());
    };
    Realm& caller = Realm::Current(isolate);
    if (auto* self = static_cast<RuntimeDomain*>(caller.Observer())) {
      self->Emit(caller, "Runtime.bindingCalled", {{"name", text(info.Data())}, {"payload", text(info[0])}});
    }
  };
  const v8::HandleScope handles(realm.Isolate());
  const bindings::RealmScope scope(realm);
  const v8::Local<v8::Context> context = realm.Context();
  v8::Local<v8::String> key;
  v8::Local<v8::Function> function;
  if (v8::String::NewFromUtf8(realm.Isolate(), name.data(), v8::NewStringType::kNormal, static_cast<int>(name.size()))
          .ToLocal(&key) &&
      v8::Function::New(context, on_call, key).ToLocal(&function)) {
    std::ignore = context->Global()->CreateDataProperty(context, key, function);
  }
}

void RuntimeDomain::SetReportsEvents(bool reports) {
  reports_events_ = reports;
  // It makes each new Error dearer, so it waits for a client. Another document of this thread may go on needing it.
  if (reports)
    main_realm_->Isolate()->SetCaptureStackTraceForUncaughtExceptions(true, kMaxStackFrames, v8::StackTrace::kDetailed);
}

void RuntimeDomain::DidCallConsole(Realm& realm, std::string_view type,
                                   std::span<const v8::Local<v8::Value>> arguments) {
  if (!reports_events_) return;
  json::array described;
  for (const v8::Local<v8::Value> argument : arguments) {
    described.push_back(
        *ToRemoteObject(objects_, realm, argument, {.group = std::string(kConsoleGroup), .with_preview = true}));
  }
  const v8::Local<v8::StackTrace> stack =
      v8::StackTrace::CurrentStackTrace(realm.Isolate(), kMaxStackFrames, v8::StackTrace::kDetailed);
  Emit(realm, "Runtime.consoleAPICalled",
       {{"type", type}, {"args", std::move(described)}, {"stackTrace", DescribeStack(realm.Isolate(), stack)}});
}

void RuntimeDomain::DidReportException(Realm& realm, std::string_view title, v8::Local<v8::Value> exception,
                                       v8::Local<v8::Message> place) {
  if (!reports_events_) return;
  json::object details =
      ExceptionDetails(realm, {exception, place, title}, {.group = std::string(kConsoleGroup), .with_preview = true});
  Emit(realm, "Runtime.exceptionThrown", {{"exceptionDetails", std::move(details)}});
}

void RuntimeDomain::Emit(Realm& realm, std::string_view method, json::object params) {
  const web::GlobalScope& global = realm.Global();
  params["timestamp"] = global.TimeOrigin() + global.RelativeTime(scheduler::EventLoop::Current().Now());
  on_event_(realm.GetWorldId(), method, json::serialize(params));
}

}  // namespace bulkhead::inspector
