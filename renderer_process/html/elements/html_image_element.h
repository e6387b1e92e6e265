#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "renderer_process/html/elements/named_element.h"
#include "renderer_process/html/images/image_loader.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-img-element
class HtmlImageElement final : public NamedElement {
 public:
  explicit HtmlImageElement(dom::Document& document);
  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "img"_name); }
  void Trace(Visitor* visitor) const override;

  ImageLoader& Loader() { return loader_; }
  const std::shared_ptr<const image::Image>& GetImage() const { return loader_.GetImage(); }
  float Density() const { return loader_.Density(); }
  bool IsBroken() const { return loader_.IsBroken(); }

  bool Complete() const { return !loader_.IsLoading(); }
  uint32_t NaturalWidth() const;
  uint32_t NaturalHeight() const;
  const std::string& CurrentSrc() const { return loader_.CurrentSrc(); }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
  void Adopted() override;

  ImageLoader loader_;
};

}  // namespace bulkhead::html
