#pragma once

#include <source_location>

namespace bulkhead {

[[noreturn]] void CheckFailed(const char* what, std::source_location where = std::source_location::current());

}  // namespace bulkhead

// For our own invariants only. Input from a page, a user or another process gets an error instead.
#define CHECK(...) ((__VA_ARGS__) ? void() : ::bulkhead::CheckFailed(#__VA_ARGS__))
#define NOTREACHED() ::bulkhead::CheckFailed("unreachable code")

#ifdef NDEBUG
#define DCHECK(...) (true ? void() : CHECK(__VA_ARGS__))
#else
#define DCHECK(...) CHECK(__VA_ARGS__)
#endif
