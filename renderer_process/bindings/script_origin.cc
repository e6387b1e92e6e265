#include "renderer_process/bindings/script_origin.h"

#include <v8-primitive.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "renderer_process/bindings/strings.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::bindings {
namespace {

enum OptionSlot : uint8_t { kNonceSlot, kBaseUrlSlot, kCredentialsSlot, kReferrerPolicySlot, kOptionSlotCount };

}  // namespace

v8::ScriptOrigin OriginOfScript(v8::Isolate* isolate, const dom::ClassicScript& script, bool is_module) {
  const v8::Local<v8::PrimitiveArray> options = v8::PrimitiveArray::New(isolate, kOptionSlotCount);
  const auto set_number = [&](OptionSlot slot, const auto& value) {
    if (value) options->Set(isolate, slot, v8::Integer::New(isolate, std::to_underlying(*value)));
  };
  options->Set(isolate, kNonceSlot, NewClampedString(isolate, script.nonce));
  options->Set(isolate, kBaseUrlSlot, NewClampedString(isolate, script.base_url));
  set_number(kCredentialsSlot, script.credentials);
  set_number(kReferrerPolicySlot, script.referrer_policy);
  return v8::ScriptOrigin(NewClampedString(isolate, script.url), script.line, script.column,
                          /*resource_is_shared_cross_origin=*/!script.muted_errors, /*script_id=*/-1,
                          /*source_map_url=*/{}, /*resource_is_opaque=*/script.muted_errors, /*is_wasm=*/false,
                          is_module, options);
}

dom::ClassicScript ScriptOfOptions(v8::Isolate* isolate, v8::Local<v8::Data> options) {
  dom::ClassicScript script;
  if (options.IsEmpty() || !options->IsFixedArray()) return script;
  const auto slots = options.As<v8::PrimitiveArray>();
  if (slots->Length() != kOptionSlotCount) return script;
  const auto get_number = [&]<typename T>(OptionSlot slot, std::optional<T>& out) {
    if (const v8::Local<v8::Value> value = slots->Get(isolate, slot); value->IsInt32())
      out = static_cast<T>(value.As<v8::Int32>()->Value());
  };
  script.nonce = ToUtf8(isolate, slots->Get(isolate, kNonceSlot).As<v8::String>());
  script.base_url = ToUtf8(isolate, slots->Get(isolate, kBaseUrlSlot).As<v8::String>());
  get_number(kCredentialsSlot, script.credentials);
  get_number(kReferrerPolicySlot, script.referrer_policy);
  return script;
}

}  // namespace bulkhead::bindings
