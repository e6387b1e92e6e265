#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "renderer_process/image/codec.h"

namespace bulkhead::image {
namespace {

std::optional<Size> ReadWebpSize(std::string_view bytes) {
  Size size;
  return WebPGetInfo(BytesOf(bytes), bytes.size(), &size.width, &size.height) ? std::optional(size) : std::nullopt;
}

void DecodeWebp(std::string_view bytes, Size size, std::span<uint32_t> pixels) {
  const WebPData data = {BytesOf(bytes), bytes.size()};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemuxPartial(&data, nullptr),
                                                                      WebPDemuxDelete);
  WebPIterator frame;
  if (!file || !WebPDemuxGetFrame(file.get(), 1, &frame)) return;
  if (Rect::At({}, size).Contains(Rect{frame.x_offset, frame.y_offset, frame.width, frame.height})) {
    // The incremental decoder keeps the rows that it had made when the file ran out.
    const std::span<uint32_t> target =
        pixels.subspan(static_cast<size_t>(frame.y_offset) * size.width + frame.x_offset);
    WebPIDecoder* decoder =
        WebPINewRGB(MODE_bgrA, reinterpret_cast<uint8_t*>(target.data()), target.size_bytes(), size.width * 4);
    static_cast<void>(WebPIUpdate(decoder, frame.fragment.bytes, frame.fragment.size));
    WebPIDelete(decoder);
  }
  WebPDemuxReleaseIterator(&frame);
}

}  // namespace

constexpr Codec kWebpCodec = {[](std::string_view bytes) {
                                return bytes.size() > 8 && bytes.starts_with("RIFF") && bytes.substr(8, 6) == "WEBPVP";
                              },
                              ReadWebpSize, DecodeWebp};

}  // namespace bulkhead::image
