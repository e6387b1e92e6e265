#pragma once

#include "base/geometry.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::canvas {

// https://html.spec.whatwg.org/multipage/canvas.html#imagedata
class ImageData final : public ScriptObject {
 public:
  // `data` is a Uint8ClampedArray with four bytes for each pixel, unless script has since detached it.
  ImageData(Size size, ScriptValue& data) : size_(size), data_(&data) {}
  std::string_view InterfaceName() const override { return "ImageData"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(data_);
  }

  int Width() const { return size_.width; }
  int Height() const { return size_.height; }
  ScriptValue& Data() const { return *data_; }
  std::string_view ColorSpace() const { return "srgb"; }

 private:
  Size size_;
  Member<ScriptValue> data_;
};

}  // namespace bulkhead::canvas
