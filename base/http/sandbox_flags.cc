#include "base/http/sandbox_flags.h"

#include <array>
#include <utility>

#include "base/ascii.h"

namespace bulkhead {

SandboxFlags ParseSandboxingDirective(std::string_view tokens) {
  static constexpr auto kPermissions = std::to_array<std::pair<std::string_view, SandboxFlag>>({
      {"allow-top-navigation", kSandboxTopNavigation},
      {"allow-top-navigation-by-user-activation", kSandboxTopNavigationByUser},
      {"allow-popups", kSandboxPopups},
      {"allow-popups-to-escape-sandbox", kSandboxPopupEscape},
      {"allow-same-origin", kSandboxOrigin},
      {"allow-scripts", kSandboxScripts},
      {"allow-forms", kSandboxForms},
      {"allow-modals", kSandboxModals},
      {"allow-downloads", kSandboxDownloads},
  });
  SandboxFlags flags = kSandboxNavigation;
  for (const auto& [name, flag] : kPermissions) flags |= flag;
  while (!(tokens = TrimAsciiWhitespace(tokens)).empty()) {
    const std::string_view token = TakeUntil(tokens, " \t\n\f\r");
    for (const auto& [name, flag] : kPermissions) {
      if (EqualsIgnoringAsciiCase(token, name)) flags &= ~SandboxFlags{flag};
    }
  }
  return flags;
}

}  // namespace bulkhead
