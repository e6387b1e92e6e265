#include "tests/renderer_process/canvas/canvas_test.h"

namespace bulkhead::testing {
namespace {

TEST_F(CanvasTest, FillsAndClearsThroughTheTransform) {
  EXPECT_EQ(
      Run("c.fillStyle = 'red'; c.translate(10, 0); c.scale(2, 2); c.fillRect(0, 0, 3, 3); c.clearRect(1, 1, 1, 1);"
          "at(9, 0, 10, 0, 12, 2, 15, 5, 16, 5); log(c.getTransform().toString())"),
      "clear red clear red clear|matrix(2, 0, 0, 2, 10, 0)");
}

TEST_F(CanvasTest, StateIsSavedAndIgnoresBadValues) {
  EXPECT_EQ(
      Run(R"(c.fillStyle = 'rgb(255 0 0 / 50%)'; c.save(); c.lineWidth = 3; c.lineWidth = -1; c.globalAlpha = 2; c.lineCap = 'x';
                   c.fillStyle = 'lime'; c.fillStyle = 'nothing'; c.font = 'italic bold 12px/3 A, serif'; c.font = '12px'; c.setLineDash([1]);
                   log(c.fillStyle, c.lineWidth, c.globalAlpha, c.lineCap, c.font, c.getLineDash().join());
                   c.restore(); c.restore(); log(c.fillStyle, c.font); c.canvas.width = 20; log(c.fillStyle))"),
      "#00ff00 3 1 butt italic bold 12px A, serif 1,1|rgba(255, 0, 0, 0.5) 10px sans-serif|#000000");
}

TEST_F(CanvasTest, PathsFollowTheirFillRule) {
  EXPECT_EQ(Run("c.arc(10, 10, 9, 0, 7); c.rect(8, 8, 4, 4); c.fill('evenodd'); at(0, 0, 4, 10, 9, 9);"
                "log(c.isPointInPath(9, 9), c.isPointInPath(9, 9, 'evenodd'), c.isPointInPath(new Path2D('M0 0h5v5z'), "
                "4, 1))"),
            "clear black clear|true false true");
}

TEST_F(CanvasTest, CornersAreRounded) {
  EXPECT_EQ(Run("c.roundRect(0, 0, 20, 20, [10, 0]); c.fill(); at(1, 1, 18, 1, 18, 18, 1, 18)"),
            "clear black clear black");
  EXPECT_EQ(Run("c.reset(); c.moveTo(0, 0); c.arcTo(20, 0, 20, 20, 20); c.lineTo(0, 20); c.fill(); at(17, 2, 12, 7)"),
            "clear black");
}

TEST_F(CanvasTest, AStrokeUsesTheTransformAtTheTime) {
  EXPECT_EQ(Run("c.moveTo(0, 10); c.lineTo(20, 10); c.scale(1, 6); c.setLineDash([5]); c.stroke(); at(2, 7, 2, 6, 7, "
                "10, 12, 12)"),
            "black clear clear black");
}

TEST_F(CanvasTest, OperatorsSeeTheCanvasThroughAClip) {
  EXPECT_EQ(Run(R"(c.fillStyle = 'red'; c.fillRect(0, 0, 20, 10); c.arc(10, 10, 8, 0, 7); c.clip();
                   c.globalCompositeOperation = 'source-atop'; c.fillStyle = 'blue'; c.fillRect(0, 0, 20, 20); at(0, 0, 10, 5, 10, 15))"),
            "red blue clear");
  EXPECT_EQ(Run("c.reset(); c.fillRect(0, 0, 9, 9); c.globalCompositeOperation = 'copy'; c.fillRect(10, 10, 2, 2); "
                "at(1, 1, 11, 11)"),
            "clear black");
}

TEST_F(CanvasTest, GradientsPatternsAndShadows) {
  EXPECT_EQ(
      Run(R"(const g = c.fillStyle = c.createLinearGradient(5, 0, 15, 0); g.addColorStop(1, 'blue'); g.addColorStop(0, 'red');
                   c.fillRect(0, 0, 20, 1); at(0, 0, 19, 0);
                   const tile = c.canvas; c = fresh(); c.fillStyle = c.createPattern(tile, 'repeat-y'); c.translate(0, 25);
                   c.fillRect(0, -25, 20, 20); at(0, 5, 0, 6);
                   c = fresh(); c.shadowColor = 'lime'; c.shadowOffsetX = 30; c.fillRect(-25, 0, 5, 5); at(4, 1, 7, 1))"),
      "red blue|red clear|clear lime");
}

TEST_F(CanvasTest, TextIsMeasuredAndAligned) {
  EXPECT_EQ(Run(R"(c.font = '5px A'; c.textAlign = 'center'; c.textBaseline = 'top'; const m = c.measureText('xx');
                   log(m.width, m.actualBoundingBoxLeft, m.actualBoundingBoxDescent); c.fillText('xx', 10, 10); at(4, 12, 5, 12, 14, 14, 14, 15))"),
            "10 5 5|clear black black clear");
}

TEST_F(CanvasTest, PixelsMakeARoundTrip) {
  EXPECT_EQ(
      Run(R"(c.putImageData(new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 128), 2), 3, 3); at(3, 3, 4, 3);
                   log(c.getImageData(-1, -1, 2, 2).data.length);
                   for (const type of ['image/png', 'image/jpeg', 'image/webp', 'image/x']) log(c.canvas.toDataURL(type).slice(5, 14));
                   c.canvas.toBlob((blob) => log(blob.type));
                   const from = c.canvas; c = fresh(); c.imageSmoothingEnabled = false; c.drawImage(from, 3, 3, 1, 1, 0, 0, 10, 10); at(9, 9, 10, 9))"),
      "red 0,0,255,128|16|image/png|image/jpe|image/web|image/png|red clear|image/png");
}

TEST_F(CanvasTest, AnotherOriginsImageTaintsIt) {
  page_.fetcher.Serve("/i.svg", {"<svg xmlns='http://www.w3.org/2000/svg'/>"}).response.type =
      loader::ResponseType::kOpaque;
  Run("var image = new Image; image.src = '//b.test/i.svg'; image.onload = () => c.drawImage(image, 0, 0)");
  EXPECT_EQ(Thrown("c.getImageData(0, 0, 1, 1)"), "SecurityError");
  EXPECT_EQ(Thrown("const d = fresh(); d.drawImage(c.canvas, 0, 0); d.canvas.toDataURL()"), "SecurityError");
}

TEST_F(CanvasTest, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(Run("c.canvas.width = c.canvas.height = 1e5; c.fillRect(0, 0, 9, 9); at(1, 1); log(c.canvas.toDataURL(), "
                "c.canvas.getContext('webgl'))"),
            "clear|data:, null");
  EXPECT_EQ(Thrown("c.createImageData(1e5, 1e5)"), "RangeError");
  EXPECT_EQ(Thrown("c.getImageData(0, 0, 0, 1)"), "IndexSizeError");
  EXPECT_EQ(Thrown("c.arc(0, 0, -1, 0, 1)"), "IndexSizeError");
  EXPECT_EQ(Run("c = fresh(); c.lineWidth = 1e30; c.arc(1e30, NaN, 1, 0, 1); c.arc(1e30, 0, 1e30, 0, 1e30); "
                "c.stroke(); c.fill();"
                "c.getImageData(2 ** 31 - 1, 0, 2, 2); log('alive')"),
            "alive");
}

}  // namespace
}  // namespace bulkhead::testing
