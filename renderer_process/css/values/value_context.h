#pragma once

#include <string_view>

#include "base/geometry.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/values/viewport.h"

namespace bulkhead {
class Url;
}

namespace bulkhead::css {

class StyleClient;
class RegisteredProperties;
class StyleImageLoader;

// What a value needs to become a computed value. Each grammar goes from tokens to the computed value in one step: it
// runs once with this context's defaults, to learn whether a declaration is valid, and again for each distinct style.
struct ValueContext {
  const ComputedStyle* style = &InitialStyle();  // The one being made. Its font is ready before anything else.
  const ComputedStyle* parent = &InitialStyle();
  const ComputedStyle* root = &InitialStyle();
  Viewport viewport = {};
  StyleClient* client = nullptr;
  StyleImageLoader* images = nullptr;  // Null where nothing should be fetched.
  const text::WebFonts* web_fonts = nullptr;
  const Url* base_url = nullptr;
  const RegisteredProperties* registered = nullptr;
  // Inside a relative colour: the names of its origin's channels and alpha, as in keyword_names.h, and their values.
  std::string_view channel_names = {};
  const double* channel_values = nullptr;

  // https://quirks.spec.whatwg.org/#css, for the properties that each applies to.
  bool allows_unitless_lengths = false;
  bool allows_hashless_colors = false;

  // Set by the grammar, so that `0` can be written back as `0px`.
  bool saw_unitless_length = false;
};

}  // namespace bulkhead::css
