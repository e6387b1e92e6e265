#pragma once

#include <string_view>

#include "base/url/url.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/frame_client.h"

namespace bulkhead::web {

class Window;

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
class Location final : public ScriptObject {
 public:
  explicit Location(Window& window);

  std::string_view InterfaceName() const override { return "Location"; }
  void Trace(Visitor* visitor) const override;

  const Url& GetUrl() const;
  // What setting a part, such as `pathname`, ends with.
  void SetUrl(const Url& url) { Navigate(url, HistoryHandling::kPush); }
  void SetHash(std::string_view hash);

  DomResult<void> Assign(const DomString& url) { return ParseAndNavigate(url, HistoryHandling::kPush); }
  DomResult<void> Replace(const DomString& url) { return ParseAndNavigate(url, HistoryHandling::kReplace); }
  void Reload();

 private:
  DomResult<void> ParseAndNavigate(const DomString& text, HistoryHandling handling);
  void Navigate(const Url& url, HistoryHandling handling);

  Member<Window> window_;
};

}  // namespace bulkhead::web
