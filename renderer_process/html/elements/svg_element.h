#pragma once

#include <string_view>
#include <vector>

#include "renderer_process/html/elements/markup_element.h"

namespace bulkhead::html {

// Any SVG element but <script> and <style>. layout/svg/ gives them their shapes.
// https://svgwg.org/svg2-draft/types.html#InterfaceSVGElement
class SvgElement final : public MarkupElement {
 public:
  SvgElement(dom::Document& document, const Atom& local_name)
      : MarkupElement(document, local_name, dom::Namespace::kSvg) {
    if (local_name == "image"_name) WantTreeSteps();
  }
  std::string_view InterfaceName() const override;
  void CollectPresentationalHints(std::vector<dom::PresentationalHint>& hints) const override;
  bool IsPresentationalAttribute(const Atom& name) const override;

 private:
  void InsertedIntoDocument() override;
};

// Its `href`, or else its `xlink:href`.
DomString HrefOfSvg(const dom::Element& element);

inline bool IsSvg(const dom::Node* node) {
  return node && node->IsElement() && static_cast<const dom::Element*>(node)->GetNamespace() == dom::Namespace::kSvg;
}

// An <svg> that is a box of CSS's, as against one inside another.
inline bool IsOutermostSvg(const dom::Element& element) {
  return IsSvg(&element) && element.LocalName() == "svg"_name && !IsSvg(element.Parent());
}

}  // namespace bulkhead::html
