#include "renderer_process/html/xml/xml_serializer.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/serializer.h"

namespace bulkhead::html {
namespace {

void AppendEscapedXml(DomStringBuilder& out, DomStringView text, bool in_attribute) {
  for (const char16_t unit : text) {
    if (unit == '&' || unit == '<' || unit == '>') {
      out.Append(unit == '&' ? DomStringView("&amp;") : unit == '<' ? DomStringView("&lt;") : DomStringView("&gt;"));
    } else if (in_attribute && unit == '"') {
      out.Append("&quot;");
    } else if (in_attribute && (unit == '\t' || unit == '\n' || unit == '\r')) {
      out.AppendUtf8("&#" + std::to_string(unit) + ';');
    } else {
      out.Append(unit);
    }
  }
}

class XmlWriter {
 public:
  DomString Write(const dom::Node& root) {
    for (const dom::Node* node = &root;; node = node->NextSibling()) {
      for (; WriteStart(*node); node = FirstChildOf(*node))
        open_.emplace_back(node, std::exchange(scope_start_, bindings_.size()));
      for (; !open_.empty() && !node->NextSibling(); open_.pop_back()) {
        node = open_.back().first;
        scope_start_ = open_.back().second;
        WriteEnd(*node);
      }
      if (open_.empty()) return out_.Take();
    }
  }

 private:
  struct Binding {
    Atom prefix;
    Atom uri;
  };

  static const dom::Node* FirstChildOf(const dom::Node& node) {
    const auto* holder = dom::As<HtmlTemplateElement>(&node);
    return (holder ? static_cast<const dom::Node&>(holder->Content()) : node).FirstChild();
  }

  void Append(const auto&... pieces) { (out_.Append(pieces), ...); }

  void AppendAttribute(const Atom& prefix, const Atom& name, DomStringView value) {
    Append(u' ', prefix.View(), prefix.empty() ? DomStringView() : DomStringView(":"), name.View(), "=\"");
    AppendEscapedXml(out_, value, /*in_attribute=*/true);
    Append(u'"');
  }

  Atom UriOf(const Atom& prefix) const {
    const auto innermost = std::views::reverse(bindings_);
    const auto found = std::ranges::find(innermost, prefix, &Binding::prefix);
    return found == innermost.end() ? Atom() : found->uri;
  }

  void Declare(const Atom& prefix, const Atom& uri) {
    bindings_.push_back({prefix, uri});
    prefix.empty() ? AppendAttribute({}, "xmlns"_name, uri.View()) : AppendAttribute("xmlns"_name, prefix, uri.View());
  }

  // An attribute in a namespace must have a prefix.
  Atom PrefixFor(const dom::Attribute& attribute) {
    Atom prefix = attribute.Prefix();
    if (!prefix.empty() && UriOf(prefix) == attribute.namespace_uri) return prefix;
    for (const Binding& known : bindings_) {
      if (!known.prefix.empty() && UriOf(known.prefix) == attribute.namespace_uri) return known.prefix;
    }
    while (prefix.empty() || !UriOf(prefix).empty()) prefix = Atom::FromUtf8("ns" + std::to_string(++made_prefixes_));
    Declare(prefix, attribute.namespace_uri);
    return prefix;
  }

  void WriteStartTag(const dom::Element& element) {
    const Atom prefix = element.Prefix().value_or(Atom());
    const Atom uri = element.NamespaceUri().value_or(Atom());
    // The prefix that an attribute declares, unless that would contradict the element's own name.
    const auto declared_by = [&](const dom::Attribute& attribute) -> std::optional<Atom> {
      if (attribute.name != "xmlns"_name && dom::ClassifyNamespace(attribute.namespace_uri) != dom::Namespace::kXmlns)
        return std::nullopt;
      return attribute.name == "xmlns"_name ? Atom() : attribute.LocalName();
    };
    const auto contradicts = [&](const dom::Attribute& attribute) {
      return declared_by(attribute) == prefix && attribute.value != uri.View();
    };

    Append(u'<', element.QualifiedName().View());
    for (const dom::Attribute& attribute : element.Attributes()) {
      if (declared_by(attribute) && !contradicts(attribute))
        bindings_.push_back({*declared_by(attribute), Atom(attribute.value)});
    }
    if (UriOf(prefix) != uri) Declare(prefix, uri);
    for (const dom::Attribute& attribute : element.Attributes()) {
      if (contradicts(attribute)) continue;
      const bool is_plain = attribute.namespace_uri.empty() || declared_by(attribute);
      AppendAttribute(is_plain ? Atom() : PrefixFor(attribute), is_plain ? attribute.name : attribute.LocalName(),
                      attribute.value);
    }
  }

  // Returns whether it has children to write. Otherwise it is complete.
  bool WriteStart(const dom::Node& node) {
    bindings_.resize(scope_start_);
    if (const auto* element = dom::As<dom::Element>(&node)) {
      WriteStartTag(*element);
      const bool is_empty = !FirstChildOf(node);
      if (is_empty && (!element->IsHtml() || SerializesAsVoid(node))) {
        Append(element->IsHtml() ? DomStringView(" />") : DomStringView("/>"));
        return false;
      }
      Append(u'>');
      if (is_empty) WriteEnd(node);
    } else if (const auto* doctype = dom::As<dom::DocumentType>(&node)) {
      Append("<!DOCTYPE ", doctype->Name());
      if (!doctype->PublicId().empty()) Append(" PUBLIC \"", doctype->PublicId(), u'"');
      if (!doctype->SystemId().empty())
        Append(doctype->PublicId().empty() ? DomStringView(" SYSTEM \"") : DomStringView(" \""), doctype->SystemId(),
               u'"');
      Append(u'>');
    } else if (const auto* section = dom::As<dom::CdataSection>(&node)) {
      Append("<![CDATA[", section->Data(), "]]>");
    } else if (node.IsText()) {
      AppendEscapedXml(out_, dom::As<dom::Text>(&node)->Data(), /*in_attribute=*/false);
    } else if (const auto* data = dom::As<dom::CharacterData>(&node)) {
      node.Type() == dom::NodeType::kComment ? Append("<!--", data->Data(), "-->")
                                             : Append("<?", node.NodeName(), u' ', data->Data(), "?>");
    }
    return FirstChildOf(node) != nullptr;
  }

  void WriteEnd(const dom::Node& node) {
    if (const auto* element = dom::As<dom::Element>(&node)) Append("</", element->QualifiedName().View(), u'>');
  }

  DomStringBuilder out_;
  std::vector<Binding> bindings_ = {{"xml"_name, dom::NamespaceUri(dom::Namespace::kXml)}};
  size_t scope_start_ = 1;  // How many of the bindings the ancestors have made.
  std::vector<std::pair<const dom::Node*, size_t>> open_;
  int made_prefixes_ = 0;
};

}  // namespace

DomString SerializeXml(const dom::Node& root) { return XmlWriter().Write(root); }

DomString EscapeXmlAttribute(DomStringView value) {
  DomStringBuilder out;
  AppendEscapedXml(out, value, /*in_attribute=*/true);
  return out.Take();
}

}  // namespace bulkhead::html
