#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "renderer_process/dom/document.h"

namespace bulkhead::html {

// Fills an empty document that has no host, with Expat. It fetches no external entity. The error has the line and the
// column. Without `encoding`, the bytes declare their own. https://html.spec.whatwg.org/#xml-parser
std::expected<void, std::string> ParseXml(std::string_view bytes, dom::Document& document,
                                          const char* encoding = nullptr);

}  // namespace bulkhead::html
