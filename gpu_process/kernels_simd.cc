#include "gpu_process/kernels.h"

// Highway includes this file again for each instruction set, less those that would add nothing to these loops.
#define HWY_DISABLED_TARGETS (HWY_SCALAR | HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu_process/kernels_simd.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bulkhead::gpu::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace hn = hwy::HWY_NAMESPACE;

// Calls `step(tag, index)` for each whole vector of `count` lanes, and then with a tag of one lane for the rest.
template <typename Lane, typename Step>
HWY_INLINE void ForEachVector(size_t count, const Step& step) {
  const hn::ScalableTag<Lane> whole;
  size_t i = 0;
  for (; i + hn::Lanes(whole) <= count; i += hn::Lanes(whole)) step(whole, i);
  for (; i < count; ++i) step(hn::CappedTag<Lane, 1>(), i);
}

void FillRowKernel(uint32_t color, uint32_t* row, size_t count) {
  ForEachVector<uint32_t>(count, [=](auto d, size_t i) HWY_ATTR { hn::StoreU(hn::Set(d, color), d, row + i); });
}

// Each channel times its pixel's factor / 255.
template <typename D, typename V>
HWY_INLINE V ScalePixels(D d, V pixels, V factors) {
  const hn::Repartition<uint16_t, D> halves;
  const auto channels = hn::BitCast(halves, pixels);
  const auto factor = hn::BitCast(halves, hn::Or(factors, hn::ShiftLeft<16>(factors)));
  // For a product x, (x + 128) * 257 >> 16 is x / 255, rounded.
  const auto scale = [&](auto pair) HWY_ATTR {
    return hn::MulHigh(hn::Add(hn::Mul(pair, factor), hn::Set(halves, 128)), hn::Set(halves, 257));
  };
  return hn::BitCast(
      d, hn::Or(scale(hn::And(channels, hn::Set(halves, 0xff))), hn::ShiftLeft<8>(scale(hn::ShiftRight<8>(channels)))));
}

// From `from` towards `to`, by `shares` / 256.
template <typename D, typename V>
HWY_INLINE V MixPixels(D d, V from, V to, V shares) {
  const hn::Repartition<uint16_t, D> halves;
  const auto share = hn::BitCast(halves, hn::Or(shares, hn::ShiftLeft<16>(shares)));
  const auto rest = hn::Sub(hn::Set(halves, 256), share);
  const auto mix = [&](auto a, auto b)
                       HWY_ATTR { return hn::Add(hn::Add(hn::Mul(a, rest), hn::Mul(b, share)), hn::Set(halves, 128)); };
  const auto a = hn::BitCast(halves, from);
  const auto b = hn::BitCast(halves, to);
  const auto low = hn::Set(halves, 0xff);
  return hn::BitCast(d, hn::Or(hn::ShiftRight<8>(mix(hn::And(a, low), hn::And(b, low))),
                               hn::AndNot(low, mix(hn::ShiftRight<8>(a), hn::ShiftRight<8>(b)))));
}

void BlendRowKernel(const uint32_t* source, uint32_t* row, size_t count) {
  ForEachVector<uint32_t>(count, [=](auto d, size_t i) HWY_ATTR {
    const hn::Repartition<uint8_t, decltype(d)> bytes;
    const auto top = hn::LoadU(d, source + i);
    const auto remains = ScalePixels(d, hn::LoadU(d, row + i), hn::ShiftRight<24>(hn::Not(top)));
    hn::StoreU(hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(bytes, top), hn::BitCast(bytes, remains))), d, row + i);
  });
}

void ScaleRowKernel(const uint32_t* source, uint8_t factor, uint32_t* row, size_t count) {
  ForEachVector<uint32_t>(count, [=](auto d, size_t i) HWY_ATTR {
    hn::StoreU(ScalePixels(d, hn::LoadU(d, source + i), hn::Set(d, factor)), d, row + i);
  });
}

void SampleRowKernel(const SampledLine& line, uint32_t* row, size_t count) {
  ForEachVector<uint32_t>(count, [line, row](auto d, size_t i) HWY_ATTR {
    const hn::Rebind<float, decltype(d)> floats;
    const hn::RebindToSigned<decltype(d)> ints;
    const auto steps = hn::Iota(floats, static_cast<float>(i));
    const auto along = [&](size_t axis) HWY_ATTR {
      return hn::MulAdd(steps, hn::Set(floats, line.step[axis]), hn::Set(floats, line.start[axis]));
    };
    // In 256ths of a pixel, from the middle of the pixel before the first.
    const auto unit = hn::Div(hn::Set(floats, 256), along(2));
    const auto x = hn::MulAdd(along(0), unit, hn::Set(floats, 128.5f));
    const auto y = hn::MulAdd(along(1), unit, hn::Set(floats, 128.5f));
    // A number that is not one fails all of these.
    const auto is_near = [&](auto at, int side) HWY_ATTR {
      return hn::And(hn::Gt(at, hn::Zero(floats)), hn::Lt(at, hn::Set(floats, (side + 1) * 256.0f)));
    };
    const auto shows =
        hn::And(hn::Gt(unit, hn::Zero(floats)), hn::And(is_near(x, line.size.width), is_near(y, line.size.height)));
    if (hn::AllFalse(floats, shows)) return hn::StoreU(hn::Zero(d), d, row + i);
    const auto fixed_x = hn::ConvertTo(ints, hn::IfThenElseZero(shows, x));
    const auto fixed_y = hn::ConvertTo(ints, hn::IfThenElseZero(shows, y));
    const auto right = hn::ShiftRight<8>(fixed_x);
    const auto lower = hn::ShiftRight<8>(fixed_y);
    const auto left = hn::Sub(right, hn::Set(ints, 1));
    const auto upper = hn::Sub(lower, hn::Set(ints, 1));
    const auto pixel = [&](auto column, auto pixel_row) HWY_ATTR {
      const auto inside = hn::And(hn::Lt(hn::BitCast(d, column), hn::Set(d, line.size.width)),
                                  hn::Lt(hn::BitCast(d, pixel_row), hn::Set(d, line.size.height)));
      const auto index = hn::Add(hn::Mul(pixel_row, hn::Set(ints, line.size.width)), column);
      return hn::IfThenElseZero(
          inside, hn::GatherIndex(d, line.pixels, hn::IfThenElseZero(hn::RebindMask(ints, inside), index)));
    };
    const auto share = [&](auto fixed) HWY_ATTR { return hn::BitCast(d, hn::And(fixed, hn::Set(ints, 255))); };
    hn::StoreU(MixPixels(d, MixPixels(d, pixel(left, upper), pixel(right, upper), share(fixed_x)),
                         MixPixels(d, pixel(left, lower), pixel(right, lower), share(fixed_x)), share(fixed_y)),
               d, row + i);
  });
}

void PackRgbRowKernel(const uint32_t* row, uint8_t* rgb, size_t count) {
  ForEachVector<uint8_t>(count, [=](auto d, size_t i) HWY_ATTR {
    hn::Vec<decltype(d)> blue, green, red, alpha;
    hn::LoadInterleaved4(d, reinterpret_cast<const uint8_t*>(row + i), blue, green, red, alpha);
    hn::StoreInterleaved3(red, green, blue, d, rgb + 3 * i);
  });
}

}  // namespace bulkhead::gpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bulkhead::gpu {

HWY_EXPORT(FillRowKernel);
HWY_EXPORT(BlendRowKernel);
HWY_EXPORT(ScaleRowKernel);
HWY_EXPORT(SampleRowKernel);
HWY_EXPORT(PackRgbRowKernel);

void FillRow(uint32_t color, uint32_t* row, size_t count) { HWY_DYNAMIC_DISPATCH(FillRowKernel)(color, row, count); }

void BlendRow(const uint32_t* source, uint32_t* row, size_t count) {
  HWY_DYNAMIC_DISPATCH(BlendRowKernel)(source, row, count);
}

void ScaleRow(const uint32_t* source, uint8_t factor, uint32_t* row, size_t count) {
  HWY_DYNAMIC_DISPATCH(ScaleRowKernel)(source, factor, row, count);
}

void SampleRow(const SampledLine& line, uint32_t* row, size_t count) {
  HWY_DYNAMIC_DISPATCH(SampleRowKernel)(line, row, count);
}

void PackRgbRow(const uint32_t* row, uint8_t* rgb, size_t count) {
  HWY_DYNAMIC_DISPATCH(PackRgbRowKernel)(row, rgb, count);
}

}  // namespace bulkhead::gpu
#endif
