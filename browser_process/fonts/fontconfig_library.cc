#include "browser_process/fonts/fontconfig_library.h"

#include <dlfcn.h>

namespace bulkhead::browser {

std::optional<FontconfigLibrary> FontconfigLibrary::Load() {
  void* handle = dlopen("libfontconfig.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return std::nullopt;
  FontconfigLibrary library{};
  bool complete = true;
  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    complete = complete && function;
  };
  bind(library.char_set_has_char, "FcCharSetHasChar");
  bind(library.config_create, "FcConfigCreate");
  bind(library.config_destroy, "FcConfigDestroy");
  bind(library.config_get_fonts, "FcConfigGetFonts");
  bind(library.config_parse_and_load, "FcConfigParseAndLoad");
  bind(library.config_set_current, "FcConfigSetCurrent");
  bind(library.config_substitute, "FcConfigSubstitute");
  bind(library.default_substitute, "FcDefaultSubstitute");
  bind(library.font_set_destroy, "FcFontSetDestroy");
  bind(library.font_sort, "FcFontSort");
  bind(library.pattern_add_string, "FcPatternAddString");
  bind(library.pattern_create, "FcPatternCreate");
  bind(library.pattern_destroy, "FcPatternDestroy");
  bind(library.pattern_get_char_set, "FcPatternGetCharSet");
  bind(library.pattern_get_integer, "FcPatternGetInteger");
  bind(library.pattern_get_string, "FcPatternGetString");
  bind(library.weight_to_open_type, "FcWeightToOpenType");
  return complete ? std::optional(library) : std::nullopt;
}

}  // namespace bulkhead::browser
