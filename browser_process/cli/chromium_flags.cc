#include "browser_process/cli/chromium_flags.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kIgnoredFlags =
    "allow-pre-commit-input blink-settings enable-automation enable-features enable-unsafe-swiftshader "
    "export-tagged-pdf force-color-profile generate-pdf-document-outline metrics-recording-only mute-audio "
    "no-default-browser-check no-first-run no-service-autorun  no-zygote password-store "
    "run-all-compositor-stages-before-draw unsafely-disable-devtools-self-xss-warnings use-mock-keychain "
    "edge-skip-compat-layer-relaunch";

// These follow "disable-".
constexpr std::string_view kAbsentFeatures =
    "back-forward-cache background-networking background-timer-throttling backgrounding-occluded-windows breakpad "
    "client-side-phishing-detection component-extensions-with-background-pages component-update crash-reporter "
    "default-apps dev-shm-usage edgeupdater extensions features field-trial-config hang-monitor infobars "
    "ipc-flooding-protection lcd-text popup-blocking prompt-on-repost renderer-backgrounding "
    "search-engine-choice-screen "
    "setuid-sandbox software-rasterizer sync translate updater-scheduler";

// Levenshtein's distance, a row of the table at a time.
size_t EditDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != to[i - 1])}));
    }
  }
  return row.back();
}

}  // namespace

bool IsIgnoredChromiumFlag(std::string_view name) {
  constexpr std::string_view kDisable = "disable-";
  return name.starts_with(kDisable) ? std::ranges::contains(Split(kAbsentFeatures, ' '), name.substr(kDisable.size()))
                                    : std::ranges::contains(Split(kIgnoredFlags, ' '), name);
}

std::string NearestName(std::string_view name, const std::vector<std::string>& names) {
  return std::ranges::min(names, {}, [name](const std::string& candidate) { return EditDistance(name, candidate); });
}

}  // namespace bulkhead::browser
