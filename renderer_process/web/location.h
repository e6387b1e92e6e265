#pragma once

#include <string_view>

#include "base/url/url.h"
#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

class Window;

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
class Location final : public ScriptObject {
 public:
  explicit Location(Window& window);

  std::string_view InterfaceName() const override { return "Location"; }
  void Trace(Visitor* visitor) const override;

  const Url& GetUrl() const;
  bool HasDocument() const;
  // `caller` is the window whose script asks, which need not be this one's.
  void Navigate(Window& caller, const Url& url, dom::HistoryHandling handling);
  DomResult<void> SetProtocol(Window& caller, std::string_view protocol);
  void SetHash(Window& caller, std::string_view hash);
  void Reload();

 private:
  Member<Window> window_;
};

}  // namespace bulkhead::web
