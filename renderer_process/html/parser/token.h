#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/platform/atom.h"

namespace bulkhead::html {

enum class TokenType : uint8_t { kCharacters, kStartTag, kEndTag, kComment, kDoctype, kEndOfFile };

struct Doctype {
  std::optional<std::u16string> name;
  std::optional<std::u16string> public_id;
  std::optional<std::u16string> system_id;
  bool force_quirks = false;
};

// The tokenizer reuses one token, which holds until it is asked for the next or its input is changed.
struct Token {
  bool IsStartTag(KnownName tag) const { return type == TokenType::kStartTag && name.Known() == tag; }
  bool IsEndTag(KnownName tag) const { return type == TokenType::kEndTag && name.Known() == tag; }
  const DomString* FindAttribute(const Atom& attribute_name) const {
    return dom::FindAttribute(attributes, attribute_name);
  }

  TokenType type = TokenType::kEndOfFile;
  // A comment's data, or a run of characters, where the standard has a token for each. U+0000 is a run of its own.
  std::u16string_view text = {};
  Atom name = {};
  std::vector<dom::Attribute> attributes = {};
  bool self_closing = false;
  Doctype doctype = {};
};

}  // namespace bulkhead::html
