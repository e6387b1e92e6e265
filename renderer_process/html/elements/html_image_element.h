#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "renderer_process/html/elements/named_element.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-img-element
// The document's observers get ElementContentChanged() when GetImage() or IsBroken() changes.
class HtmlImageElement final : public NamedElement {
 public:
  explicit HtmlImageElement(dom::Document& document);

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "img"_name); }

  // Null while loading, if broken, and without a source.
  const std::shared_ptr<const image::Image>& GetImage() const { return image_; }
  // Image pixels to a CSS pixel, which srcset can make other than 1.
  float Density() const { return density_; }
  bool IsBroken() const { return broken_; }
  bool IsLoading() const { return loading_; }

  bool Complete() const { return !loading_; }
  uint32_t NaturalWidth() const;
  uint32_t NaturalHeight() const;
  const std::string& CurrentSrc() const { return current_src_; }

  void UpdateImageData();

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void InsertedIntoDocument() override;
  void Adopted() override;
  void Load();
  void Present(std::string url, const std::shared_ptr<const image::Image>& image, float density);

  std::shared_ptr<const image::Image> image_;
  std::string current_src_;
  uint32_t request_ = 0;  // Counts requests, so that the answer to an outdated one is ignored.
  float density_ = 1;
  bool broken_ = false;
  bool loading_ = false;
};

}  // namespace bulkhead::html
