#pragma once

#include <vector>

#include "renderer_process/dom/element.h"
#include "renderer_process/html/xml/xml_reader.h"

namespace bulkhead::html {

// Turns XML tokens into the descendants of a document or a fragment. https://html.spec.whatwg.org/#xml-parser
class XmlTreeBuilder final : public GcObject {
 public:
  explicit XmlTreeBuilder(dom::Node& root) : open_{&root} {}
  void Trace(Visitor* visitor) const override { TraceAll(visitor, open_); }

  // Returns the <script> that the token has closed, if it has.
  dom::Element* Process(XmlToken& token);

 private:
  dom::Node& Container() const;
  void Append(dom::Node& node);
  void Open(XmlToken& token);
  dom::Element* Close();

  std::vector<Member<dom::Node>> open_;  // The root, and then the open elements.
};

}  // namespace bulkhead::html
