#pragma once

#include <algorithm>
#include <cmath>

namespace bulkhead {

template <typename T>
struct BasicPoint {
  friend bool operator==(const BasicPoint&, const BasicPoint&) = default;
  friend BasicPoint operator+(BasicPoint a, BasicPoint b) { return {a.x + b.x, a.y + b.y}; }
  friend BasicPoint operator-(BasicPoint a, BasicPoint b) { return {a.x - b.x, a.y - b.y}; }
  BasicPoint operator-() const { return {-x, -y}; }
  BasicPoint& operator+=(BasicPoint other) { return *this = *this + other; }
  BasicPoint& operator-=(BasicPoint other) { return *this = *this - other; }

  T x = {};
  T y = {};
};

template <typename T>
struct BasicSize {
  friend bool operator==(const BasicSize&, const BasicSize&) = default;
  bool IsEmpty() const { return width <= T{} || height <= T{}; }

  T width = {};
  T height = {};
};

template <typename T>
struct BasicRect {
  static BasicRect FromEdges(T left, T top, T right, T bottom) { return {left, top, right - left, bottom - top}; }
  static BasicRect At(BasicPoint<T> origin, BasicSize<T> size) { return {origin.x, origin.y, size.width, size.height}; }

  friend bool operator==(const BasicRect&, const BasicRect&) = default;
  T Right() const { return x + width; }
  T Bottom() const { return y + height; }
  BasicPoint<T> Origin() const { return {x, y}; }
  BasicSize<T> GetSize() const { return {width, height}; }
  bool IsEmpty() const { return GetSize().IsEmpty(); }

  bool Contains(BasicPoint<T> point) const {
    return point.x >= x && point.x < Right() && point.y >= y && point.y < Bottom();
  }
  bool Contains(const BasicRect& other) const {
    return other.x >= x && other.y >= y && other.Right() <= Right() && other.Bottom() <= Bottom();
  }
  bool Intersects(const BasicRect& other) const { return !Intersection(other).IsEmpty(); }

  BasicRect Intersection(const BasicRect& other) const {
    const BasicRect overlap = FromEdges(std::max(x, other.x), std::max(y, other.y), std::min(Right(), other.Right()),
                                        std::min(Bottom(), other.Bottom()));
    return overlap.IsEmpty() ? BasicRect{} : overlap;
  }
  // An empty rectangle adds nothing, wherever it lies.
  BasicRect Union(const BasicRect& other) const {
    if (other.IsEmpty()) return *this;
    if (IsEmpty()) return other;
    return FromEdges(std::min(x, other.x), std::min(y, other.y), std::max(Right(), other.Right()),
                     std::max(Bottom(), other.Bottom()));
  }
  BasicRect Translated(BasicPoint<T> by) const { return {x + by.x, y + by.y, width, height}; }
  BasicRect Inflated(T by) const { return {x - by, y - by, width + by + by, height + by + by}; }

  T x = {};
  T y = {};
  T width = {};
  T height = {};
};

using Point = BasicPoint<int>;
using Size = BasicSize<int>;
using Rect = BasicRect<int>;
using PointF = BasicPoint<float>;
using SizeF = BasicSize<float>;
using RectF = BasicRect<float>;

inline PointF ToPointF(Point point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }
inline SizeF ToSizeF(Size size) { return {static_cast<float>(size.width), static_cast<float>(size.height)}; }
inline RectF ToRectF(const Rect& rect) { return RectF::At(ToPointF(rect.Origin()), ToSizeF(rect.GetSize())); }

// The whole pixels that `rect` touches. Far edges are pulled in, so that the width always fits an int.
inline Rect EnclosingRect(const RectF& rect) {
  const auto pixel = [](float edge) { return static_cast<int>(std::fmin(std::fmax(edge, -1e9f), 1e9f)); };
  return Rect::FromEdges(pixel(std::floor(rect.x)), pixel(std::floor(rect.y)), pixel(std::ceil(rect.Right())),
                         pixel(std::ceil(rect.Bottom())));
}

}  // namespace bulkhead
