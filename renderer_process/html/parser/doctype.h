#pragma once

#include <string_view>

#include "renderer_process/dom/document.h"
#include "renderer_process/html/parser/token.h"

namespace bulkhead::html {

// The tokenizer's DOCTYPE states. All of them stop at the first '>', so they can run on the text between that and
// "<!DOCTYPE". `closed` is false if the input ended first. https://html.spec.whatwg.org/#doctype-state
Doctype ReadDoctype(std::u16string_view text, bool closed);

// https://html.spec.whatwg.org/#the-initial-insertion-mode
dom::QuirksMode QuirksModeFor(const Doctype& doctype);

}  // namespace bulkhead::html
