#include "renderer_process/css/style_image_loader.h"

#include <algorithm>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/image/image.h"

namespace bulkhead::css {

RefPtr<ImageResource> StyleImageLoader::ResourceFor(const Url& url) {
  const auto [slot, is_new] = entries_.try_emplace(std::string(url.Href()));
  if (is_new) {
    slot->second = {.url = url, .resource = MakeRef<ImageResource>()};
    slot->second.resource->url = slot->first;
  }
  return slot->second.resource;
}

void StyleImageLoader::FetchImagesOf(const ComputedStyle& style) {
  for (const auto* images : {&style.background_image, &style.mask_image, &style.border_image_source}) {
    for (const StyleImage& image : *images) Fetch(image.resource, Stage::kPaint);
  }
  for (const ContentItem& item : style.content.items) Fetch(item.image.resource, Stage::kLayout);
  if (style.display == Display::kListItem) Fetch(style.list_style_image, Stage::kLayout);
}

void StyleImageLoader::Fetch(const RefPtr<ImageResource>& resource, Stage invalidates) {
  const auto found = resource ? entries_.find(resource->url) : entries_.end();
  if (found == entries_.end() || !document_.Host()) return;
  Entry& entry = found->second;
  entry.invalidates = std::max(entry.invalidates, invalidates);
  if (entry.fetch) return;

  auto on_done = [this, &entry, document = Persistent<dom::Document>(&document_)](loader::FetchResult result) {
    if (result && result->IsOk())
      entry.resource->image = image::Image::Create(std::move(result->body)).value_or(nullptr);
    if (entry.resource->image) on_loaded_(entry.invalidates);
    document->EndLoadDelay();
  };
  document_.BeginLoadDelay();
  dom::DocumentHost& host = *document_.Host();
  const auto start = [&] {
    entry.fetch = host.GetFetcher().Start({.url = entry.url, .destination = loader::Destination::kImage},
                                          {.on_done = std::move(on_done)});
  };
  is_catching_up_ ? host.DelayScreenshotFor(start) : start();
}

}  // namespace bulkhead::css
