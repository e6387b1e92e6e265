#include "renderer_process/html/elements/html_image_element.h"

#include <utility>

#include "renderer_process/html/html_document.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/images/image_source.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

HtmlImageElement::HtmlImageElement(dom::Document& document) : NamedElement(document, "img"_name) {}

uint32_t HtmlImageElement::NaturalWidth() const {
  return image_ ? static_cast<uint32_t>(image_->Width() / density_) : 0;
}

uint32_t HtmlImageElement::NaturalHeight() const {
  return image_ ? static_cast<uint32_t>(image_->Height() / density_) : 0;
}

void HtmlImageElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  NamedElement::AttributeChanged(name, old_value, value);
  if (name == "src"_name || name == "srcset"_name || name == "sizes"_name) UpdateImageData();
}

void HtmlImageElement::InsertedIntoDocument() {
  NamedElement::InsertedIntoDocument();
  if (dom::IsHtml(Parent(), "picture"_name)) UpdateImageData();
}

void HtmlImageElement::Adopted() {
  if (Has("src"_name) || Has("srcset"_name)) UpdateImageData();
}

// https://html.spec.whatwg.org/#update-the-image-data
void HtmlImageElement::UpdateImageData() {
  HtmlDocument& document = HtmlDocument::Of(*this);
  const uint32_t request = ++request_;
  loading_ = false;
  if (!document.Host()) return;

  // An image that the document already has is there at once.
  const DomString src = AttributeValue("src"_name);
  if (!Has("srcset"_name) && !dom::IsHtml(Parent(), "picture"_name)) {
    const std::optional<Url> url = src.empty() ? std::nullopt : document.ParseUrl(src);
    if (auto image = url ? document.GetImageCache().Find(*url) : nullptr) return Present(url->Href(), image, 1);
    if (src.empty()) return Present({}, nullptr, 1);
  }

  // The choice waits for a microtask, by when a script or the parser has set the other attributes too.
  loading_ = true;
  document.BeginLoadDelay();
  scheduler::EventLoop::Current().QueueMicrotask([self = Persistent(this), document = Persistent(&document), request] {
    if (self->request_ == request && document->Host()) self->Load();
    document->EndLoadDelay();
  });
}

void HtmlImageElement::Load() {
  HtmlDocument& document = HtmlDocument::Of(*this);
  const std::optional<ImageSource> source = SelectImageSource(*this);
  const std::optional<Url> url = source ? document.ParseUrl(source->url) : std::nullopt;
  if (!url) return Present({}, nullptr, 1);
  if (auto image = document.GetImageCache().Find(*url)) return Present(url->Href(), image, source->density);

  document.BeginLoadDelay();
  document.GetImageCache().Load(*url, ReferrerPolicyIn(FindAttribute("referrerpolicy"_name)),
                                [self = Persistent(this), document = Persistent(&document), request = request_,
                                 href = url->Href(), density = source->density](const auto& image) {
                                  if (self->request_ == request) self->Present(href, image, density);
                                  document->EndLoadDelay();
                                });
}

void HtmlImageElement::Present(std::string url, const std::shared_ptr<const image::Image>& image, float density) {
  current_src_ = std::move(url);
  image_ = image;
  density_ = density;
  loading_ = false;
  broken_ = !image && (Has("src"_name) || Has("srcset"_name));
  HtmlDocument& document = HtmlDocument::Of(*this);
  document.NotifyContentChanged(*this);
  if (!image_ && !broken_) return;

  document.BeginLoadDelay();
  document.PostTask(scheduler::TaskSource::kDomManipulation, [self = Persistent(this), &document, request = request_] {
    if (self->request_ == request) self->FireEvent(self->broken_ ? "error"_name : "load"_name);
    document.EndLoadDelay();
  });
}

}  // namespace bulkhead::html
