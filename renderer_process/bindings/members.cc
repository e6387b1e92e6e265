#include "renderer_process/bindings/members.h"

#include <v8-promise.h>

#include <tuple>

namespace bulkhead::bindings {

void CallRejectingOnThrow(const CallInfo& info, v8::FunctionCallback callback) {
  Value reason;
  {
    v8::TryCatch try_catch(info.GetIsolate());
    callback(info);
    if (!try_catch.HasCaught() || !try_catch.CanContinue()) return;
    reason = try_catch.Exception();
  }
  const v8::Local<v8::Context> context = info.GetIsolate()->GetCurrentContext();
  v8::Local<v8::Promise::Resolver> resolver;
  if (!v8::Promise::Resolver::New(context).ToLocal(&resolver) || resolver->Reject(context, reason).IsNothing()) return;
  info.GetReturnValue().Set(resolver->GetPromise());
}

void ReplaceAttribute(const CallInfo& info) {
  IsolateData& data = IsolateData::From(info.GetIsolate());
  const CallSite site(info);
  if (!info.This()
           ->CreateDataProperty(site.Context(), data.Name(data.MemberOf(info).spec.name), info[0])
           .FromMaybe(true))
    site.ThrowTypeError("The property cannot be redefined.");
}

void GetSameObject(const CallInfo& info, v8::FunctionCallback make) {
  const CallSite site(info);
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::Private> key = v8::Private::ForApi(site.Isolate(), data.Name(data.MemberOf(info).spec.name));
  Value object;
  if (info.This()->GetPrivate(site.Context(), key).ToLocal(&object) && object->IsObject()) {
    return info.GetReturnValue().Set(object);
  }
  make(info);
  object = info.GetReturnValue().Get();
  if (!object->IsObject()) return;
  if (object->IsArray()) object.As<v8::Object>()->SetIntegrityLevel(site.Context(), v8::IntegrityLevel::kFrozen);
  info.This()->SetPrivate(site.Context(), key, object);
}

void ForwardAssignment(const CallInfo& info) {
  const CallSite site(info);
  IsolateData& data = IsolateData::From(site.Isolate());
  const MemberSpec& member = data.MemberOf(info).spec;
  Value target;
  if (!info.This()->Get(site.Context(), data.Name(member.name)).ToLocal(&target)) return;
  if (!target->IsObject()) return void(site.ThrowTypeError("The attribute's value is not an object."));
  std::ignore = target.As<v8::Object>()->Set(site.Context(), data.Name(member.text), info[0]);
}

bool RequireNew(const CallSite& site) {
  return site.Info().IsConstructCall() || site.ThrowTypeError("Please use the 'new' operator.");
}

void FinishConstruction(const CallSite& site, ScriptObject& object) {
  const CallInfo& info = site.Info();
  IsolateData& data = IsolateData::From(site.Isolate());
  // The `this` of a factory function such as Image is not of the element's interface.
  if (data.MemberOf(info).interface->kind == InterfaceKind::kFactory) {
    return info.GetReturnValue().Set(Wrap(site.Isolate(), object));
  }
  Associate(site.Isolate(), info.This(), object);
  if (data.MemberOf(info).interface->kind == InterfaceKind::kException) {
    std::ignore = v8::Exception::CaptureStackTrace(site.Context(), info.This());
  }
}

void DefaultToJson(const CallInfo& info) {
  const CallSite site(info);
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::Object> json = v8::Object::New(site.Isolate());
  for (const MemberSpec& member : data.MemberOf(info).interface->members) {
    if (member.kind != MemberSpec::Kind::kAttribute) continue;
    Value value;
    if (!info.This()->Get(site.Context(), data.Name(member.name)).ToLocal(&value)) return;
    if (json->CreateDataProperty(site.Context(), data.Name(member.name), value).IsNothing()) return;
  }
  info.GetReturnValue().Set(json);
}

}  // namespace bulkhead::bindings
