#pragma once

#include <map>
#include <tuple>

#include "renderer_process/compositor/cairo_support.h"
#include "renderer_process/paint/display_list.h"

namespace bulkhead::compositor {

// Draws glyphs as text that can be selected and searched. Each font is embedded as the outlines that were used, which
// are the very ones on screen, made-up bold and italic included.
class PdfFonts {
 public:
  PdfFonts() = default;
  ~PdfFonts();
  PdfFonts(const PdfFonts&) = delete;
  PdfFonts& operator=(const PdfFonts&) = delete;

  // With the context's source.
  void Show(cairo_t* context, const paint::DrawGlyphs& run);

 private:
  std::map<std::tuple<const text::Typeface*, bool, bool>, cairo_font_face_t*> faces_;
};

}  // namespace bulkhead::compositor
