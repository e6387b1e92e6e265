#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::layout {

// https://drafts.fxtf.org/geometry/#domrectreadonly
class DomRectReadOnly : public ScriptObject {
 public:
  DomRectReadOnly(double x, double y, double width, double height) : x_(x), y_(y), width_(width), height_(height) {}

  std::string_view InterfaceName() const override { return "DOMRectReadOnly"; }

  double X() const { return x_; }
  double Y() const { return y_; }
  double Width() const { return width_; }
  double Height() const { return height_; }
  double Top() const { return std::min(y_, y_ + height_); }
  double Right() const { return std::max(x_, x_ + width_); }
  double Bottom() const { return std::max(y_, y_ + height_); }
  double Left() const { return std::min(x_, x_ + width_); }

 protected:
  double x_, y_, width_, height_;
};

// https://drafts.fxtf.org/geometry/#domrect
class DomRect final : public DomRectReadOnly {
 public:
  using DomRectReadOnly::DomRectReadOnly;

  std::string_view InterfaceName() const override { return "DOMRect"; }

  void SetX(double x) { x_ = x; }
  void SetY(double y) { y_ = y; }
  void SetWidth(double width) { width_ = width; }
  void SetHeight(double height) { height_ = height; }
};

// https://drafts.fxtf.org/geometry/#domrectlist
class DomRectList final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "DOMRectList"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    for (const Member<DomRect>& rect : rects_) visitor->Trace(rect);
  }

  uint32_t Length() const { return rects_.size(); }
  DomRect* Item(uint32_t index) const { return index < rects_.size() ? rects_[index].Get() : nullptr; }
  void Append(DomRect& rect) { rects_.emplace_back(&rect); }

 private:
  std::vector<Member<DomRect>> rects_;
};

}  // namespace bulkhead::layout
