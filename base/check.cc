#include "base/check.h"

#include <cstdio>

namespace bulkhead {

void CheckFailed(const char* what, std::source_location where) {
  std::fprintf(stderr, "%s:%u: check failed: %s\n", where.file_name(), where.line(), what);
  __builtin_trap();
}

}  // namespace bulkhead
