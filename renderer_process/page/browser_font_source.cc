#include "renderer_process/page/browser_font_source.h"

namespace bulkhead::page {
namespace {

// No real family or language has a longer name.
constexpr size_t kMaxFontNameLength = 256;

}  // namespace

std::optional<text::FontFile> BrowserFontSource::MatchFamily(std::string_view family, int weight, bool italic) {
  proto::RendererToBrowser question;
  proto::MatchFont& match = *question.mutable_match_font();
  match.set_family(family.substr(0, kMaxFontNameLength));
  match.set_weight(weight);
  match.set_italic(italic);
  return Ask(question);
}

std::optional<text::FontFile> BrowserFontSource::MatchCharacter(char32_t character, std::string_view language) {
  proto::RendererToBrowser question;
  question.mutable_match_font()->set_character(character);
  question.mutable_match_font()->set_language(language.substr(0, kMaxFontNameLength));
  return Ask(question);
}

std::optional<text::FontFile> BrowserFontSource::Ask(const proto::RendererToBrowser& question) {
  auto reply = browser_.Call(question);
  if (!reply || reply->descriptors.empty()) return std::nullopt;
  const proto::FontMatch& match = reply->message.font_match();
  return text::FontFile{match.font_id(), static_cast<int>(match.face_index()), reply->TakeDescriptor()};
}

}  // namespace bulkhead::page
