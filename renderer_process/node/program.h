#pragma once

#include <string>
#include <vector>

namespace bulkhead::node {

struct ProgramOptions {
  bool is_node10 = false;
  bool sandboxed = false;
  std::string js_flags;
  std::vector<std::string> arguments;  // The first is the program's absolute path.
};

// Runs a CommonJS program until libuv's loop has nothing left, and exits with the program's status.
[[noreturn]] void RunProgram(const ProgramOptions& options);

}  // namespace bulkhead::node
