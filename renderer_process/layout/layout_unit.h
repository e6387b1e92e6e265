// The numbers and shapes in which layout measures.
#pragma once

#include <algorithm>
#include <cmath>
#include <compare>
#include <cstdint>

#include "base/geometry.h"

namespace bulkhead::layout {

// A length in 64ths of a pixel, as in Chromium. Sums are exact, so what fits once fits again, and they stop at about
// 33 million pixels instead of overflowing.
class LayoutUnit {
 public:
  constexpr LayoutUnit() = default;
  constexpr LayoutUnit(int pixels) : raw_(Saturate(int64_t{pixels} * kPerPixel)) {}
  LayoutUnit(float) = delete;
  LayoutUnit(double) = delete;

  static constexpr LayoutUnit FromRaw(int64_t raw) {
    LayoutUnit unit;
    unit.raw_ = Saturate(raw);
    return unit;
  }
  // Rounds towards zero. NaN gives 0.
  static LayoutUnit From(double pixels) {
    const double raw = std::clamp<double>(pixels * kPerPixel, -kMaxRaw, kMaxRaw);
    return FromRaw(std::isnan(raw) ? 0 : static_cast<int64_t>(raw));
  }
  static LayoutUnit Nearest(double pixels) { return From(pixels + std::copysign(0.5 / kPerPixel, pixels)); }
  static LayoutUnit Ceil(double pixels) {
    const LayoutUnit truncated = From(pixels);
    return truncated.raw_ < pixels * kPerPixel ? truncated + Epsilon() : truncated;
  }
  static constexpr LayoutUnit Epsilon() { return FromRaw(1); }
  static constexpr LayoutUnit Max() { return FromRaw(kMaxRaw); }

  constexpr int32_t Raw() const { return raw_; }
  constexpr float ToFloat() const { return static_cast<float>(raw_) / kPerPixel; }
  constexpr double ToDouble() const { return static_cast<double>(raw_) / kPerPixel; }
  constexpr int Floor() const { return raw_ >> 6; }
  constexpr int Round() const { return static_cast<int>((int64_t{raw_} + kPerPixel / 2) >> 6); }
  constexpr LayoutUnit NonNegative() const { return raw_ < 0 ? LayoutUnit() : *this; }
  LayoutUnit Scaled(double factor) const { return From(ToDouble() * factor); }

  friend constexpr bool operator==(LayoutUnit a, LayoutUnit b) { return a.raw_ == b.raw_; }
  friend constexpr auto operator<=>(LayoutUnit a, LayoutUnit b) { return a.raw_ <=> b.raw_; }
  friend constexpr LayoutUnit operator+(LayoutUnit a, LayoutUnit b) { return FromRaw(int64_t{a.raw_} + b.raw_); }
  friend constexpr LayoutUnit operator-(LayoutUnit a, LayoutUnit b) { return FromRaw(int64_t{a.raw_} - b.raw_); }
  friend constexpr LayoutUnit operator*(LayoutUnit a, int64_t factor) { return FromRaw(a.raw_ * factor); }
  friend constexpr LayoutUnit operator/(LayoutUnit a, int64_t divisor) { return FromRaw(a.raw_ / divisor); }
  constexpr LayoutUnit operator-() const { return FromRaw(-int64_t{raw_}); }
  constexpr LayoutUnit& operator+=(LayoutUnit other) { return *this = *this + other; }
  constexpr LayoutUnit& operator-=(LayoutUnit other) { return *this = *this - other; }

 private:
  static constexpr int kPerPixel = 64;
  static constexpr int32_t kMaxRaw = INT32_MAX;
  static constexpr int32_t Saturate(int64_t raw) {
    return static_cast<int32_t>(raw > kMaxRaw ? kMaxRaw : raw < -kMaxRaw ? -kMaxRaw : raw);
  }

  int32_t raw_ = 0;
};

struct Offset {
  bool operator==(const Offset&) const = default;
  Offset operator+(Offset other) const { return {x + other.x, y + other.y}; }
  Offset operator-(Offset other) const { return {x - other.x, y - other.y}; }
  Offset& operator+=(Offset other) { return *this = *this + other; }

  LayoutUnit x = 0;
  LayoutUnit y = 0;
};

// A margin, border or padding.
struct Edges {
  bool operator==(const Edges&) const = default;
  Edges operator+(const Edges& other) const {
    return {top + other.top, right + other.right, bottom + other.bottom, left + other.left};
  }
  LayoutUnit Horizontal() const { return left + right; }
  LayoutUnit Vertical() const { return top + bottom; }

  LayoutUnit top = 0;
  LayoutUnit right = 0;
  LayoutUnit bottom = 0;
  LayoutUnit left = 0;
};

struct LayoutRect {
  static LayoutRect Around(const RectF& rect) {
    return {LayoutUnit::From(rect.x), LayoutUnit::From(rect.y), LayoutUnit::Ceil(rect.width),
            LayoutUnit::Ceil(rect.height)};
  }

  bool operator==(const LayoutRect&) const = default;
  Offset Origin() const { return {x, y}; }
  LayoutUnit Right() const { return x + width; }
  LayoutUnit Bottom() const { return y + height; }
  bool IsEmpty() const { return width <= 0 || height <= 0; }
  RectF ToFloat() const { return {x.ToFloat(), y.ToFloat(), width.ToFloat(), height.ToFloat()}; }

  LayoutRect Moved(Offset by) const { return {x + by.x, y + by.y, width, height}; }
  LayoutRect Inset(const Edges& by) const {
    return {x + by.left, y + by.top, (width - by.Horizontal()).NonNegative(), (height - by.Vertical()).NonNegative()};
  }
  LayoutRect Outset(LayoutUnit by) const { return {x - by, y - by, width + by * 2, height + by * 2}; }
  LayoutRect Outset(const Edges& by) const { return Inset({-by.top, -by.right, -by.bottom, -by.left}); }
  bool Intersects(const LayoutRect& other) const {
    return x < other.Right() && other.x < Right() && y < other.Bottom() && other.y < Bottom();
  }
  bool Contains(Offset point) const { return point.x >= x && point.x < Right() && point.y >= y && point.y < Bottom(); }

  // Grows to hold `other`, even if either is empty.
  void Extend(const LayoutRect& other) {
    const LayoutUnit right = std::max(Right(), other.Right());
    const LayoutUnit bottom = std::max(Bottom(), other.Bottom());
    // Where the whole is too large to measure, it is the far left and top that are lost. Pages hide things there.
    x = std::max(std::min(x, other.x), std::min(right, LayoutUnit::Max() / 2) - LayoutUnit::Max());
    y = std::max(std::min(y, other.y), std::min(bottom, LayoutUnit::Max() / 2) - LayoutUnit::Max());
    width = right - x;
    height = bottom - y;
  }

  LayoutUnit x = 0;
  LayoutUnit y = 0;
  LayoutUnit width = 0;
  LayoutUnit height = 0;
};

// The min-content and max-content sizes of a box, or the limits on one of its sizes.
struct MinMax {
  bool operator==(const MinMax&) const = default;
  // The minimum wins a conflict.
  LayoutUnit Clamp(LayoutUnit size) const { return std::max(min, std::min(max, size)); }
  MinMax operator+(LayoutUnit extra) const { return {min + extra, max + extra}; }
  void Encompass(const MinMax& other) {
    min = std::max(min, other.min);
    max = std::max(max, other.max);
  }

  LayoutUnit min = 0;
  LayoutUnit max = 0;
};

}  // namespace bulkhead::layout
