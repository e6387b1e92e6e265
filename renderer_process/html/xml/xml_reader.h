#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/names.h"
#include "renderer_process/html/parser/input_stream.h"

struct XML_ParserStruct;

namespace bulkhead::html {

struct XmlToken {
  enum class Type : uint8_t { kStartTag, kEndTag, kText, kCdata, kComment, kInstruction, kDoctype, kError };

  Type type;
  dom::QualifiedName name = {};  // Of an element or a doctype, or an instruction's target.
  DomString text = {};           // Also an error's message, or a doctype's public identifier.
  DomString system_id = {};
  std::vector<dom::Attribute> attributes = {};
  TextPosition position = {};  // Where the content of a <script> starts.
};

// Turns XML into a queue of tokens with Expat, so that no script ever runs inside that library. Nothing follows an
// error. It loads no external entity, and bounds the growth of internal ones.
class XmlReader {
 public:
  // `encoding` overrides the one that the bytes declare, unless it is null.
  explicit XmlReader(const char* encoding = "UTF-8");
  ~XmlReader();
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;

  void Feed(std::string_view bytes, bool at_end);
  std::optional<XmlToken> Next();

 private:
  static XmlReader& Of(void* self);
  void Add(XmlToken token);
  void AddStartTag(const char* name, const char** attributes);
  void FlushText();
  void CountOutput(size_t size);
  void Fail(std::string_view reason);

  XML_ParserStruct* parser_;
  std::deque<XmlToken> tokens_;
  std::string text_;
  std::vector<dom::Attribute> declarations_;  // The xmlns attributes of the coming start tag.
  size_t input_size_ = 0;
  size_t output_size_ = 0;
  size_t depth_ = 0;
  bool in_doctype_ = false;
  bool failed_ = false;
};

}  // namespace bulkhead::html
