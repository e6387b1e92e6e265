#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace bulkhead::bindings {

class Realm;

// A function of one string on a realm's global object, which no standard has. It does nothing once this is destroyed.
class GlobalFunction {
 public:
  using Callback = std::function<void(std::string argument)>;

  GlobalFunction(Realm& realm, std::string_view name, Callback callback);
  ~GlobalFunction();
  GlobalFunction(const GlobalFunction&) = delete;
  GlobalFunction& operator=(const GlobalFunction&) = delete;

 private:
  const uint32_t id_;
};

}  // namespace bulkhead::bindings
