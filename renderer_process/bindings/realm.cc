#include "renderer_process/bindings/realm.h"

#include <v8-array-buffer.h>
#include <v8-cppgc.h>
#include <v8-function.h>
#include <v8-json.h>
#include <v8-typed-array.h>

#include <tuple>
#include <utility>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/phone_members.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/recording/script_steps.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

// V8 calls this when script first reads a name such as `Node`, and then keeps the value as a plain property.
void GetInterfaceObject(v8::Local<v8::Name>, const v8::PropertyCallbackInfo<v8::Value>& info) {
  Realm& realm = Realm::From(info.HolderV2()->GetCreationContextChecked(info.GetIsolate()));
  info.GetReturnValue().Set(
      realm.InterfaceObject(InterfaceRegistry::Get().All()[info.Data().As<v8::Int32>()->Value()]));
}

void FillAttributeCache(v8::Local<v8::Context> context, const Interface& global) {
  IsolateData& data = IsolateData::Current();
  const v8::Local<v8::Object> proxy = context->Global();
  for (const MemberSpec& member : global.members) {
    if (!(member.flags & kCached)) continue;
    const v8::Local<v8::Function> getter =
        v8::Function::New(context, member.call, {}, 0, v8::ConstructorBehavior::kThrow)
            .FromMaybe(v8::Local<v8::Function>());
    v8::Local<v8::Value> value = v8::Null(data.Isolate());
    if (!getter.IsEmpty()) value = getter->Call(context, proxy, 0, nullptr).FromMaybe(value);
    proxy->SetPrivate(context, v8::Private::ForApi(data.Isolate(), data.Name(member.name)), value);
  }
}

}  // namespace

Realm& Realm::For(web::GlobalScope& global, WorldId world) {
  for (web::ScriptRealm* realm : global.Realms()) {
    if (static_cast<Realm*>(realm)->world_id_ == world) return *static_cast<Realm*>(realm);
  }
  auto* realm = Make<Realm>(global, world);
  global.Realms().emplace_back(realm);
  return *realm;
}

Realm& Realm::OfCallback(v8::Isolate* isolate, v8::Local<v8::Object> callback) {
  // A window may be of another origin, or have no context at all.
  v8::Local<v8::Context> home;
  const bool has_home =
      (callback->IsFunction() || !callback->IsApiWrapper()) && callback->GetCreationContext(isolate).ToLocal(&home);
  return has_home ? From(home) : Current(isolate);
}

Realm::Realm(web::GlobalScope& global, WorldId world)
    : ScriptRealm(global),
      isolate_(v8::Isolate::GetCurrent()),
      world_id_(world),
      world_(IsolateData::From(isolate_).GetWorld(world)) {}

void Realm::Trace(Visitor* visitor) const {
  ScriptRealm::Trace(visitor);
  visitor->Trace(world_);
  visitor->Trace(modules_);
  visitor->Trace(context_);
  TraceAll(visitor, blank_instances_);
}

bool Realm::IsDetached() const { return Global().IsDetached(); }

v8::Local<v8::Context> Realm::CreateContext() {
  if (trace::IsRecordingSteps()) recording::WatchPromises();
  IsolateData& data = IsolateData::From(isolate_);
  const std::span<const RegisteredInterface> interfaces = InterfaceRegistry::Get().All();
  blank_instances_.resize(interfaces.size());
  has_interface_object_.resize(interfaces.size());

  const RegisteredInterface& global_interface = data.InterfaceOf(Global());
  // A window takes over the proxy that script already has for its frame.
  web::BrowsingContext* frame = Global().IsWindow() ? &static_cast<web::Window&>(Global()).Frame() : nullptr;
  if (frame && frame->LocalWindow() != &Global()) frame = nullptr;
  const v8::Local<v8::Context> context =
      v8::Context::New(isolate_, nullptr, data.Template(global_interface)->InstanceTemplate(),
                       frame ? WrapperSlotOf(*frame, world_).Get(isolate_) : v8::Local<v8::Object>());
  // V8 compares tokens by identity, which for an internalized string is by value.
  const bool has_domain = Global().IsWindow() && static_cast<web::Window&>(Global()).Security().HasSetDomain();
  if (const Origin origin = Global().GetOrigin(); !origin.Key().empty() && !has_domain) {
    context->SetSecurityToken(data.Name(DomString::FromLatin1(origin.Key())));
  }
  context->AllowCodeGenerationFromStrings(false);  // So V8 asks each time: see content_security.h.
  context_.Reset(isolate_, context);
  context->SetAlignedPointerInEmbedderData(kSlot, this, v8::kEmbedderDataTypeTagDefault);

  const v8::Context::Scope entered(context);
  const v8::Local<v8::Object> proxy = context->Global();
  v8::Object::WrapGlobal(isolate_, proxy, &Global(), kWrapperTag);
  WrapperSlotOf(Global(), world_).Reset(isolate_, proxy);
  if (frame) WrapperSlotOf(*frame, world_).Reset(isolate_, proxy);
  InterfaceObject(global_interface);
  FillAttributeCache(context, *global_interface.spec);

  // V8 has a console of its own, which only a debugger hears.
  std::ignore = proxy->Delete(context, data.Name("console"));
  for (const RegisteredInterface& interface : interfaces) {
    if (interface.spec->kind == InterfaceKind::kHidden || interface.spec->kind == InterfaceKind::kIterator) continue;
    if (!(interface.exposure & global_interface.exposure)) continue;
    std::ignore = proxy->SetLazyDataProperty(context, data.Name(interface.spec->name), GetInterfaceObject,
                                             v8::Integer::New(isolate_, interface.index), v8::DontEnum);
  }
  if (Global().IsWindow()) AddPhoneMembers(*this, context);
  return context;
}

void Realm::DropSecurityToken() {
  if (!context_.IsEmpty()) Context()->UseDefaultSecurityToken();
}

void Realm::RefreshCachedAttributes() {
  if (context_.IsEmpty()) return;
  const v8::HandleScope handles(isolate_);
  const v8::Context::Scope entered(Context());
  FillAttributeCache(Context(), *IsolateData::From(isolate_).InterfaceOf(Global()).spec);
}

v8::Local<v8::Object> Realm::InterfaceObject(const RegisteredInterface& interface) {
  IsolateData& data = IsolateData::From(isolate_);
  const v8::Local<v8::Context> context = Context();
  const InterfaceKind kind = interface.spec->kind;
  if (kind == InterfaceKind::kNamespace) {
    return data.Template(interface)->InstanceTemplate()->NewInstance(context).FromMaybe(v8::Local<v8::Object>());
  }
  v8::Local<v8::Function> constructor;
  if (!data.Template(interface)->GetFunction(context).ToLocal(&constructor)) return {};
  if (has_interface_object_[interface.index]) return constructor;
  has_interface_object_[interface.index] = true;

  // What a template cannot say: constructors inherit as their prototypes do, and hidden ones are out of reach.
  const RegisteredInterface* parent = kind == InterfaceKind::kFactory ? nullptr : interface.parent;
  for (; parent; parent = parent->parent) {
    const v8::Local<v8::Object> inherited = InterfaceObject(*parent);
    if (inherited.IsEmpty() || parent->spec->kind == InterfaceKind::kHidden) continue;
    std::ignore = constructor->SetPrototypeV2(context, inherited);
    break;
  }
  v8::Local<v8::Value> prototype;
  if ((kind == InterfaceKind::kHidden || kind == InterfaceKind::kIterator) &&
      constructor->Get(context, data.Name("prototype")).ToLocal(&prototype)) {
    std::ignore = prototype.As<v8::Object>()->Delete(context, data.Name("constructor"));
  }
  return constructor;
}

v8::Local<v8::Object> Realm::NewInstance(const RegisteredInterface& interface) {
  if (blank_instances_[interface.index].IsEmpty()) {
    v8::Local<v8::Object> blank;
    if (InterfaceObject(interface).IsEmpty() ||
        !IsolateData::From(isolate_).Template(interface)->InstanceTemplate()->NewInstance(Context()).ToLocal(&blank)) {
      return {};
    }
    blank_instances_[interface.index].Reset(isolate_, blank);
  }
  return blank_instances_[interface.index].Get(isolate_)->Clone(isolate_);
}

}  // namespace bulkhead::bindings
