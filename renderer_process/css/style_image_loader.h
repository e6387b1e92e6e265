#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::css {

// The images that a document's styles name. Each is fetched once, when a rendered element first uses it.
class StyleImageLoader {
 public:
  // `on_loaded` gets the stage of rendering that the image makes stale.
  StyleImageLoader(dom::Document& document, std::move_only_function<void(Stage)> on_loaded)
      : document_(document), on_loaded_(std::move(on_loaded)) {}

  // The same object for the same address. It does not start the fetch.
  RefPtr<ImageResource> ResourceFor(const Url& url);

  void FetchImagesOf(const ComputedStyle& style);

  // Style is put off, so the load event may come before any image has been asked for. Those that the next update asks
  // for should have delayed it, and delay a screenshot instead.
  void DocumentLoaded() { is_catching_up_ = true; }
  void StyleUpdated() { is_catching_up_ = false; }

 private:
  struct Entry {
    Url url;
    RefPtr<ImageResource> resource;
    Stage invalidates = Stage::kPaint;
    std::unique_ptr<loader::FetchHandle> fetch = nullptr;
  };

  void Fetch(const RefPtr<ImageResource>& resource, Stage invalidates);

  dom::Document& document_;
  std::move_only_function<void(Stage)> on_loaded_;
  std::unordered_map<std::string, Entry> entries_;
  bool is_catching_up_ = false;
};

}  // namespace bulkhead::css
