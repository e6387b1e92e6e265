#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "base/http/referrer_policy.h"
#include "base/url/url.h"
#include "renderer_process/image/image.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::html {

class HtmlDocument;

bool IsSupportedImageType(std::string_view mime_type);

// The images of one document's <img> elements, so that each URL is fetched and decoded once.
// https://html.spec.whatwg.org/#the-list-of-available-images
class ImageCache final : public GcObject {
 public:
  // The image is null if it could not be loaded.
  using Observer = std::move_only_function<void(const std::shared_ptr<const image::Image>&)>;

  explicit ImageCache(HtmlDocument& document);

  void Trace(Visitor* visitor) const override;

  // Null unless it has arrived.
  std::shared_ptr<const image::Image> Find(const Url& url) const;
  // `observer` is called in a later task, and only if the image is not there already.
  void Load(const Url& url, std::optional<ReferrerPolicy> referrer_policy, Observer observer = {});
  void Add(const Url& url, std::string bytes, bool is_opaque = false);
  // True once for each URL, for a user that must not ask again after a failure.
  bool IsFirstRequest(const Url& url) { return requested_.insert(url.Href()).second; }

 private:
  struct Entry {
    std::shared_ptr<const image::Image> image;
    std::unique_ptr<loader::FetchHandle> fetch;
    // The fetch's callback owns these, so that they go with it when the frame leaves the document.
    std::weak_ptr<std::vector<Observer>> observers;
  };

  void DropUnusedIfLarge(int64_t new_pixels);

  Member<HtmlDocument> document_;
  std::unordered_map<std::string, Entry> entries_;
  std::unordered_set<std::string> requested_;
  int64_t pixels_since_drop_ = 0;
};

}  // namespace bulkhead::html
