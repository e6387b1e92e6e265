// Linked into every program of a sanitizer preset, since a child gets almost none of the browser's environment.

// The garbage collector scans the real stack, so locals must stay on it. The leak checker cannot see into the
// collector's heap, nor stop the threads of a sandboxed process. The libraries of --single-process have copies of
// what the browser exports, which the loader passes over.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=0:detect_leaks=0:detect_odr_violation=0:allocator_may_return_null=1";
}

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1:halt_on_error=1"; }

// V8, curl and the rest are not instrumented, so their own ways of synchronizing cannot be seen.
extern "C" const char* __tsan_default_options() { return "halt_on_error=1:ignore_noninstrumented_modules=1"; }
