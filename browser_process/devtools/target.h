#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "browser_process/devtools/call.h"

namespace bulkhead::browser::devtools {

class InspectedPage;
class InspectedWorker;

// A tab is two targets: the tab itself, and beneath it the page, to which the commands about content go.
// Beneath that is a target for each frame that is in another renderer than its parent.
enum class TargetType : uint8_t { kBrowser, kWorker, kSharedWorker, kTab, kPage, kIframe };

// Something that a session can attach to.
struct Target {
  bool operator==(const Target&) const = default;
  std::string_view TypeName() const;

  TargetType type = TargetType::kBrowser;
  InspectedPage* page = nullptr;  // Null for the browser and for workers.
  InspectedWorker* worker = nullptr;
};

// The first entry that fits a target's type decides.
// https://chromedevtools.github.io/devtools-protocol/tot/Target/#type-TargetFilter
class TargetFilter {
 public:
  // Without entries, it takes all but the browser and tabs.
  explicit TargetFilter(std::optional<json::array> entries) : entries_(std::move(entries)) {}
  bool Accepts(const Target& target) const;

 private:
  std::optional<json::array> entries_;
};

// 32 hexadecimal digits that cannot be guessed.
std::string NewRandomId();

}  // namespace bulkhead::browser::devtools
