#pragma once

#include <v8-cppgc.h>
#include <v8-traced-handle.h>

#include <optional>
#include <string_view>
#include <utility>

#include "renderer_process/platform/heap.h"

// What the DOM knows of script. Only the bindings look inside these types.
namespace bulkhead {

// An object that script can see, through a wrapper that is made when it first does.
class ScriptObject : public GcObject {
 public:
  // The Web IDL interface that the wrapper gets, such as "HTMLDivElement". It must view a string literal.
  virtual std::string_view InterfaceName() const = 0;

  void Trace(Visitor* visitor) const override { visitor->Trace(main_world_wrapper_); }

  v8::TracedReference<v8::Object>& MainWorldWrapper() { return main_world_wrapper_; }

 private:
  v8::TracedReference<v8::Object> main_world_wrapper_;
};

// Any JavaScript value: Web IDL's `any`.
class ScriptValue : public GcObject {};

// A function that script gave us. Invoke() reports an exception itself, and then returns Result().
template <typename Signature>
class Callback;
template <typename Result, typename... Arguments>
class Callback<Result(Arguments...)> : public GcObject {
 public:
  // `this_object` may be null, for undefined.
  virtual Result Invoke(ScriptObject* this_object, Arguments... arguments) = 0;
};

// Web IDL's `T?`, which is null when empty. A plain std::optional stands for an argument that may be left out.
template <typename T>
class Nullable : public std::optional<T> {
 public:
  using std::optional<T>::optional;
  Nullable(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

}  // namespace bulkhead
