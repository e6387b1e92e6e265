#include "renderer_process/canvas/canvas_export.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include "base/ascii.h"
#include "base/base64.h"
#include "renderer_process/canvas/context_2d.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::canvas {
namespace {

struct EncodedImage {
  std::string type;
  std::string bytes;  // Empty if there is no picture.
};

std::string EncodeAsPng(std::span<const uint8_t> rgba, Size size) {
  png_image png = {};
  png.version = PNG_IMAGE_VERSION;
  png.width = size.width;
  png.height = size.height;
  png.format = PNG_FORMAT_RGBA;
  png.flags = PNG_IMAGE_FLAG_FAST;
  png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes;
  bytes.resize_and_overwrite(length, [&](char* file, size_t) {
    return png_image_write_to_memory(&png, file, &length, 0, rgba.data(), 0, nullptr) ? length : 0;
  });
  bytes.shrink_to_fit();
  return bytes;
}

// JPEG has no alpha, so the picture is shown over black, which is what premultiplied pixels are.
std::string EncodeAsJpeg(const image::Bitmap& bitmap, int quality) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, std::max(quality, 1));
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, quality == 100 ? TJSAMP_444 : TJSAMP_420);
  unsigned char* file = nullptr;
  size_t length = 0;
  const auto* pixels = reinterpret_cast<const unsigned char*>(bitmap.pixels.data());
  const bool ok =
      tj3Compress8(encoder.get(), pixels, bitmap.size.width, 0, bitmap.size.height, TJPF_BGRX, &file, &length) == 0;
  std::string bytes(file, file + (ok ? length : 0));
  tj3Free(file);
  return bytes;
}

std::string EncodeAsWebp(std::span<const uint8_t> rgba, Size size, int quality) {
  uint8_t* file = nullptr;
  const size_t length =
      WebPEncodeRGBA(rgba.data(), size.width, size.height, size.width * 4, static_cast<float>(quality), &file);
  std::string bytes(file, file + length);
  WebPFree(file);
  return bytes;
}

DomResult<EncodedImage> EncodeCanvas(html::HtmlCanvasElement& canvas, const std::optional<std::string>& wanted,
                                     std::optional<double> quality) {
  return Context2d::Of(canvas).ReadableBitmap().transform([&](CanvasBitmap* bitmap) -> EncodedImage {
    const Size size = bitmap->Bounds().GetSize();
    if (size.IsEmpty()) return {};
    const std::string type = ToAsciiLower(wanted.value_or(""));
    const auto percent = [&](int usual) {
      return quality >= 0.0 && quality <= 1.0 ? static_cast<int>(std::lround(*quality * 100)) : usual;
    };
    if (type == "image/jpeg") return {type, EncodeAsJpeg(bitmap->Snapshot()->BitmapFor(ToSizeF(size)), percent(92))};
    std::vector<uint8_t> rgba(size_t{4} * size.width * size.height);
    bitmap->Read(bitmap->Bounds(), rgba);
    if (type == "image/webp") return {type, EncodeAsWebp(rgba, size, percent(80))};
    return {"image/png", EncodeAsPng(rgba, size)};
  });
}

}  // namespace

DomResult<std::string> ToDataUrl(html::HtmlCanvasElement& canvas, const std::optional<std::string>& type,
                                 std::optional<double> quality) {
  return EncodeCanvas(canvas, type, quality).transform([](const EncodedImage& file) {
    return file.bytes.empty() ? "data:," : "data:" + file.type + ";base64," + Base64Encode(file.bytes);
  });
}

DomResult<void> ToBlob(html::HtmlCanvasElement& canvas, web::ScriptRealm& realm, Callback<void(web::Blob*)>& callback,
                       const std::optional<std::string>& type, std::optional<double> quality) {
  return EncodeCanvas(canvas, type, quality).transform([&](EncodedImage file) {
    realm.Global().Tasks().Post(
        scheduler::TaskSource::kFileReading, [callback = Persistent(&callback), file = std::move(file)] mutable {
          callback->Invoke(nullptr, file.bytes.empty() ? nullptr : Make<web::Blob>(std::move(file.bytes), file.type));
        });
  });
}

}  // namespace bulkhead::canvas
