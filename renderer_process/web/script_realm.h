#pragma once

#include <expected>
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

// A script's promise, from the side that settles it. Its reactions run at the next microtask checkpoint.
class Promise : public GcObject {
 public:
  virtual ScriptRealm& GetRealm() const = 0;
  virtual void Resolve(ScriptValue& value) = 0;
  virtual void Reject(ScriptValue& reason) = 0;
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
  virtual ScriptValue& NewValue(ScriptObject& object) = 0;
  virtual ScriptValue& NewValue(const DomString& text) = 0;
  // A TypeError, a RangeError or a DOMException.
  virtual ScriptValue& NewError(const DomError& error) = 0;
  // These two take the bytes without copying them.
  virtual ScriptValue& NewArrayBuffer(std::string bytes) = 0;
  virtual ScriptValue& NewUint8Array(std::string bytes) = 0;
  // The value, or the SyntaxError.
  virtual std::expected<ScriptValue*, ScriptValue*> ParseJson(const DomString& text) = 0;

  // Tells the collector of bytes that a collected object has come to own, so that it runs sooner. It may run at once.
  virtual void DidAllocate(size_t bytes) = 0;

  // Throws into the script that has called us, as soon as we return to it.
  virtual void Throw(ScriptValue& value) = 0;

  // Null once it has thrown. `transfer` is a sequence, or a dictionary with one, or null.
  // https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializewithtransfer
  virtual SerializedValue* Serialize(ScriptValue& value, ScriptValue* transfer) = 0;
  // Null if it cannot be done.
  virtual ScriptValue* Deserialize(SerializedValue& value) = 0;

 protected:
  explicit ScriptRealm(GlobalScope& global);

 private:
  Member<GlobalScope> global_;
};

}  // namespace bulkhead::web
