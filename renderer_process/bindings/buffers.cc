#include "renderer_process/bindings/buffers.h"

#include <v8-array-buffer.h>

#include <string>

namespace bulkhead::bindings {

std::span<uint8_t> BytesOf(Value buffer_or_view) {
  if (buffer_or_view->IsArrayBuffer()) {
    const v8::Local<v8::ArrayBuffer> buffer = buffer_or_view.As<v8::ArrayBuffer>();
    return {static_cast<uint8_t*>(buffer->Data()), buffer->ByteLength()};
  }
  const v8::Local<v8::ArrayBufferView> view = buffer_or_view.As<v8::ArrayBufferView>();
  return {static_cast<uint8_t*>(view->Buffer()->Data()) + view->ByteOffset(), view->ByteLength()};
}

bool FromV8(CallSite& site, Value value, web::BufferSource& out) {
  if (!Selects(site, value, std::type_identity<web::BufferSource>())) {
    return site.ThrowNotOfType("ArrayBuffer or ArrayBufferView");
  }
  const std::span<const uint8_t> bytes = BytesOf(value);
  out = web::BufferSource(std::string(bytes.begin(), bytes.end()));
  IsolateData::From(site.Isolate()).OffHeap().DidAllocate(bytes.size());
  return true;
}

}  // namespace bulkhead::bindings
