#pragma once

#include <v8-template.h>

#include "renderer_process/bindings/interface.h"
#include "renderer_process/bindings/interface_registry.h"

namespace bulkhead::bindings {

class IsolateData;

// Turns an interface's table into a V8 template, from which each realm makes its own constructor and prototype.
// https://webidl.spec.whatwg.org/#js-interfaces
class TemplateBuilder {
 public:
  static v8::Local<v8::FunctionTemplate> Build(IsolateData& data, const RegisteredInterface& interface);

  // For MemberSpec::install.
  IsolateData& Data() const { return data_; }
  v8::Local<v8::FunctionTemplate> Template() const { return template_; }
  // A worker has an isolate, and so templates, of its own.
  bool IsForWindows() const;
  // `member`, or at least what it points to, must outlive the isolate.
  void Add(const MemberSpec& member);
  v8::Local<v8::FunctionTemplate> NewFunction(const MemberSpec& member);

 private:
  TemplateBuilder(IsolateData& data, const RegisteredInterface& interface);

  void Inherit();
  void InheritIntrinsic(v8::Intrinsic prototype);
  void AddInheritedUnforgeables();
  void AddAttribute(const MemberSpec& member);
  void AddOperation(const char* name, const MemberSpec& member);
  v8::Local<v8::FunctionTemplate> NewFunction(v8::FunctionCallback callback, v8::Local<v8::Value> data, int length,
                                              v8::Local<v8::Signature> signature) const;
  v8::Local<v8::Template> HolderOf(const MemberSpec& member) const;

  IsolateData& data_;
  const RegisteredInterface& interface_;
  v8::Isolate* isolate_;
  v8::Local<v8::FunctionTemplate> template_;
  v8::Local<v8::Signature> signature_;  // Has V8 check each call's receiver.
  v8::Local<v8::ObjectTemplate> unscopables_;
};

}  // namespace bulkhead::bindings
