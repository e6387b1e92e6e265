#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/web/buffer_source.h"

namespace bulkhead::bindings {

// The bytes of an ArrayBuffer or of a view on one. They hold until script next runs.
std::span<uint8_t> BytesOf(Value buffer_or_view);

inline bool Selects(CallSite&, Value value, std::type_identity<web::BufferSource>) {
  return value->IsArrayBuffer() || value->IsArrayBufferView();
}
bool FromV8(CallSite& site, Value value, web::BufferSource& out);

}  // namespace bulkhead::bindings
