#pragma once

// What a canvas fills and strokes with. https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles

#include <optional>
#include <string>

#include "renderer_process/paint/shader.h"
#include "renderer_process/web/dom_matrix.h"

namespace bulkhead::canvas {

// https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color
std::string SerializeCanvasColor(Color color);

// A CanvasGradient or a CanvasPattern.
class CanvasShader final : public ScriptObject {
 public:
  explicit CanvasShader(paint::Shader shader, bool taints = false) : shader_(std::move(shader)), taints_(taints) {}
  std::string_view InterfaceName() const override { return AsGradient() ? "CanvasGradient" : "CanvasPattern"; }

  const paint::Shader& GetShader() const { return shader_; }
  // It shows an image that script may not read.
  bool Taints() const { return taints_; }
  // A gradient without stops, or without a length, paints nothing.
  bool IsBlank() const;

  DomResult<void> AddColorStop(double offset, const std::string& color);
  void SetTransform(const web::DomMatrixInit& transform);

 private:
  const paint::Gradient* AsGradient() const { return std::get_if<paint::Gradient>(&shader_.source); }

  paint::Shader shader_;
  bool taints_;
};

}  // namespace bulkhead::canvas
