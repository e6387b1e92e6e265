#include "base/child_process.h"
#include "renderer_process/app/renderer.h"
#include "renderer_process/bindings/v8_process.h"

void bulkhead::BulkheadChildMain(int channel, const char* js_flags) {
  bindings::InitializeV8(js_flags);
  app::RunRenderer(UniqueFd(channel), app::Hosting::kBrowserThread);
}
