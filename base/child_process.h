#pragma once

#include "base/unique_fd.h"

// How the browser and a child agree on the child's start.
namespace bulkhead {

inline constexpr int kChildChannelFd = 3;
// The real standard error. Until the child takes it, the browser collects what the system's loader has to say.
inline constexpr int kChildErrorFd = 4;
// A child's arguments are one of these two, and then V8's flags.
inline constexpr const char* kChildWithSandbox = "--sandbox";
inline constexpr const char* kChildWithoutSandbox = "--without-sandbox";

// A child's library exports this function for --single-process. It runs the child on the calling thread.
inline constexpr const char* kChildThreadEntry = "BulkheadChildMain";
extern "C" [[gnu::visibility("default")]] void BulkheadChildMain(int channel, const char* js_flags);

struct ChildStartup {
  UniqueFd channel;
  bool sandboxed;
  const char* js_flags;
};

void CloseDescriptorsFrom(int first);

// The first thing that a child executable does. It exits, with a message, if the browser did not start it.
ChildStartup StartAsChild(int argc, char** argv);

}  // namespace bulkhead
