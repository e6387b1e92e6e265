#include "renderer_process/image/image.h"

#include <gif_lib.h>
#include <gmock/gmock.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

namespace bulkhead::image {
namespace {

using ::testing::ElementsAre;

constexpr SizeF kWhole = {kMaxSide, kMaxSide};
constexpr uint32_t kRed = 0xffff0000;
constexpr uint32_t kBlue = 0xff0000ff;

const uint8_t* AsBytes(const std::vector<uint32_t>& pixels) { return reinterpret_cast<const uint8_t*>(pixels.data()); }

std::string Png(const std::vector<uint32_t>& pixels, uint32_t width) {
  png_image png = {.version = PNG_IMAGE_VERSION,
                   .width = width,
                   .height = static_cast<uint32_t>(pixels.size() / width),
                   .format = PNG_FORMAT_BGRA};
  std::string file(PNG_IMAGE_PNG_SIZE_MAX(png), 0);
  size_t size = file.size();
  EXPECT_TRUE(png_image_write_to_memory(&png, file.data(), &size, 0, pixels.data(), 0, nullptr));
  return file.substr(0, size);
}

std::string Jpeg(const std::vector<uint32_t>& pixels, int width, int format = TJPF_BGRA) {
  tjhandle encoder = tj3Init(TJINIT_COMPRESS);
  tj3Set(encoder, TJPARAM_QUALITY, 100);
  tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
  uint8_t* bytes = nullptr;
  size_t size = 0;
  EXPECT_EQ(
      tj3Compress8(encoder, AsBytes(pixels), width, 0, static_cast<int>(pixels.size()) / width, format, &bytes, &size),
      0);
  std::string file(bytes, bytes + size);
  tj3Free(bytes);
  tj3Destroy(encoder);
  return file;
}

std::string Webp(const std::vector<uint32_t>& pixels, int width) {
  uint8_t* bytes = nullptr;
  const size_t size =
      WebPEncodeLosslessBGRA(AsBytes(pixels), width, static_cast<int>(pixels.size()) / width, width * 4, &bytes);
  std::string file(bytes, bytes + size);
  WebPFree(bytes);
  return file;
}

// A 2x5 picture whose interlaced frame fills the right column. Its colours are red, blue and transparent.
std::string Gif(std::vector<GifPixelType> rows_as_stored) {
  std::string file;
  GifFileType* gif = EGifOpen(
      &file,
      [](GifFileType* self, const GifByteType* bytes, int count) {
        static_cast<std::string*>(self->UserData)->append(bytes, bytes + count);
        return count;
      },
      nullptr);
  GifColorType colors[4] = {{255, 0, 0}, {0, 0, 255}};
  const ColorMapObject palette = {.ColorCount = 4, .BitsPerPixel = 2, .Colors = colors};
  EGifPutScreenDesc(gif, 2, 5, 2, 0, &palette);
  EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, "\1\0\0\2");
  EGifPutImageDesc(gif, 1, 0, 1, 5, true, nullptr);
  EGifPutLine(gif, rows_as_stored.data(), 5);
  EGifCloseFile(gif, nullptr);
  return file;
}

std::vector<uint32_t> Decoded(std::string file) {
  return Image::Create(std::move(file)).value()->BitmapFor(kWhole).pixels;
}

MATCHER_P(IsNearColor, wanted, "") {
  return std::ranges::all_of(std::array{0, 8, 16, 24}, [&](int shift) {
    return std::abs(static_cast<int>(arg >> shift & 0xff) - static_cast<int>(wanted >> shift & 0xff)) <= 4;
  });
}

TEST(ImageTest, AnIconFileShowsItsLargestPicture) {
  const auto words = [](const std::vector<uint32_t>& all) {
    return std::string(reinterpret_cast<const char*>(all.data()), all.size() * 4);
  };
  const auto icon = [&](const std::string& picture) {
    const std::string small = Png({kBlue}, 1);
    const auto size = [](const std::string& bytes) { return static_cast<uint32_t>(bytes.size()); };
    return std::string("\0\0\1\0\2\0", 6) +
           words({0x0101, 0, size(small), 38, 0x0202, 0, size(picture), 38 + size(small)}) + small + picture;
  };
  const auto pixels = [](std::string file) { return Image::Create(std::move(file)).value()->BitmapFor(kWhole).pixels; };
  EXPECT_THAT(pixels(icon(Png({kRed, kBlue, kBlue, kRed}, 2))), ElementsAre(kRed, kBlue, kBlue, kRed));
  // One bit for each pixel: the header, two colours, two rows from the bottom up, and their mask.
  const std::string file = icon(words({40, 2, 4, 0x10001, 0, 0, 0, 0, 0, 0, 0xff0000, 0xff, 0x80, 0x40, 0, 0x80}));
  EXPECT_THAT(pixels(file), ElementsAre(0, kBlue, kBlue, kRed));
  for (size_t length = 0; length < file.size(); ++length) {
    if (const auto cut = Image::Create(file.substr(0, length))) {
      EXPECT_FALSE((*cut)->BitmapFor(kWhole).pixels.empty());
    }
  }
}

TEST(ImageTest, PngAndWebpArePremultiplied) {
  const std::vector<uint32_t> pixels = {kRed, 0x80ff8000, 0x00000000, kBlue};
  EXPECT_THAT(Decoded(Png(pixels, 2)), ElementsAre(kRed, 0x80804000, 0, kBlue));
  EXPECT_THAT(Decoded(Webp(pixels, 2)), ElementsAre(kRed, IsNearColor(0x80804000), 0, kBlue));
}

TEST(ImageTest, IsHalvedWhileItStaysAsLargeAsWanted) {
  std::vector<uint32_t> stripes(9 * 8, kRed);
  for (size_t i = 0; i < stripes.size(); i += 2) stripes[i] = kBlue;
  const auto image = Image::Create(Png(stripes, 9)).value();
  EXPECT_EQ(image->BitmapFor({5, 1}).size, Size(9, 8));
  EXPECT_EQ(image->BitmapFor({3, 3}).size, Size(4, 4));
  EXPECT_THAT(image->BitmapFor({0, 0}).pixels, ElementsAre(0xff800080));
}

TEST(ImageTest, GifIsPlacedDeinterlacedAndKeyed) {
  // The passes store rows 0, 4, 2, 1 and 3.
  EXPECT_THAT(Decoded(Gif({0, 1, 2, 0, 1})), ElementsAre(0, kRed, 0, kRed, 0, 0, 0, kBlue, 0, kBlue));
}

TEST(ImageTest, JpegInRgbAndCmyk) {
  EXPECT_THAT(Decoded(Jpeg({kRed, kBlue}, 2)), ElementsAre(IsNearColor(kRed), IsNearColor(kBlue)));
  EXPECT_THAT(Decoded(Jpeg({0xff0000ff}, 1, TJPF_CMYK)), ElementsAre(IsNearColor(kRed)));
}

TEST(ImageTest, JpegIsSetUpright) {
  const auto turned = [](char orientation) {
    std::string segment(
        "\xff\xe1\0\x22"
        "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0",
        36);
    segment[segment.find('?')] = orientation;
    return Jpeg({kRed, kBlue}, 2).insert(2, segment);
  };
  EXPECT_EQ(Image::Create(turned(6)).value()->Height(), 2);
  EXPECT_THAT(Decoded(turned(6)), ElementsAre(IsNearColor(kRed), IsNearColor(kBlue)));
  EXPECT_THAT(Decoded(turned(8)), ElementsAre(IsNearColor(kBlue), IsNearColor(kRed)));
  EXPECT_THAT(Decoded(turned(3)), ElementsAre(IsNearColor(kBlue), IsNearColor(kRed)));
}

TEST(ImageTest, RefusesWhatIsNoImageOrTooLarge) {
  EXPECT_THAT(Image::Create("<svg/>").error(), ::testing::HasSubstr("no PNG"));
  EXPECT_THAT(Image::Create("\x89PNG\r\n\x1a\njunk").error(), ::testing::HasSubstr("damaged"));
  EXPECT_THAT(Image::Create(Gif({0, 0, 0, 0, 0}).replace(6, 4, "\xff\x7f\xff\x7f")).error(),
              ::testing::HasSubstr("too large"));
}

TEST(ImageTest, ACutOffPngKeepsItsFirstRows) {
  std::vector<uint32_t> noise(256 * 256);
  for (uint32_t i = 0; i < noise.size(); ++i) noise[i] = 0xff000000 | i * i * 2654435761U;
  const std::string file = Png(noise, 256);
  const std::vector<uint32_t> pixels = Decoded(file.substr(0, file.size() / 2));
  EXPECT_EQ(pixels[300], noise[300]);
  EXPECT_EQ(pixels.back(), 0u);
}

TEST(ImageTest, DamagedFilesAreRefusedOrDecodedWithinTheirSize) {
  const std::vector<uint32_t> pixels(16, kRed);
  for (const std::string& file : {Png(pixels, 4), Jpeg(pixels, 4), Webp(pixels, 4), Gif({0, 1, 2, 0, 1})}) {
    for (size_t at = 0; at < file.size(); ++at) {
      std::string flipped = file;
      flipped[at] ^= 0x15;
      for (const std::string& damaged : {file.substr(0, at), flipped}) {
        const auto image = Image::Create(damaged);
        if (!image) continue;
        EXPECT_EQ(std::ssize((*image)->BitmapFor(kWhole).pixels), (*image)->Width() * (*image)->Height());
      }
    }
  }
}

}  // namespace
}  // namespace bulkhead::image
