#pragma once

#include "renderer_process/dom/node.h"

namespace bulkhead::html {

// Each namespace is declared where it is first needed. https://w3c.github.io/DOM-Parsing/#dfn-xml-serialization
DomString SerializeXml(const dom::Node& root);
// For a place between double quotes.
DomString EscapeXmlAttribute(DomStringView value);

class XmlSerializer final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "XMLSerializer"; }

  DomString SerializeToString(dom::Node& node) const { return SerializeXml(node); }
};

}  // namespace bulkhead::html
