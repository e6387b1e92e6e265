#include "renderer_process/html/elements/html_canvas_element.h"

#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

void HtmlCanvasElement::Trace(Visitor* visitor) const {
  HtmlElement::Trace(visitor);
  visitor->Trace(context_);
}

Size HtmlCanvasElement::BitmapSize() const {
  return {static_cast<int>(ParseNonNegativeInteger(AttributeValue("width"_name)).value_or(300)),
          static_cast<int>(ParseNonNegativeInteger(AttributeValue("height"_name)).value_or(150))};
}

void HtmlCanvasElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (context_ && (name == "width"_name || name == "height"_name)) context_->Reset();
}

}  // namespace bulkhead::html
