#include "renderer_process/css/sheets/user_agent_sheets.h"

namespace bulkhead::css {
namespace {

constexpr std::string_view kHtmlSheet =
#include "renderer_process/css/sheets/html.css.inc"
    ;
constexpr std::string_view kQuirksSheet =
#include "renderer_process/css/sheets/quirks.css.inc"
    ;

}  // namespace

UserAgentSheets::UserAgentSheets() : html_(std::string(kHtmlSheet), {}), quirks_(std::string(kQuirksSheet), {}) {}

std::vector<StyleSheet*> UserAgentSheets::For(bool quirks) {
  if (quirks) return {&html_, &quirks_};
  return {&html_};
}

}  // namespace bulkhead::css
