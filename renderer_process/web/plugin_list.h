#pragma once

#include <cstdint>
#include <string_view>

#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// `navigator.plugins` or `navigator.mimeTypes`. As in headless Chromium, a page is told of no plugin, so both are
// empty. https://html.spec.whatwg.org/multipage/system-state.html#pdf-viewing-support
class PluginList final : public ScriptObject {
 public:
  explicit PluginList(std::string_view interface) : interface_(interface) {}

  std::string_view InterfaceName() const override { return interface_; }

  uint32_t Length() const { return 0; }
  ScriptObject* Item(uint32_t) const { return nullptr; }
  ScriptObject* NamedItem(const DomString&) const { return nullptr; }
  void Refresh() const {}

 private:
  std::string_view interface_;
};

}  // namespace bulkhead::web
