#pragma once

#include <string_view>

namespace bulkhead::bindings {

// Starts V8 and cppgc for this process; later calls do nothing. It starts no thread, so the zygote may fork afterwards.
// `flags` are V8's own, as --js-flags gives them.
void InitializeV8(std::string_view flags = {});

}  // namespace bulkhead::bindings
