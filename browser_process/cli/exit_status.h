#pragma once

#include <cstdint>
#include <string>

namespace bulkhead::browser {

enum class ExitStatus : uint8_t { kDone = 0, kPageFailed = 1, kWrongUsage = 2 };

// Why the program ends before it has begun. The message is one line.
struct Refusal {
  ExitStatus status;
  std::string message;
};

}  // namespace bulkhead::browser
