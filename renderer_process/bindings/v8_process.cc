#include "renderer_process/bindings/v8_process.h"

#include <cppgc/platform.h>
#include <unistd.h>
#include <v8-initialization.h>

#include <mutex>

#include "base/default_locale.h"
#include "renderer_process/bindings/interface_registry.h"
#include "renderer_process/bindings/v8_platform.h"
#include "renderer_process/platform/heap_page_allocator.h"

namespace bulkhead::bindings {
namespace {

// - The event loop cannot see work on V8's pool, so it would take a page that awaits WebAssembly for idle.
// - SharedArrayBuffer is only for pages that are cross-origin isolated, and none is.
// - Shrinking a heap that never grew is not worth waking an idle page.
// - A page whose young objects survive has them copied at each collection, so its nursery grows in fewer steps.
constexpr std::string_view kOwnFlags =
    "--no-wasm-async-compilation --enable-sharedarraybuffer-per-context --no-memory-reducer-for-small-heaps "
    "--semi-space-growth-factor=4";

}  // namespace

void InitializeV8(std::string_view flags) {
  static std::once_flag initialized;
  std::call_once(initialized, [flags] {
    v8::V8::SetFlagsFromString(kOwnFlags.data(), kOwnFlags.size());
    if (!flags.empty()) v8::V8::SetFlagsFromString(flags.data(), flags.size());
    v8::V8::InitializePlatform(&V8Platform::Get());
    cppgc::InitializeProcess(new HeapPageAllocator);
    // V8 seeds Math.random() at its first use. By then /dev/urandom is out of reach, and it would take the time.
    v8::V8::SetEntropySource([](unsigned char* bytes, size_t size) { return getentropy(bytes, size) == 0; });
    UseOneLocaleEverywhere();
    v8::V8::Initialize();
    InterfaceRegistry::Get();
  });
}

}  // namespace bulkhead::bindings
