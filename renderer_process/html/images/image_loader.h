#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::html {

// The picture of an <img> or an image button, and the request for it. The document's observers get
// ElementContentChanged() when GetImage() or IsBroken() changes. https://html.spec.whatwg.org/#image-request
class ImageLoader {
 public:
  class Waiter : public GcObject {
   public:
    virtual void DidSettle(bool has_image) = 0;
  };

  // Null for any other element, and for an <input> that has never been an image button.
  static ImageLoader* Of(const dom::Element& element);
  void Trace(Visitor* visitor) const { TraceAll(visitor, waiters_); }

  // https://html.spec.whatwg.org/#update-the-image-data
  void Update(dom::Element& owner);
  // It is told in a later task, once nothing is loading.
  void Await(dom::Element& owner, Waiter& waiter);

  // Null while loading, if broken, and without a source.
  const std::shared_ptr<const image::Image>& GetImage() const { return image_; }
  // Image pixels to a CSS pixel, which srcset can make other than 1.
  float Density() const { return density_; }
  bool IsBroken() const { return broken_; }
  bool IsLoading() const { return loading_; }
  const std::string& CurrentSrc() const { return current_src_; }

 private:
  void Load(dom::Element& owner);
  void Present(dom::Element& owner, std::string url, const std::shared_ptr<const image::Image>& image, float density);
  void TellWaitersSoon(dom::Element& owner);

  std::shared_ptr<const image::Image> image_;
  std::string current_src_;
  std::vector<Member<Waiter>> waiters_;
  uint32_t request_ = 0;  // Counts requests, so that the answer to an outdated one is ignored.
  float density_ = 1;
  bool broken_ = false;
  bool loading_ = false;
};

}  // namespace bulkhead::html
