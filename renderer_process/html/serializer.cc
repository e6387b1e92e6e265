#include "renderer_process/html/serializer.h"

#include <algorithm>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/xml/xml_serializer.h"

namespace bulkhead::html {
namespace {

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

class Serializer {
 public:
  explicit Serializer(const GetHtmlOptions* options = nullptr) : options_(options) {}

  DomString Take() { return out_.Take(); }

  void AppendChildren(const dom::Node& parent) {
    for (const dom::Node* child = FirstChild(parent); child; child = NextSibling(*child)) AppendTree(*child);
  }

  void AppendTree(const dom::Node& root) {
    for (const dom::Node* node = &root;; node = NextSibling(*node)) {
      AppendStart(*node);
      while (const dom::Node* child = FirstChild(*node)) AppendStart(*(node = child));
      if (!SerializesAsVoid(*node)) AppendEnd(*node);
      while (node != &root && !NextSibling(*node)) AppendEnd(*(node = &Parent(*node)));
      if (node == &root) return;
    }
  }

 private:
  template <typename... Pieces>
  void Append(const Pieces&... pieces) {
    (out_.Append(pieces), ...);
  }

  // A shadow root that is written counts as its host's first child.
  const dom::Node* FirstChild(const dom::Node& node) const {
    const dom::ShadowRoot* root = options_ ? node.GetShadowRoot() : nullptr;
    const bool is_chosen = root && ((options_->serializable_shadow_roots && root->Options().serializable) ||
                                    std::ranges::contains(options_->shadow_roots, root));
    return is_chosen ? root : FirstSerializedChild(node);
  }
  static const dom::Node* NextSibling(const dom::Node& node) {
    return node.IsShadowRoot() ? dom::ParentOrHost(node)->FirstChild() : node.NextSibling();
  }
  static const dom::Node& Parent(const dom::Node& node) {
    const dom::Node* parent = dom::ParentOrHost(node);
    const auto* content = parent->IsShadowRoot() ? nullptr : dom::As<dom::DocumentFragment>(parent);
    return content ? *content->Host() : *parent;
  }

  void AppendShadowStart(const dom::ShadowRoot& root) {
    Append("<template shadowrootmode=\"", root.IsClosed() ? DomStringView("closed") : DomStringView("open"), u'"');
    if (root.Options().delegates_focus) Append(" shadowrootdelegatesfocus=\"\"");
    if (root.Options().serializable) Append(" shadowrootserializable=\"\"");
    if (root.Options().clonable) Append(" shadowrootclonable=\"\"");
    Append(u'>');
  }

  void AppendEnd(const dom::Node& node) {
    if (const auto* element = dom::As<dom::Element>(&node)) return AppendEndTag(*element);
    if (node.IsShadowRoot()) Append("</template>");
  }

  void AppendStart(const dom::Node& node) {
    if (const auto* element = dom::As<dom::Element>(&node)) return AppendStartTag(*element);
    if (const auto* root = dom::As<dom::ShadowRoot>(&node)) return AppendShadowStart(*root);
    if (const auto* doctype = dom::As<dom::DocumentType>(&node)) return Append("<!DOCTYPE ", doctype->Name(), u'>');
    const DomString& data = static_cast<const dom::CharacterData&>(node).Data();
    if (node.IsText()) return HoldsLiteralText(node.ParentElement()) ? Append(data) : AppendEscaped(data, false);
    if (node.Type() == dom::NodeType::kComment) return Append("<!--", data, "-->");
    Append("<?", node.NodeName(), u' ', data, u'>');
  }

  void AppendStartTag(const dom::Element& element) {
    Append(u'<');
    AppendTagName(element);
    if (element.RareData() && !dom::IsValueOf(element).empty() && !element.Has("is"_name)) {
      Append(" is=\"");
      AppendEscaped(dom::IsValueOf(element).View(), /*in_attribute=*/true);
      Append(u'"');
    }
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

  const GetHtmlOptions* options_;
  DomStringBuilder out_;
};

}  // namespace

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

DomString SerializeChildren(const dom::Node& parent) {
  if (!parent.NodeDocument().IsHtmlDocument()) {
    DomStringBuilder markup;
    const auto* holder = dom::As<HtmlTemplateElement>(&parent);
    for (const dom::Node& child : dom::ChildrenOf(holder ? holder->Content() : parent))
      markup.Append(SerializeXml(child));
    return markup.Take();
  }
  Serializer serializer;
  serializer.AppendChildren(parent);
  return serializer.Take();
}

DomString GetHtml(const dom::Node& parent, const GetHtmlOptions& options) {
  Serializer serializer(&options);
  serializer.AppendChildren(parent);
  return serializer.Take();
}

DomString SerializeNode(const dom::Node& node) {
  if (!node.NodeDocument().IsHtmlDocument()) return SerializeXml(node);
  if (!node.IsElement() && !node.IsCharacterData() && !node.IsDocumentType()) return SerializeChildren(node);
  Serializer serializer;
  serializer.AppendTree(node);
  return serializer.Take();
}

}  // namespace bulkhead::html
