#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <vector>

namespace bulkhead::sandbox {

enum class Policy : uint8_t {
  kCompute,   // Memory, threads, time, and the descriptors that it has or is sent. For renderers and the GPU process.
  kGraphics,  // Also the requests of graphics drivers, to the devices that they have already opened.
  kNetwork,   // Also Internet sockets, and opening files to read. Landlock says which files.
  kZygote,    // Also forking, and what a renderer does before it seals itself. Landlock says which files.
  kPlugin,    // Also opening files to read. Landlock says which.
  kProgram,   // Computing, and the pipe that libuv makes for itself. For Node's loop under --compare-loops.
};

// An allow-list of system calls. Any other fails with EPERM: above all those that open files and sockets, run
// programs, fork, and reach other processes. It needs neither root nor user namespaces.
class SeccompFilter {
 public:
  // Compiling takes milliseconds, so the zygote does it once for all renderers.
  explicit SeccompFilter(Policy policy);

  // Holds every thread of this process to the filter, for good. Ends the process if the kernel refuses.
  void Apply() const;

 private:
  std::vector<sock_filter> program_;
};

}  // namespace bulkhead::sandbox
