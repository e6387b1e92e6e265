#include "renderer_process/bindings/to_v8.h"

#include <algorithm>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/structured_clone.h"
#include "renderer_process/bindings/v8_value.h"

namespace bulkhead::bindings {
namespace {

Value CheckLength(const CallSite& site, v8::MaybeLocal<v8::String> string) {
  if (string.IsEmpty()) site.Throw(DomError(DomError::kRangeError, "The string is too long."));
  return string.FromMaybe(Value());
}

}  // namespace

Value ToV8(const CallSite& site, const DomString& text) { return CheckLength(site, NewString(site.Isolate(), text)); }

Value ToV8(const CallSite& site, const Atom& name) { return IsolateData::From(site.Isolate()).Name(name.String()); }

Value Utf8ToV8(const CallSite& site, std::string_view text) {
  return CheckLength(site, NewUtf8String(site.Isolate(), text));
}

Value ToV8(const CallSite& site, const ScriptValue& value) {
  v8::Isolate* isolate = site.Isolate();
  const Value held = Open(isolate, value);
  if (!IsolateData::From(isolate).HasIsolatedWorlds() || !held->IsObject()) return held;
  // An object such as an event's `detail` must not lead from one world into another, which gets a copy.
  v8::Local<v8::Context> home;
  if (held.As<v8::Object>()->GetCreationContext(isolate).ToLocal(&home) &&
      Realm::From(home).World() == site.GetRealm().World()) {
    return held;
  }
  if (ScriptObject* object = TryUnwrap(isolate, held)) return Wrap(isolate, *object);
  return CloneOrNull(site.GetRealm(), held);
}

Value ArrayToV8(const CallSite& site, v8::LocalVector<v8::Value>& items) {
  if (std::ranges::any_of(items, [](Value item) { return item.IsEmpty(); })) return {};
  return v8::Array::New(site.Isolate(), items.data(), items.size());
}

}  // namespace bulkhead::bindings
