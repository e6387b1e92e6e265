#include "renderer_process/html/images/image_cache.h"

#include <algorithm>
#include <utility>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

bool IsSupportedImageType(std::string_view mime_type) {
  return mime_type == "image/png" || mime_type == "image/jpeg" || mime_type == "image/gif" ||
         mime_type == "image/webp" || mime_type == "image/svg+xml";
}

ImageCache::ImageCache(HtmlDocument& document) : document_(&document) {}

void ImageCache::Trace(Visitor* visitor) const { visitor->Trace(document_); }

std::shared_ptr<const image::Image> ImageCache::Find(const Url& url) const {
  const auto found = entries_.find(std::string(url.HrefWithoutFragment()));
  return found == entries_.end() ? nullptr : found->second.image;
}

void ImageCache::Load(const Url& url, std::optional<ReferrerPolicy> referrer_policy, Observer observer) {
  Entry& entry = entries_[std::string(url.HrefWithoutFragment())];
  if (entry.image) return;
  std::shared_ptr<std::vector<Observer>> observers = entry.observers.lock();
  if (!observers) {
    entry.observers = observers = std::make_shared<std::vector<Observer>>();
    auto on_done = [self = Persistent<ImageCache>(this), url = url, observers](loader::FetchResult result) mutable {
      // Moved out first, since ending the fetch destroys this callback.
      std::vector<Observer> waiting = std::move(*observers);
      ImageCache& cache = *self;
      const Url requested = std::move(url);
      // As in other browsers, an error status does not keep its image from being shown.
      const bool is_opaque = result && result->type == loader::ResponseType::kOpaque;
      cache.Add(requested, result ? std::move(result->body) : std::string(), is_opaque);
      const std::shared_ptr<const image::Image> image = cache.Find(requested);
      for (Observer& waiter : waiting) waiter(image);
    };
    entry.fetch = document_->Host()->GetFetcher().Start(
        {.url = url, .destination = loader::Destination::kImage, .referrer_policy = referrer_policy},
        {.on_done = std::move(on_done)});
  }
  if (observer) observers->push_back(std::move(observer));
}

void ImageCache::Add(const Url& url, std::string bytes, bool is_opaque) {
  std::string key(url.HrefWithoutFragment());
  const auto image = image::Image::Create(std::move(bytes), is_opaque);
  if (!image) {
    entries_.erase(key);
    return;
  }
  DropUnusedIfLarge(int64_t{(*image)->Width()} * (*image)->Height());
  entries_[std::move(key)] = {.image = *image, .fetch = {}, .observers = {}};
}

// A page that shows one picture after another, as a camera's does, must not keep them all.
void ImageCache::DropUnusedIfLarge(int64_t new_pixels) {
  constexpr int64_t kPixelsBetweenDrops = 32 << 20;
  constexpr int64_t kLeastPixelsCounted = 32 << 10;
  pixels_since_drop_ += std::max(new_pixels, kLeastPixelsCounted);
  if (pixels_since_drop_ < kPixelsBetweenDrops) return;
  pixels_since_drop_ = 0;
  std::erase_if(entries_, [](const auto& entry) { return entry.second.image.use_count() == 1; });
}

}  // namespace bulkhead::html
