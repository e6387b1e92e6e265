// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#images-2

#include <optional>
#include <string>
#include <variant>

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/canvas/canvas_bitmap.h"
#include "renderer_process/canvas/image_bitmap.h"
#include "renderer_process/canvas/image_data.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, canvas::ImageBitmapOptions& out) {
  std::string orientation;
  std::string quality;
  const bool ok = Dictionary(site, value)
                      .Read("imageOrientation", orientation)
                      .Read("resizeHeight", out.resize_height)
                      .Read("resizeQuality", quality)
                      .Read("resizeWidth", out.resize_width)
                      .Ok();
  out.flips_y = orientation == "flipY";
  out.smooths = quality != "pixelated";
  return ok;
}

namespace {

using canvas::ImageBitmap;
using ImageBitmapSource = std::variant<web::Blob*, canvas::ImageData*, canvas::CanvasImageSource>;

DomResult<canvas::UsableImage> PictureOf(const ImageBitmapSource& source) {
  if (web::Blob* const* blob = std::get_if<web::Blob*>(&source)) return ImageBitmap::Decode((*blob)->Bytes());
  if (canvas::ImageData* const* data = std::get_if<canvas::ImageData*>(&source)) {
    return ImageBitmap::FromRgba({(*data)->Width(), (*data)->Height()},
                                 BytesOf(Open(v8::Isolate::GetCurrent(), (*data)->Data())));
  }
  return canvas::UsableImageOf(std::get<canvas::CanvasImageSource>(source));
}

DomResult<web::Promise*> PromiseImageBitmap(web::ScriptRealm& realm, const ImageBitmapSource& source,
                                            std::optional<Rect> crop, const canvas::ImageBitmapOptions& options) {
  return PictureOf(source)
      .and_then([&](const canvas::UsableImage& picture) { return ImageBitmap::Create(picture, crop, options); })
      .transform([&](ImageBitmap* bitmap) {
        realm.DidAllocate(size_t{4} * bitmap->Width() * bitmap->Height());
        return &realm.ToPromise(realm.NewValue(*bitmap));
      });
}

DomResult<web::Promise*> CreateWholeBitmap(web::GlobalScope&, web::ScriptRealm& realm, const ImageBitmapSource& source,
                                           const canvas::ImageBitmapOptions& options) {
  return PromiseImageBitmap(realm, source, std::nullopt, options);
}

DomResult<web::Promise*> CreateCroppedBitmap(web::GlobalScope&, web::ScriptRealm& realm,
                                             const ImageBitmapSource& source, int32_t x, int32_t y, int32_t width,
                                             int32_t height, const canvas::ImageBitmapOptions& options) {
  if (width == 0 || height == 0) return Fail(DomError::kRangeError, "The width or the height is 0.");
  return PromiseImageBitmap(realm, source, canvas::UprightRect(x, y, width, height), options);
}

// clang-format off
constexpr Interface kImageBitmapInterfaces[] = {
    {"ImageBitmap", kNoParent, kClass<ImageBitmap>, {
        Exposed(kWindowAndWorkers),
        Readonly<&ImageBitmap::Width>("width"),
        Readonly<&ImageBitmap::Height>("height"),
        Method<&ImageBitmap::Close>("close"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable ImageBitmapInterfaces() { return kImageBitmapInterfaces; }

void AddCreateImageBitmap(TemplateBuilder& builder) {
  builder.Add(Overloaded<CreateWholeBitmap, CreateCroppedBitmap>("createImageBitmap"));
}

}  // namespace bulkhead::bindings
