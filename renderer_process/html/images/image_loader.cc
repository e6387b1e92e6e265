#include "renderer_process/html/images/image_loader.h"

#include <optional>
#include <utility>

#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/images/image_source.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {

ImageLoader* ImageLoader::Of(const dom::Element& element) {
  auto& owner = const_cast<dom::Element&>(element);
  if (auto* image = dom::As<HtmlImageElement>(&owner)) return &image->Loader();
  const auto* input = dom::As<HtmlInputElement>(&owner);
  return input ? input->Loader() : nullptr;
}

// The owner keeps this loader, so each callback holds the owner.
void ImageLoader::Update(dom::Element& owner) {
  HtmlDocument& document = HtmlDocument::Of(owner);
  const uint32_t request = ++request_;
  loading_ = false;
  if (!document.Host()) return;

  // An image that the document already has is there at once.
  const DomString src = owner.AttributeValue("src"_name);
  if (!owner.Has("srcset"_name) && !dom::IsHtml(owner.Parent(), "picture"_name)) {
    const std::optional<Url> url = src.empty() ? std::nullopt : document.ParseUrl(src);
    if (auto image = url ? document.GetImageCache().Find(*url) : nullptr) return Present(owner, url->Href(), image, 1);
    if (src.empty()) return Present(owner, {}, nullptr, 1);
  }

  // The choice waits for a microtask, by when a script or the parser has set the other attributes too.
  loading_ = true;
  document.BeginLoadDelay();
  scheduler::EventLoop::Current().QueueMicrotask(
      [this, owner = Persistent(&owner), document = Persistent(&document), request] {
        if (request_ == request && document->Host()) Load(*owner);
        document->EndLoadDelay();
      });
}

void ImageLoader::Load(dom::Element& owner) {
  HtmlDocument& document = HtmlDocument::Of(owner);
  const std::optional<ImageSource> source = SelectImageSource(owner);
  const std::optional<Url> url = source ? document.ParseUrl(source->url) : std::nullopt;
  if (!url) return Present(owner, {}, nullptr, 1);
  if (auto image = document.GetImageCache().Find(*url)) return Present(owner, url->Href(), image, source->density);

  document.BeginLoadDelay();
  document.GetImageCache().Load(*url, ReferrerPolicyIn(owner.FindAttribute("referrerpolicy"_name)),
                                [this, owner = Persistent(&owner), document = Persistent(&document), request = request_,
                                 href = url->Href(), density = source->density](const auto& image) {
                                  if (request_ == request) Present(*owner, href, image, density);
                                  document->EndLoadDelay();
                                });
}

void ImageLoader::Present(dom::Element& owner, std::string url, const std::shared_ptr<const image::Image>& image,
                          float density) {
  current_src_ = std::move(url);
  image_ = image;
  density_ = density;
  loading_ = false;
  broken_ = !image && (owner.Has("src"_name) || owner.Has("srcset"_name));
  HtmlDocument& document = HtmlDocument::Of(owner);
  document.NotifyContentChanged(owner);
  if (image_ || broken_) {
    document.BeginLoadDelay();
    document.PostTask(scheduler::TaskSource::kDomManipulation,
                      [this, owner = Persistent(&owner), &document, request = request_] {
                        if (request_ == request) owner->FireEvent(broken_ ? "error"_name : "load"_name);
                        document.EndLoadDelay();
                      });
  }
  TellWaitersSoon(owner);
}

void ImageLoader::Await(dom::Element& owner, Waiter& waiter) {
  if (!owner.NodeDocument().Host()) return waiter.DidSettle(/*has_image=*/false);
  waiters_.emplace_back(&waiter);
  TellWaitersSoon(owner);
}

void ImageLoader::TellWaitersSoon(dom::Element& owner) {
  if (waiters_.empty() || loading_) return;
  HtmlDocument::Of(owner).PostTask(scheduler::TaskSource::kDomManipulation, [this, owner = Persistent(&owner)] {
    if (loading_) return;
    RootedVector<Waiter> waiters;
    waiters.Items().swap(waiters_);
    for (const Member<Waiter>& waiter : waiters) waiter->DidSettle(image_ != nullptr);
  });
}

}  // namespace bulkhead::html
