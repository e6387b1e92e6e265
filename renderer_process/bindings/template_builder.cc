#include "renderer_process/bindings/template_builder.h"

#include <v8-exception.h>
#include <v8-primitive.h>

#include <span>

#include "renderer_process/bindings/custom_elements/script_registry.h"
#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/recorded_calls.h"
#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

constexpr auto kFixedProperty = static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontDelete);
constexpr auto kHiddenProperty = static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontEnum);

void ThrowIllegalConstructor(const CallInfo& info) {
  v8::Isolate* isolate = info.GetIsolate();
  isolate->ThrowException(v8::Exception::TypeError(v8::String::NewFromUtf8Literal(isolate, "Illegal constructor")));
}

// V8 must then check each call's receiver, or a member of one's own window could be called on another origin's.
bool MayBeWindow(const RegisteredInterface& interface) {
  return interface.spec->kind == InterfaceKind::kGlobal || std::string_view(interface.spec->name) == "EventTarget";
}

}  // namespace

TemplateBuilder::TemplateBuilder(IsolateData& data, const RegisteredInterface& interface)
    : data_(data),
      interface_(interface),
      isolate_(data.Isolate()),
      template_(v8::FunctionTemplate::New(isolate_, ThrowIllegalConstructor)),
      signature_(v8::Signature::New(isolate_, template_)) {}

v8::Local<v8::FunctionTemplate> TemplateBuilder::Build(IsolateData& data, const RegisteredInterface& interface) {
  TemplateBuilder builder(data, interface);
  builder.template_->SetClassName(data.Name(interface.spec->name));
  builder.template_->ReadOnlyPrototype();
  builder.Inherit();
  if (interface.spec->kind == InterfaceKind::kOrdinary && interface.Implements(kClass<html::HtmlElement>)) {
    builder.Add({.kind = MemberSpec::Kind::kConstructor, .call = ConstructHtmlElement});
  }
  for (const MemberSpec& member : interface.spec->members) builder.Add(member);
  return builder.template_;
}

bool TemplateBuilder::IsForWindows() const { return Realm::Current(isolate_).Global().IsWindow(); }

void TemplateBuilder::Inherit() {
  const InterfaceKind kind = interface_.spec->kind;
  if (kind == InterfaceKind::kFactory)
    return template_->SetPrototypeProviderTemplate(data_.Template(*interface_.parent));
  (kind == InterfaceKind::kNamespace ? template_->InstanceTemplate() : template_->PrototypeTemplate())
      ->Set(v8::Symbol::GetToStringTag(isolate_), data_.Name(interface_.spec->name), kHiddenProperty);
  if (kind == InterfaceKind::kGlobal) template_->InstanceTemplate()->SetImmutableProto();
  if (kind == InterfaceKind::kGlobal || kind == InterfaceKind::kHidden)
    template_->PrototypeTemplate()->SetImmutableProto();
  if (kind == InterfaceKind::kIterator) InheritIntrinsic(v8::kIteratorPrototype);
  if (kind == InterfaceKind::kException) InheritIntrinsic(v8::kErrorPrototype);
  if (!interface_.parent) return;
  template_->Inherit(data_.Template(*interface_.parent));
  AddInheritedUnforgeables();
}

// A template can only inherit from a template, so this makes one whose `prototype` is the intrinsic.
void TemplateBuilder::InheritIntrinsic(v8::Intrinsic prototype) {
  const v8::Local<v8::FunctionTemplate> parent = NewFunction(nullptr, {}, 0, {});
  parent->SetIntrinsicDataProperty(data_.Name("prototype"), prototype);
  template_->Inherit(parent);
}

void TemplateBuilder::AddInheritedUnforgeables() {
  for (const RegisteredInterface* ancestor = interface_.parent; ancestor; ancestor = ancestor->parent) {
    for (const MemberSpec& member : ancestor->spec->members) {
      if (member.flags & kUnforgeable) Add(member);
    }
  }
}

void TemplateBuilder::Add(const MemberSpec& member) {
  switch (member.kind) {
    case MemberSpec::Kind::kConstructor:
      template_->SetCallHandler(CallToInstall(member), data_.RegisterMember(*interface_.spec, member));
      template_->SetLength(member.number);
      break;
    case MemberSpec::Kind::kAttribute: AddAttribute(member); break;
    case MemberSpec::Kind::kOperation:
    case MemberSpec::Kind::kStaticOperation: AddOperation(member.name, member); break;
    case MemberSpec::Kind::kConstant: {
      const v8::Local<v8::Integer> value = v8::Integer::New(isolate_, member.number);
      template_->Set(data_.Name(member.name), value, kFixedProperty);
      template_->PrototypeTemplate()->Set(data_.Name(member.name), value, kFixedProperty);
      break;
    }
    case MemberSpec::Kind::kMixin:
      for (const MemberSpec& included : std::span(member.mixin, member.number)) Add(included);
      break;
    case MemberSpec::Kind::kSpecial: member.install(*this); break;
    case MemberSpec::Kind::kExposure: break;
  }
  if (!(member.flags & kUnscopable)) return;
  if (unscopables_.IsEmpty()) {
    unscopables_ = v8::ObjectTemplate::New(isolate_);
    template_->PrototypeTemplate()->Set(v8::Symbol::GetUnscopables(isolate_), unscopables_, kHiddenProperty);
  }
  unscopables_->Set(data_.Name(member.name), v8::True(isolate_));
}

void TemplateBuilder::AddAttribute(const MemberSpec& member) {
  const v8::Local<v8::Value> data = data_.RegisterMember(*interface_.spec, member);
  const v8::Local<v8::String> name = data_.Name(member.name);
  const auto accessor = [&](v8::FunctionCallback callback, const char* prefix, int length) {
    if (!callback) return v8::Local<v8::FunctionTemplate>();
    const v8::Local<v8::FunctionTemplate> function =
        member.flags & kCached && length == 0
            ? v8::FunctionTemplate::NewWithCache(isolate_, callback, v8::Private::ForApi(isolate_, name), data,
                                                 signature_)
            : NewFunction(callback, data, length, signature_);
    function->SetAcceptAnyReceiver(!MayBeWindow(interface_));
    function->SetClassName(v8::String::Concat(isolate_, data_.Name(prefix), name));
    return function;
  };
  HolderOf(member)->SetAccessorProperty(name, accessor(member.call, "get ", 0),
                                        accessor(SetterToInstall(member), "set ", 1),
                                        member.flags & kUnforgeable ? v8::DontDelete : v8::None);
  if (member.flags & kStringifier) AddOperation("toString", member);
}

void TemplateBuilder::AddOperation(const char* name, const MemberSpec& member) {
  HolderOf(member)->Set(data_.Name(name), NewFunction(member), member.flags & kUnforgeable ? kFixedProperty : v8::None);
}

v8::Local<v8::FunctionTemplate> TemplateBuilder::NewFunction(const MemberSpec& member) {
  const bool is_static = member.kind == MemberSpec::Kind::kStaticOperation;
  const v8::Local<v8::FunctionTemplate> function =
      NewFunction(CallToInstall(member), data_.RegisterMember(*interface_.spec, member), member.number,
                  is_static || member.flags & kCrossOrigin ? v8::Local<v8::Signature>() : signature_);
  function->SetAcceptAnyReceiver(!MayBeWindow(interface_) || member.flags & kCrossOrigin);
  return function;
}

v8::Local<v8::FunctionTemplate> TemplateBuilder::NewFunction(v8::FunctionCallback callback, v8::Local<v8::Value> data,
                                                             int length, v8::Local<v8::Signature> signature) const {
  return v8::FunctionTemplate::New(isolate_, callback, data, signature, length, v8::ConstructorBehavior::kThrow);
}

v8::Local<v8::Template> TemplateBuilder::HolderOf(const MemberSpec& member) const {
  const InterfaceKind kind = interface_.spec->kind;
  if (kind == InterfaceKind::kGlobal || kind == InterfaceKind::kNamespace || member.flags & kUnforgeable) {
    return template_->InstanceTemplate();
  }
  if (member.kind == MemberSpec::Kind::kStaticOperation) return template_;
  return template_->PrototypeTemplate();
}

}  // namespace bulkhead::bindings
