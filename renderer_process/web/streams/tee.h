#pragma once

#include <array>

#include "renderer_process/web/streams/readable_stream.h"

namespace bulkhead::web {

// Two streams that each get all of `stream`. https://streams.spec.whatwg.org/#readable-stream-tee
DomResult<std::array<ReadableStream*, 2>> Tee(ReadableStream& stream, bool copies_buffers = false);

}  // namespace bulkhead::web
