#pragma once

#include <fontconfig/fontconfig.h>

#include <optional>

namespace bulkhead::browser {

// The fontconfig functions that the browser calls. Linking the library would add to every start.
struct FontconfigLibrary {
  // Nothing if the library is missing. It is never unloaded.
  static std::optional<FontconfigLibrary> Load();

  decltype(&FcCharSetHasChar) char_set_has_char;
  decltype(&FcConfigCreate) config_create;
  decltype(&FcConfigDestroy) config_destroy;
  decltype(&FcConfigGetFonts) config_get_fonts;
  decltype(&FcConfigParseAndLoad) config_parse_and_load;
  decltype(&FcConfigSetCurrent) config_set_current;
  decltype(&FcConfigSubstitute) config_substitute;
  decltype(&FcDefaultSubstitute) default_substitute;
  decltype(&FcFontSetDestroy) font_set_destroy;
  decltype(&FcFontSort) font_sort;
  decltype(&FcPatternAddString) pattern_add_string;
  decltype(&FcPatternCreate) pattern_create;
  decltype(&FcPatternDestroy) pattern_destroy;
  decltype(&FcPatternGetCharSet) pattern_get_char_set;
  decltype(&FcPatternGetInteger) pattern_get_integer;
  decltype(&FcPatternGetString) pattern_get_string;
  decltype(&FcWeightToOpenType) weight_to_open_type;
};

}  // namespace bulkhead::browser
