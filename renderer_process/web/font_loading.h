#pragma once

// The promises of the font loading API. css/fonts/ has the faces and the set.
// https://drafts.csswg.org/css-font-loading/

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "renderer_process/css/fonts/font_face_set.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

struct FontFaceDescriptors {
  std::array<std::optional<std::string>, css::kFontDescriptorCount> values = {};
};

css::FontFace& NewFontFace(ScriptRealm& realm, const std::string& family,
                           std::variant<BufferSource, std::string> source, const FontFaceDescriptors& descriptors);
Promise& FontFaceLoaded(css::FontFace& face, ScriptRealm& realm);
Promise& LoadFontFace(css::FontFace& face, ScriptRealm& realm);

css::FontFaceSet& FontsOf(dom::Document& document);
Promise& FontsReady(css::FontFaceSet& set, ScriptRealm& realm);
std::string_view FontsStatus(css::FontFaceSet& set);
DomResult<Promise*> LoadFonts(css::FontFaceSet& set, ScriptRealm& realm, const std::string& font,
                              const std::optional<DomString>& text);
DomResult<bool> CheckFonts(css::FontFaceSet& set, const std::string& font, const std::optional<DomString>& text);

}  // namespace bulkhead::web
