#pragma once

#include <pthread.h>

#include "base/check.h"

namespace bulkhead {

// Asserts that an object is used only on the thread that made it.
class ThreadChecker {
 public:
  void Check() const { DCHECK(pthread_equal(thread_, pthread_self())); }

 private:
  pthread_t thread_ = pthread_self();
};

}  // namespace bulkhead
