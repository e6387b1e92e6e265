#pragma once

#include <cstdint>

namespace bulkhead {

// The browser gives out these ids, from 1, and never uses one twice.
enum class ContextId : uint32_t { kDefault = 1 };
enum class FrameId : uint32_t {};
enum class NavigationId : uint32_t {};
enum class RendererId : uint32_t {};

template <typename Id>
class IdGenerator {
 public:
  Id Next() { return Id{++last_}; }

 private:
  uint32_t last_ = 0;
};

}  // namespace bulkhead
