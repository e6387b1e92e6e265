#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/web/window.h"

// https://w3c.github.io/permissions/
namespace bulkhead::web {

enum class PermissionState : uint8_t;

class PermissionStatus final : public dom::EventTarget {
 public:
  PermissionStatus(std::string name, PermissionState state) : name_(std::move(name)), state_(state) {}

  std::string_view InterfaceName() const override { return "PermissionStatus"; }

  const std::string& Name() const { return name_; }
  std::string_view State() const;
  void Update(PermissionState state);

 private:
  std::string name_;
  PermissionState state_;
};

struct PermissionDescriptor {
  std::string name;
};

PermissionState QueryPermission(const Window& window, const std::string& name);

class Permissions final : public ScriptObject {
 public:
  explicit Permissions(Window& window) : window_(&window) {}

  std::string_view InterfaceName() const override { return "Permissions"; }
  void Trace(Visitor* visitor) const override;

  DomResult<Promise*> Query(ScriptRealm& realm, const PermissionDescriptor& descriptor);
  // The browser's answers may have changed.
  void Update();

 private:
  Member<Window> window_;
  std::vector<Member<PermissionStatus>> statuses_;  // One for each name that was asked about.
};

}  // namespace bulkhead::web
