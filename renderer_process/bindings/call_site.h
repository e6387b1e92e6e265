#pragma once

#include <v8-context.h>
#include <v8-isolate.h>

#include <string>
#include <string_view>

#include "renderer_process/bindings/interface.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::bindings {

class Realm;

// Where a conversion happens. It lets an error say which member was called, and which argument was wrong.
class CallSite {
 public:
  explicit CallSite(const CallInfo& info) : isolate_(info.GetIsolate()), info_(&info) {}
  // For conversions outside any member's callback.
  explicit CallSite(v8::Isolate* isolate) : isolate_(isolate) {}

  v8::Isolate* Isolate() const { return isolate_; }
  v8::Local<v8::Context> Context() const { return isolate_->GetCurrentContext(); }
  Realm& GetRealm() const;
  const CallInfo& Info() const { return *info_; }
  bool HasFlag(MemberFlags flag) const;

  // Steps to the next argument, which is undefined if the script gave too few.
  v8::Local<v8::Value> NextArgument() { return (*info_)[arguments_read_++]; }
  bool HasMoreArguments() const { return arguments_read_ < info_->Length(); }

  // These throw into the script, and return false.
  bool Throw(const DomError& error) const;
  bool ThrowTypeError(std::string_view message) const;
  bool ThrowNotOfType(std::string_view type) const;
  bool ThrowTooFewArguments(int required) const;

 private:
  std::string MessagePrefix() const;

  v8::Isolate* isolate_;
  const CallInfo* info_ = nullptr;
  int arguments_read_ = 0;
};

}  // namespace bulkhead::bindings
