#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

struct ImageSource {
  DomString url;
  float density = 1;  // Image pixels to a CSS pixel.
};

// A candidate with a width, as in "a.png 800w", gets the density at which it would fill `slot_width`.
// https://html.spec.whatwg.org/#parse-a-srcset-attribute
std::vector<ImageSource> ParseSrcset(DomStringView srcset, float slot_width);

// Picks from an <img>'s src and srcset, and the <source>s of its <picture>, for a screen of density 1.
// https://html.spec.whatwg.org/#select-an-image-source
std::optional<ImageSource> SelectImageSource(const dom::Element& image);

// The same for the attributes of one <source> or <img>.
std::optional<ImageSource> BestOfSource(std::span<const dom::Attribute> source, dom::Document& document);
std::optional<ImageSource> BestOfImage(std::span<const dom::Attribute> image, dom::Document& document);

}  // namespace bulkhead::html
