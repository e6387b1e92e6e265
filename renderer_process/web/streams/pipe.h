#pragma once

#include "renderer_process/web/streams/readable_stream.h"
#include "renderer_process/web/streams/writable_stream.h"

namespace bulkhead::web {

struct PipeOptions {
  bool prevent_abort = false;
  bool prevent_cancel = false;
  bool prevent_close = false;
  AbortSignal* signal = nullptr;
};

// https://streams.spec.whatwg.org/#readable-stream-pipe-to
DomResult<Promise*> PipeTo(ReadableStream& source, WritableStream& destination, const PipeOptions& options);

}  // namespace bulkhead::web
