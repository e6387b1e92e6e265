#pragma once

#include <expected>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::web {

class GlobalScope;
class ScriptRealm;
class SerializedValue;

// What script has returned, or else what it has thrown.
using Completion = std::expected<ScriptValue*, ScriptValue*>;

// Steps of ours that wait for a promise. reactions.h makes them from lambdas.
class Reaction : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "Reaction"; }
  // The result settles the promise that Then() returned. Null stands for undefined.
  virtual Completion Run(ScriptValue& value) = 0;
};

// A typed array or a DataView. `bytes` holds until script next runs.
struct BufferView {
  std::span<char> bytes;
  size_t offset = 0;  // In its buffer.
  size_t element_size = 1;
  bool is_uint8_array = false;
};

// A script's promise, from the side that settles it. Its reactions run at the next microtask checkpoint.
class Promise : public GcObject {
 public:
  virtual ScriptRealm& GetRealm() const = 0;
  virtual void Resolve(ScriptValue& value) = 0;
  virtual void Reject(ScriptValue& reason) = 0;

  virtual bool IsPending() const = 0;
  // Its rejection is then no cause for a report.
  virtual void MarkAsHandled() = 0;
  // Without a reaction, that outcome passes on to the result.
  // https://webidl.spec.whatwg.org/#dfn-perform-steps-once-promise-is-settled
  virtual Promise& Then(Reaction* on_fulfilled, Reaction* on_rejected) = 0;
  virtual ScriptValue& AsValue() const = 0;
};

// How this folder, which knows no V8, makes JavaScript values. A bound function gets the caller's realm by having a
// parameter of this type. https://html.spec.whatwg.org/multipage/webappapis.html#realms-and-their-counterparts
class ScriptRealm : public GcObject {
 public:
  void Trace(Visitor* visitor) const override;

  GlobalScope& Global() const { return *global_; }
  // The document of the global, which must be a Window.
  dom::Document& GetDocument() const;

  virtual Promise& NewPromise() = 0;
  // The value itself if it is a promise, and otherwise one that is resolved with it.
  virtual Promise& ToPromise(ScriptValue& value) = 0;
  virtual ScriptValue& Undefined() = 0;
  virtual ScriptValue& Null() = 0;
  // `{value, done}`
  virtual ScriptValue& NewIteratorResult(ScriptValue& value, bool done) = 0;
  virtual ScriptValue& NewArray(std::span<ScriptValue* const> items) = 0;
  virtual ScriptValue& NewValue(ScriptObject& object) = 0;
  virtual ScriptValue& NewValue(const DomString& text) = 0;
  // A TypeError, a RangeError or a DOMException.
  virtual ScriptValue& NewError(const DomError& error) = 0;
  // These two take the bytes without copying them.
  virtual ScriptValue& NewArrayBuffer(std::string bytes) = 0;
  virtual ScriptValue& NewUint8Array(std::string bytes) = 0;
  // The value, or the SyntaxError.
  virtual Completion ParseJson(const DomString& text) = 0;

  // A null `this_value` stands for undefined. An exception is returned, and not reported.
  virtual Completion Call(ScriptValue& function, ScriptValue* this_value,
                          std::initializer_list<ScriptValue*> arguments) = 0;
  // These two may run script, and so may give what it has thrown.
  virtual std::expected<double, ScriptValue*> ToNumber(ScriptValue& value) = 0;
  virtual std::expected<DomString, ScriptValue*> ToString(ScriptValue& value) = 0;

  // Absent unless the value is an ArrayBuffer or a view on one.
  virtual std::optional<BufferView> ViewOf(ScriptValue& value) = 0;
  // A view of the same type on the same buffer, or a Uint8Array if `as_bytes`. `skip` and `size` are in bytes.
  virtual ScriptValue& Subview(ScriptValue& view, size_t skip, size_t size, bool as_bytes) = 0;
  // Detaches the view's buffer, and gives a like view on the same memory. Null if it cannot be detached.
  virtual ScriptValue* TransferView(ScriptValue& view) = 0;

  // Tells the collector of bytes that a collected object has come to own, so that it runs sooner. It may run at once.
  virtual void DidAllocate(size_t bytes) = 0;

  // Throws into the script that has called us, as soon as we return to it.
  virtual void Throw(ScriptValue& value) = 0;

  // Null once it has thrown. `transfer` is a sequence, or a dictionary with one, or null.
  // https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
  virtual SerializedValue* Serialize(ScriptValue& value, ScriptValue* transfer) = 0;
  // Null if it cannot be done.
  virtual ScriptValue* Deserialize(SerializedValue& value) = 0;
  // The bytes that stand for a primitive in a Message.
  virtual std::string SerializePrimitive(ScriptValue& primitive) = 0;

 protected:
  explicit ScriptRealm(GlobalScope& global);

 private:
  Member<GlobalScope> global_;
};

}  // namespace bulkhead::web
