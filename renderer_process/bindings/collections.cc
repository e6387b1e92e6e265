#include "renderer_process/bindings/collections.h"

namespace bulkhead::bindings {

v8::Local<v8::Array> IndicesBelow(v8::Isolate* isolate, uint32_t length) {
  v8::LocalVector<v8::Value> indices(isolate);
  for (uint32_t index = 0; index < length; ++index) indices.push_back(v8::Integer::NewFromUnsigned(isolate, index));
  return v8::Array::New(isolate, indices.data(), indices.size());
}

v8::Intercepted RefuseIndexedAssignment(uint32_t, Value, PropertyInfo<void> info) {
  if (info.ShouldThrowOnError()) CallSite(info.GetIsolate()).ThrowTypeError("The list cannot be assigned to by index.");
  return v8::Intercepted::kYes;
}

void AddArrayIterator(TemplateBuilder& builder) {
  builder.Template()->PrototypeTemplate()->SetIntrinsicDataProperty(v8::Symbol::GetIterator(builder.Data().Isolate()),
                                                                    v8::kArrayProto_values, v8::DontEnum);
}

void AddArrayMethods(TemplateBuilder& builder) {
  const v8::Local<v8::ObjectTemplate> prototype = builder.Template()->PrototypeTemplate();
  prototype->SetIntrinsicDataProperty(builder.Data().Name("entries"), v8::kArrayProto_entries);
  prototype->SetIntrinsicDataProperty(builder.Data().Name("keys"), v8::kArrayProto_keys);
  prototype->SetIntrinsicDataProperty(builder.Data().Name("values"), v8::kArrayProto_values);
  prototype->SetIntrinsicDataProperty(builder.Data().Name("forEach"), v8::kArrayProto_forEach);
}

}  // namespace bulkhead::bindings
