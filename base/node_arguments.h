#pragma once

#include <string_view>

// How the browser starts bulkhead-node: any of these flags, then "--", the program's path and its arguments.
namespace bulkhead::node_arguments {

inline constexpr std::string_view kExecutable = "bulkhead-node";

inline constexpr std::string_view kNode10 = "--node10";
inline constexpr std::string_view kSandbox = "--sandbox";
inline constexpr std::string_view kJsFlags = "--js-flags=";
// A trace buffer is at kTraceBufferFd.
inline constexpr std::string_view kRecord = "--record";
inline constexpr int kTraceBufferFd = 3;

}  // namespace bulkhead::node_arguments
