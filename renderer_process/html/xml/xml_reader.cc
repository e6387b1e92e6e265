#include "renderer_process/html/xml/xml_reader.h"

#include <expat.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/ascii.h"
#include "base/check.h"
#include "renderer_process/html/parser/character_reference.h"

namespace bulkhead::html {
namespace {

// No name or namespace can hold it.
constexpr char kXmlNameSeparator = '\x01';
// As in Chromium.
constexpr size_t kMaxXmlDepth = 5000;
// Expat bounds entities by these figures. We do the same for default attributes and for namespaces.
constexpr size_t kUncountedXmlOutput = size_t{8} << 20;
constexpr size_t kMaxXmlGrowth = 100;

// These stand for a DTD of HTML's named characters. https://html.spec.whatwg.org/#parsing-xhtml-documents
constexpr std::string_view kXhtmlPublicIds[] = {
    "-//W3C//DTD XHTML 1.0 Transitional//EN",
    "-//W3C//DTD XHTML 1.1//EN",
    "-//W3C//DTD XHTML 1.0 Strict//EN",
    "-//W3C//DTD XHTML 1.0 Frameset//EN",
    "-//W3C//DTD XHTML Basic 1.0//EN",
    "-//W3C//DTD XHTML 1.1 plus MathML 2.0//EN",
    "-//W3C//DTD XHTML 1.1 plus MathML 2.0 plus SVG 1.1//EN",
    "-//W3C//DTD MathML 2.0//EN",
    "-//WAPFORUM//DTD XHTML Mobile 1.0//EN",
    "-//WAPFORUM//DTD XHTML Mobile 1.1//EN",
    "-//WAPFORUM//DTD XHTML Mobile 1.2//EN",
};

// Any other external entity is empty.
int ReadExternalEntity(XML_Parser parser, const char* context, const char*, const char*, const char* public_id) {
  if (context || !public_id || !std::ranges::contains(kXhtmlPublicIds, std::string_view(public_id)))
    return XML_STATUS_OK;
  XML_Parser inner = XML_ExternalEntityParserCreate(parser, nullptr, "UTF-8");
  if (!inner) return XML_STATUS_ERROR;
  const std::string dtd = NamedReferencesAsDtd();
  const XML_Status status = XML_Parse(inner, dtd.data(), static_cast<int>(dtd.size()), XML_TRUE);
  XML_ParserFree(inner);
  return status;
}

// Expat gives "local", "namespace|local" or "namespace|local|prefix".
dom::QualifiedName SplitXmlName(std::string_view name) {
  const std::vector<std::string_view> parts = Split(name, kXmlNameSeparator);
  if (parts.size() == 1) return {{}, {}, Atom::FromUtf8(name)};
  return {Atom::FromUtf8(parts[0]), parts.size() > 2 ? Atom::FromUtf8(parts[2]) : Atom(), Atom::FromUtf8(parts[1])};
}

DomString TextOrEmpty(const char* text) { return DomString::FromUtf8(text ? text : ""); }

}  // namespace

XmlReader::XmlReader(const char* encoding) : parser_(XML_ParserCreateNS(encoding, kXmlNameSeparator)) {
  using enum XmlToken::Type;
  CHECK(parser_);
  XML_SetUserData(parser_, this);
  XML_SetReturnNSTriplet(parser_, XML_TRUE);
  XML_SetParamEntityParsing(parser_, XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE);
  XML_SetExternalEntityRefHandler(parser_, ReadExternalEntity);
  XML_SetSkippedEntityHandler(parser_, [](void* self, const char* name, int is_parameter) {
    if (!is_parameter) Of(self).Fail("undefined entity '" + std::string(name) + "'");
  });
  XML_SetDoctypeDeclHandler(
      parser_,
      [](void* self, const char* name, const char* system_id, const char* public_id, int) {
        Of(self).Add({kDoctype, SplitXmlName(name), TextOrEmpty(public_id), TextOrEmpty(system_id)});
        Of(self).in_doctype_ = true;
      },
      [](void* self) { Of(self).in_doctype_ = false; });
  XML_SetStartNamespaceDeclHandler(parser_, [](void* self, const char* prefix, const char* uri) {
    Of(self).declarations_.push_back({Atom::FromUtf8(prefix ? "xmlns:" + std::string(prefix) : "xmlns"),
                                      TextOrEmpty(uri), dom::NamespaceUri(dom::Namespace::kXmlns)});
  });
  XML_SetElementHandler(
      parser_, [](void* self, const char* name, const char** attributes) { Of(self).AddStartTag(name, attributes); },
      [](void* self, const char*) {
        --Of(self).depth_;
        Of(self).Add({kEndTag});
      });
  XML_SetCharacterDataHandler(parser_,
                              [](void* self, const char* text, int size) { Of(self).text_.append(text, size); });
  XML_SetCdataSectionHandler(
      parser_, [](void* self) { Of(self).FlushText(); },
      [](void* self) { Of(self).Add({kCdata, {}, DomString::FromUtf8(std::exchange(Of(self).text_, {}))}); });
  XML_SetCommentHandler(parser_, [](void* self, const char* text) { Of(self).Add({kComment, {}, TextOrEmpty(text)}); });
  XML_SetProcessingInstructionHandler(parser_, [](void* self, const char* target, const char* data) {
    Of(self).Add({kInstruction, SplitXmlName(target), TextOrEmpty(data)});
  });
}

XmlReader::~XmlReader() { XML_ParserFree(parser_); }

XmlReader& XmlReader::Of(void* self) { return *static_cast<XmlReader*>(self); }

void XmlReader::Feed(std::string_view bytes, bool at_end) {
  input_size_ += bytes.size();
  if (!failed_ && XML_Parse(parser_, bytes.data(), static_cast<int>(bytes.size()), at_end) != XML_STATUS_OK)
    Fail(XML_ErrorString(XML_GetErrorCode(parser_)));
}

std::optional<XmlToken> XmlReader::Next() {
  if (tokens_.empty()) return std::nullopt;
  XmlToken token = std::move(tokens_.front());
  tokens_.pop_front();
  return token;
}

void XmlReader::Add(XmlToken token) {
  FlushText();
  if (!failed_ && !in_doctype_) tokens_.push_back(std::move(token));
}

void XmlReader::AddStartTag(const char* name, const char** attributes) {
  if (++depth_ > kMaxXmlDepth) return Fail("elements nest more than " + std::to_string(kMaxXmlDepth) + " deep");
  XmlToken token = {
      .type = XmlToken::Type::kStartTag, .name = SplitXmlName(name), .attributes = std::exchange(declarations_, {})};
  CountOutput(std::strlen(name));
  for (; *attributes; attributes += 2) {
    const auto [uri, prefix, local] = SplitXmlName(attributes[0]);
    token.attributes.push_back({prefix.empty() ? local : Atom::FromUtf8(prefix.ToUtf8() + ':' + local.ToUtf8()),
                                DomString::FromUtf8(attributes[1]), uri});
  }
  for (const dom::Attribute& attribute : token.attributes)
    CountOutput(attribute.name.View().size() + attribute.value.size() + attribute.namespace_uri.View().size());
  if (token.name.local_name == "script"_name) {
    token.position = {static_cast<uint32_t>(XML_GetCurrentLineNumber(parser_) - 1),
                      static_cast<uint32_t>(XML_GetCurrentColumnNumber(parser_) + XML_GetCurrentByteCount(parser_))};
  }
  Add(std::move(token));
}

void XmlReader::FlushText() {
  if (!text_.empty() && !failed_) tokens_.push_back({XmlToken::Type::kText, {}, DomString::FromUtf8(text_)});
  text_.clear();
}

void XmlReader::CountOutput(size_t size) {
  output_size_ += size;
  if (output_size_ > std::max(kUncountedXmlOutput, kMaxXmlGrowth * input_size_))
    Fail(XML_ErrorString(XML_ERROR_AMPLIFICATION_LIMIT_BREACH));
}

void XmlReader::Fail(std::string_view reason) {
  if (std::exchange(failed_, true)) return;
  const std::string message = "error on line " + std::to_string(XML_GetCurrentLineNumber(parser_)) + " at column " +
                              std::to_string(XML_GetCurrentColumnNumber(parser_) + 1) + ": " + std::string(reason);
  tokens_.push_back({XmlToken::Type::kError, {}, DomString::FromUtf8(message)});
  XML_StopParser(parser_, /*resumable=*/XML_FALSE);
}

}  // namespace bulkhead::html
