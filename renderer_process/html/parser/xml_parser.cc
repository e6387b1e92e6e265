#include "renderer_process/html/parser/xml_parser.h"

#include <expat.h>

#include <memory>
#include <vector>

#include "base/ascii.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::html {
namespace {

// No name or namespace can hold it.
constexpr char kXmlNameSeparator = '\x01';

// Expat gives "local", "namespace|local" or "namespace|local|prefix".
dom::QualifiedName SplitXmlName(std::string_view name) {
  const std::vector<std::string_view> parts = Split(name, kXmlNameSeparator);
  if (parts.size() == 1) return {{}, {}, Atom::FromUtf8(name)};
  return {Atom::FromUtf8(parts[0]), parts.size() > 2 ? Atom::FromUtf8(parts[2]) : Atom(), Atom::FromUtf8(parts[1])};
}

class XmlTreeBuilder {
 public:
  XmlTreeBuilder(XML_Parser parser, dom::Document& document) : document_(document), parent_(&document) {
    XML_SetUserData(parser, this);
    XML_SetReturnNSTriplet(parser, XML_TRUE);
    XML_SetStartNamespaceDeclHandler(parser, [](void* self, const char* prefix, const char* uri) {
      Of(self).attributes_.push_back({Atom::FromUtf8(prefix ? "xmlns:" + std::string(prefix) : "xmlns"),
                                      DomString::FromUtf8(uri ? uri : ""), dom::NamespaceUri(dom::Namespace::kXmlns)});
    });
    XML_SetElementHandler(
        parser, [](void* self, const char* name, const char** attributes) { Of(self).Open(name, attributes); },
        [](void* self, const char*) { Of(self).Close(); });
    XML_SetCharacterDataHandler(parser,
                                [](void* self, const char* text, int size) { Of(self).text_.append(text, size); });
    XML_SetCommentHandler(parser, [](void* self, const char* text) {
      Of(self).Append(Of(self).document_.CreateComment(DomString::FromUtf8(text)));
    });
    XML_SetProcessingInstructionHandler(parser, [](void* self, const char* target, const char* data) {
      const auto node =
          Of(self).document_.CreateProcessingInstruction(DomString::FromUtf8(target), DomString::FromUtf8(data));
      if (node) Of(self).Append(**node);
    });
  }

 private:
  static XmlTreeBuilder& Of(void* self) { return *static_cast<XmlTreeBuilder*>(self); }

  void FlushText() {
    if (!text_.empty())
      dom::TreeMutation::Insert(document_.CreateTextNode(DomString::FromUtf8(text_)), *parent_, nullptr);
    text_.clear();
  }

  void Append(dom::Node& node) {
    FlushText();
    dom::TreeMutation::Insert(node, *parent_, nullptr);
  }

  void Open(const char* name, const char** attributes) {
    for (; *attributes; attributes += 2) {
      const auto [uri, prefix, local] = SplitXmlName(attributes[0]);
      attributes_.push_back({prefix.empty() ? local : Atom::FromUtf8(prefix.ToUtf8() + ':' + local.ToUtf8()),
                             DomString::FromUtf8(attributes[1]), uri});
    }
    dom::Element& element = document_.NewElement(SplitXmlName(name));
    element.TakeAttributes(attributes_);
    attributes_.clear();
    Append(element);
    parent_ = &element;
  }

  void Close() {
    FlushText();
    parent_ = parent_->Parent();
  }

  dom::Document& document_;
  dom::Node* parent_;
  std::string text_;
  std::vector<dom::Attribute> attributes_;
};

}  // namespace

std::expected<void, std::string> ParseXml(std::string_view bytes, dom::Document& document, const char* encoding) {
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreateNS(encoding, kXmlNameSeparator), XML_ParserFree);
  XmlTreeBuilder builder(parser.get(), document);
  if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), XML_TRUE) == XML_STATUS_OK) return {};
  return std::unexpected("error on line " + std::to_string(XML_GetCurrentLineNumber(parser.get())) + " at column " +
                         std::to_string(XML_GetCurrentColumnNumber(parser.get()) + 1) + ": " +
                         XML_ErrorString(XML_GetErrorCode(parser.get())));
}

}  // namespace bulkhead::html
