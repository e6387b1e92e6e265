#include "renderer_process/bindings/from_v8.h"

#include <v8-container.h>
#include <v8-exception.h>
#include <v8-function.h>

#include <algorithm>
#include <format>

#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"

namespace bulkhead::bindings {
namespace {

bool ToV8String(CallSite& site, Value value, v8::Local<v8::String>& out) {
  if (value->IsString()) {
    out = value.As<v8::String>();
  } else if (value->IsNull() && site.HasFlag(kNullIsEmpty)) {
    out = v8::String::Empty(site.Isolate());
  } else {
    return value->ToString(site.Context()).ToLocal(&out);
  }
  return true;
}

// Calls `object[key]()`, which must give an object.
bool CallForObject(CallSite& site, v8::Local<v8::Object> object, Value key, v8::Local<v8::Object>& out) {
  Value method;
  if (!object->Get(site.Context(), key).ToLocal(&method)) return false;
  if (!method->IsFunction()) return site.ThrowNotOfType("sequence");
  Value result;
  if (!method.As<v8::Function>()->Call(site.Context(), object, 0, nullptr).ToLocal(&result)) return false;
  if (!result->IsObject()) return site.ThrowNotOfType("sequence");
  out = result.As<v8::Object>();
  return true;
}

}  // namespace

bool FromV8(CallSite& site, Value value, bool& out) {
  out = value->BooleanValue(site.Isolate());
  return true;
}

bool FromV8(CallSite& site, Value value, double& out) { return value->NumberValue(site.Context()).To(&out); }

bool FromV8(CallSite& site, Value value, float& out) {
  double number = 0;
  if (!FromV8(site, value, number)) return false;
  out = static_cast<float>(number);
  return true;
}

bool FromV8(CallSite& site, Value value, int32_t& out) { return value->Int32Value(site.Context()).To(&out); }

bool FromV8(CallSite& site, Value value, DomString& out) {
  v8::Local<v8::String> string;
  if (!ToV8String(site, value, string)) return false;
  out = ToDomString(site.Isolate(), string);
  IsolateData::From(site.Isolate()).OffHeap().DidAllocate(out.size());
  return true;
}

bool FromV8(CallSite& site, Value value, Atom& out) {
  v8::Local<v8::String> string;
  if (!ToV8String(site, value, string)) return false;
  out = ToAtom(site.Isolate(), string);
  return true;
}

bool FromV8(CallSite& site, Value value, std::string& out) {
  v8::Local<v8::String> string;
  if (!ToV8String(site, value, string)) return false;
  out = ToUtf8(site.Isolate(), string);
  IsolateData::From(site.Isolate()).OffHeap().DidAllocate(out.size());
  return true;
}

bool ThrowNotOfClass(const CallSite& site, ClassId class_id) {
  return site.ThrowNotOfType(InterfaceRegistry::Get().OfClass(class_id).spec->name);
}

bool ObjectFromV8(CallSite& site, Value value, ScriptValue*& out) {
  out = &Hold(site.Isolate(), value);
  return true;
}

bool IsSequence(CallSite& site, Value value) {
  if (!value->IsObject()) return false;
  // A getter that throws here throws again when the value is converted.
  const v8::TryCatch ignored(site.Isolate());
  Value method;
  return !value.As<v8::Object>()->Get(site.Context(), v8::Symbol::GetIterator(site.Isolate())).ToLocal(&method) ||
         !method->IsNullOrUndefined();
}

bool ForEachInSequence(CallSite& site, Value value, const std::function<bool(Value)>& visit) {
  if (!value->IsObject()) return site.ThrowNotOfType("sequence");
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::Context> context = site.Context();
  v8::Local<v8::Object> iterator;
  if (!CallForObject(site, value.As<v8::Object>(), v8::Symbol::GetIterator(site.Isolate()), iterator)) return false;
  while (true) {
    v8::Local<v8::Object> step;
    Value done;
    Value item;
    if (!CallForObject(site, iterator, data.Name("next"), step)) return false;
    if (!step->Get(context, data.Name("done")).ToLocal(&done)) return false;
    if (done->BooleanValue(site.Isolate())) return true;
    if (!step->Get(context, data.Name("value")).ToLocal(&item) || !visit(item)) return false;
  }
}

Dictionary::Dictionary(CallSite& site, Value value) : site_(site), value_(value) {
  if (!value->IsObject() && !value->IsNullOrUndefined()) ok_ = site.ThrowNotOfType("object");
}

Value Dictionary::Get(const char* name, bool required) {
  Value member;
  if (ok_ && value_->IsObject()) {
    ok_ = value_.As<v8::Object>()->Get(site_.Context(), IsolateData::From(site_.Isolate()).Name(name)).ToLocal(&member);
  }
  if (!ok_) return {};
  if (!member.IsEmpty() && !member->IsUndefined()) return member;
  if (required) ok_ = site_.ThrowTypeError(std::format("The required member '{}' is undefined.", name));
  return {};
}

std::optional<size_t> IndexInEnumeration(CallSite& site, Value value, std::initializer_list<std::string_view> names) {
  std::string text;
  if (!FromV8(site, value, text)) return std::nullopt;
  if (const auto* found = std::ranges::find(names, text); found != names.end()) return found - names.begin();
  site.ThrowTypeError(std::format("The provided value '{}' is not a valid enum value.", text));
  return std::nullopt;
}

}  // namespace bulkhead::bindings
