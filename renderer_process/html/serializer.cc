#include "renderer_process/html/serializer.h"

#include <algorithm>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/html/elements/html_template_element.h"

namespace bulkhead::html {
namespace {

// https://html.spec.whatwg.org/#serializes-as-void
bool SerializesAsVoid(const dom::Node& node) {
  if (!HtmlElement::IsInstance(node)) return false;
  switch (static_cast<const dom::Element&>(node).LocalName().Known()) {
    case "area"_name:
    case "base"_name:
    case "basefont"_name:
    case "bgsound"_name:
    case "br"_name:
    case "col"_name:
    case "embed"_name:
    case "frame"_name:
    case "hr"_name:
    case "img"_name:
    case "input"_name:
    case "keygen"_name:
    case "link"_name:
    case "meta"_name:
    case "param"_name:
    case "source"_name:
    case "track"_name:
    case "wbr"_name: return true;
    default: return false;
  }
}

// The parser reads no character references in these.
bool HoldsLiteralText(const dom::Element* element) {
  if (!element || !element->IsHtml()) return false;
  switch (element->LocalName().Known()) {
    case "style"_name:
    case "script"_name:
    case "xmp"_name:
    case "iframe"_name:
    case "noembed"_name:
    case "noframes"_name:
    case "plaintext"_name: return true;
    case "noscript"_name: return element->NodeDocument().Host() != nullptr;
    default: return false;
  }
}

const dom::Node* FirstSerializedChild(const dom::Node& node) {
  if (const auto* element = dom::As<HtmlTemplateElement>(&node)) return element->Content().FirstChild();
  return node.HasChildNodes() && !SerializesAsVoid(node) ? node.FirstChild() : nullptr;
}

const dom::Element& SerializedParent(const dom::Node& node) {
  const auto* content = dom::As<dom::DocumentFragment>(node.Parent());
  return content ? *content->Host() : *node.ParentElement();
}

class Serializer {
 public:
  DomString Take() { return out_.Take(); }

  void AppendTree(const dom::Node& root) {
    for (const dom::Node* node = &root;; node = node->NextSibling()) {
      AppendStart(*node);
      while (const dom::Node* child = FirstSerializedChild(*node)) AppendStart(*(node = child));
      if (node->IsElement() && !SerializesAsVoid(*node)) AppendEndTag(static_cast<const dom::Element&>(*node));
      while (node != &root && !node->NextSibling()) {
        const dom::Element& parent = SerializedParent(*node);
        AppendEndTag(parent);
        node = &parent;
      }
      if (node == &root) return;
    }
  }

 private:
  template <typename... Pieces>
  void Append(const Pieces&... pieces) {
    (out_.Append(pieces), ...);
  }

  void AppendStart(const dom::Node& node) {
    if (const auto* element = dom::As<dom::Element>(&node)) return AppendStartTag(*element);
    if (const auto* doctype = dom::As<dom::DocumentType>(&node)) return Append("<!DOCTYPE ", doctype->Name(), u'>');
    const DomString& data = static_cast<const dom::CharacterData&>(node).Data();
    if (node.IsText()) return HoldsLiteralText(node.ParentElement()) ? Append(data) : AppendEscaped(data, false);
    if (node.Type() == dom::NodeType::kComment) return Append("<!--", data, "-->");
    Append("<?", node.NodeName(), u' ', data, u'>');
  }

  void AppendStartTag(const dom::Element& element) {
    Append(u'<');
    AppendTagName(element);
    for (const dom::Attribute& attribute : element.Attributes()) {
      Append(u' ');
      AppendAttributeName(attribute);
      Append(u'=', u'"');
      AppendEscaped(attribute.value, /*in_attribute=*/true);
      Append(u'"');
    }
    Append(u'>');
  }

  void AppendEndTag(const dom::Element& element) {
    Append(u'<', u'/');
    AppendTagName(element);
    Append(u'>');
  }

  void AppendTagName(const dom::Element& element) {
    const dom::Namespace name_space = element.GetNamespace();
    if (name_space >= dom::Namespace::kHtml && name_space <= dom::Namespace::kMathMl)
      return Append(element.LocalName().View());
    Append(element.QualifiedName().View());
  }

  // https://html.spec.whatwg.org/#attribute's-serialized-name
  void AppendAttributeName(const dom::Attribute& attribute) {
    if (attribute.namespace_uri.empty()) return Append(attribute.name.View());
    switch (dom::ClassifyNamespace(attribute.namespace_uri)) {
      case dom::Namespace::kXml: return Append("xml:", attribute.LocalName().View());
      case dom::Namespace::kXLink: return Append("xlink:", attribute.LocalName().View());
      default: return Append(attribute.name.View());
    }
  }

  // https://html.spec.whatwg.org/#escapingString
  void AppendEscaped(DomStringView text, bool in_attribute) {
    text.Visit([&](auto units) {
      for (auto at = units.begin();;) {
        const auto special = std::find_if(at, units.end(), [in_attribute](char16_t c) {
          return c == '&' || c == '<' || c == '>' || c == 0xA0 || (c == '"' && in_attribute);
        });
        Append(DomStringView(decltype(units)(at, special)));
        if (special == units.end()) return;
        Append(ReferenceFor(*special));
        at = special + 1;
      }
    });
  }

  static DomStringView ReferenceFor(char16_t c) {
    switch (c) {
      case '&': return "&amp;";
      case '<': return "&lt;";
      case '>': return "&gt;";
      case '"': return "&quot;";
      default: return "&nbsp;";
    }
  }

  DomStringBuilder out_;
};

}  // namespace

DomString SerializeChildren(const dom::Node& parent) {
  Serializer serializer;
  for (const dom::Node* child = FirstSerializedChild(parent); child; child = child->NextSibling()) {
    serializer.AppendTree(*child);
  }
  return serializer.Take();
}

DomString SerializeNode(const dom::Node& node) {
  if (!node.IsElement() && !node.IsCharacterData() && !node.IsDocumentType()) return SerializeChildren(node);
  Serializer serializer;
  serializer.AppendTree(node);
  return serializer.Take();
}

}  // namespace bulkhead::html
