#pragma once

#include <string>
#include <vector>

#include "base/ascii.h"
#include "tests/support/shared_data.h"

namespace bulkhead::testing {

// A program that ends with a comment of what it prints.
struct ExampleProgram {
  std::vector<std::string> arguments;
  std::string output;
};

// Those of `folder`, and under Node's loop those of its subfolder "node".
inline std::vector<ExampleProgram> ExamplePrograms(const std::string& folder) {
  std::vector<ExampleProgram> programs;
  for (const std::string subfolder : {"", "/node"}) {
    for (const std::string& path : ListFiles(SourcePath(folder + subfolder), ".js")) {
      ExampleProgram& program = programs.emplace_back(
          std::vector<std::string>{subfolder.empty() ? "--event-loop=browser" : "--event-loop=node", path});
      // On the real clock, a pause of the machine's could change this one's order.
      if (subfolder.empty() && path.ends_with("timer-nesting.js"))
        program.arguments.insert(program.arguments.begin(), "--virtual-time-budget=1000");
      const std::string source = ReadFile(path);
      for (const std::string_view line : Split(std::string_view(source).substr(source.rfind("// Prints:")), '\n')) {
        if (line.starts_with("//   ")) program.output.append(line.substr(5)) += '\n';
      }
    }
  }
  return programs;
}

}  // namespace bulkhead::testing
