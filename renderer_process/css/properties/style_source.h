#pragma once

#include <memory>
#include <string>

#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/platform/ref_ptr.h"

namespace bulkhead {
class Url;
}

namespace bulkhead::css {

// What the meaning of a piece of CSS depends on, besides its text.
struct ParserContext {
  std::shared_ptr<const Url> base_url = nullptr;
  bool quirks = false;
};

// Tokens that declarations point into, and keep alive.
struct StyleSource : RefCounted<StyleSource> {
  StyleSource(std::string text, ParserContext parser_context)
      : tokens(std::move(text)), context(std::move(parser_context)) {}

  TokenList tokens;
  ParserContext context;
};
using SourcePtr = RefPtr<StyleSource>;

}  // namespace bulkhead::css
