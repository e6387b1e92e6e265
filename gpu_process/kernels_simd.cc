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

void BlendRowKernel(const uint32_t* source, uint32_t* row, size_t count) {
  ForEachVector<uint32_t>(count, [=](auto d, size_t i) HWY_ATTR {
    const hn::Repartition<uint16_t, decltype(d)> halves;
    const hn::Repartition<uint8_t, decltype(d)> bytes;
    const auto top = hn::LoadU(d, source + i);
    const auto backdrop = hn::BitCast(halves, hn::LoadU(d, row + i));
    const auto uncovered = hn::ShiftRight<24>(hn::Not(top));
    const auto factor = hn::BitCast(halves, hn::Or(uncovered, hn::ShiftLeft<16>(uncovered)));
    // For a product x, (x + 128) * 257 >> 16 is x / 255, rounded.
    const auto scale = [&](auto channels) HWY_ATTR {
      return hn::MulHigh(hn::Add(hn::Mul(channels, factor), hn::Set(halves, 128)), hn::Set(halves, 257));
    };
    const auto remains =
        hn::Or(scale(hn::And(backdrop, hn::Set(halves, 0xff))), hn::ShiftLeft<8>(scale(hn::ShiftRight<8>(backdrop))));
    hn::StoreU(hn::BitCast(d, hn::SaturatedAdd(hn::BitCast(bytes, top), hn::BitCast(bytes, remains))), d, row + i);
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
HWY_EXPORT(PackRgbRowKernel);

void FillRow(uint32_t color, uint32_t* row, size_t count) { HWY_DYNAMIC_DISPATCH(FillRowKernel)(color, row, count); }

void BlendRow(const uint32_t* source, uint32_t* row, size_t count) {
  HWY_DYNAMIC_DISPATCH(BlendRowKernel)(source, row, count);
}

void PackRgbRow(const uint32_t* row, uint8_t* rgb, size_t count) {
  HWY_DYNAMIC_DISPATCH(PackRgbRowKernel)(row, rgb, count);
}

}  // namespace bulkhead::gpu
#endif
