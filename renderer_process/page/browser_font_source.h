#pragma once

#include "renderer_process/loader/browser_peer.h"
#include "renderer_process/text/font_source.h"

namespace bulkhead::page {

// Asks the browser's `file` thread for fonts.
class BrowserFontSource final : public text::FontSource {
 public:
  explicit BrowserFontSource(loader::BrowserPeer browser) : browser_(std::move(browser)) {}

  std::optional<text::FontFile> MatchFamily(std::string_view family, int weight, bool italic) override;
  std::optional<text::FontFile> MatchCharacter(char32_t character, std::string_view language) override;

 private:
  std::optional<text::FontFile> Ask(const proto::RendererToBrowser& question);

  loader::BrowserPeer browser_;
};

}  // namespace bulkhead::page
