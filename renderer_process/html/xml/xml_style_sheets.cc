#include "renderer_process/html/xml/xml_style_sheets.h"

#include <unordered_map>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_observer.h"
#include "renderer_process/html/elements/sheet_owner.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/xml/xml_reader.h"

namespace bulkhead::html {
namespace {

class XmlStyleSheets final : public GcObject, public dom::DocumentObserver {
 public:
  void Trace(Visitor* visitor) const override {
    for (const auto& [instruction, sheet] : sheets_) visitor->Trace(sheet);
  }

 private:
  void NodeInserted(dom::Node& node) override {
    const auto* instruction = dom::As<dom::ProcessingInstruction>(&node);
    if (!instruction || instruction->Target() != "xml-stylesheet" || !node.Parent()->IsDocument()) return;
    const HtmlDocument& document = HtmlDocument::Of(node);
    const Nullable<DomString> href = PseudoAttribute(*instruction, "href"_name);
    const std::optional<Url> url = href && document.Host() ? document.ParseUrl(*href) : std::nullopt;
    const DomString type = PseudoAttribute(*instruction, "type"_name).value_or(DomString());
    const bool is_alternate = PseudoAttribute(*instruction, "alternate"_name).value_or(DomString()) == "yes";
    if (!url || is_alternate || !(type.empty() || type == "text/css")) return;
    (sheets_[&node] = Make<SheetOwner>(node))->SetFromUrl(*url, document.GetReadiness() == Readiness::kLoading);
  }

  void NodeWillBeRemoved(dom::Node& node) override {
    if (const auto entry = sheets_.extract(&node)) entry.mapped()->Clear();
  }

  void TextChanged(dom::CharacterData& node) override {
    NodeWillBeRemoved(node);
    NodeInserted(node);
  }

  std::unordered_map<const dom::Node*, Member<SheetOwner>> sheets_;
};

}  // namespace

void FollowXmlStyleSheets(dom::Document& document) {
  XmlStyleSheets* sheets = Make<XmlStyleSheets>();
  document.SetPart(dom::DocumentSlot::kXmlStyleSheets, sheets);
  document.AddObserver(*sheets);
}

Nullable<DomString> PseudoAttribute(const dom::ProcessingInstruction& instruction, const Atom& name) {
  XmlReader reader;
  reader.Feed("<tag " + instruction.Data().ToUtf8() + "/>", /*at_end=*/true);
  if (const std::optional<XmlToken> tag = reader.Next()) {
    for (const dom::Attribute& attribute : tag->attributes) {
      if (attribute.name == name) return attribute.value;
    }
  }
  return {};
}

}  // namespace bulkhead::html
