// A canvas is the shortest way to an SVG's pixels.

#include <format>

#include "tests/renderer_process/canvas/canvas_test.h"

namespace bulkhead::testing {
namespace {

class SvgTest : public CanvasTest {
 protected:
  // Draws it as a 20 by 20 image, and gives the pixels at `points`.
  std::string Pixels(const std::string& content, const std::string& points,
                     const std::string& attributes = "viewBox='0 0 20 20'") {
    const std::string path = "/" + std::to_string(++count_) + ".svg";
    page_.fetcher.Serve(path, {"<svg xmlns='http://www.w3.org/2000/svg' xmlns:x='http://www.w3.org/1999/xlink' " +
                               attributes + ">" + content + "</svg>"});
    return Run("var image = new Image; image.src = '" + path +
               "'; image.onerror = () => log('error');"
               "image.onload = () => { c.reset(); c.drawImage(image, 0, 0, 20, 20); at(" +
               points + ") }");
  }

  int count_ = 0;
};

TEST_F(SvgTest, ShapesTakeTheirPaintFromAttributesAndStyles) {
  EXPECT_EQ(Pixels("<style>.a{fill:currentColor}</style><g fill='red' color='lime'><rect width='50%' height='5'/>"
                   "<circle class='a' fill='blue' cx='15' cy='15' r='4'/><line x2='20' y1='8' y2='8' stroke='blue' "
                   "stroke-width='2'/></g>",
                   "9, 4, 10, 4, 15, 15, 11, 11, 3, 8"),
            "red clear lime clear blue");
}

TEST_F(SvgTest, PathDataIsTerseAndEndsAtAnError) {
  EXPECT_EQ(Pixels("<path d='M0 0h5v5H0zm10,10a4 4 0 108 0 4 4 0 00-8 0L1e1.1e2 oops M0 15h5v5h-5z'/>",
                   "2, 2, 14, 12, 14, 8, 7, 7, 2, 17"),
            "black black black clear clear");
}

TEST_F(SvgTest, TheViewBoxIsFittedAndTransformsNest) {
  EXPECT_EQ(Pixels("<rect width='2' height='1'/>", "10, 4, 10, 5, 19, 14", "viewBox='0 0 2 1'"), "clear black black");
  EXPECT_EQ(Pixels("<rect width='1' height='1'/>", "9, 19, 10, 19", "width='2' height='1'"), "black clear");
  EXPECT_EQ(
      Pixels("<g transform='translate(20) rotate(90)'><rect width='5' height='2' style='transform:scale(2)'/></g>",
             "17, 9, 15, 9"),
      "black clear");
}

TEST_F(SvgTest, UseCopiesInheritFromIt) {
  EXPECT_EQ(
      Pixels(
          "<g display='none'><symbol id='s' viewBox='0 0 1 1'><rect width='9' height='9'/></symbol></g>"
          "<use x:href='#s' fill='red' width='5' height='5'/><use href='#s' x='10' fill='blue' width='5' height='5'/>",
          "4, 4, 6, 4, 12, 2"),
      "red clear blue");
}

TEST_F(SvgTest, PaintServersFallBackAndInherit) {
  EXPECT_EQ(
      Pixels("<linearGradient id='a'><stop offset='20%' stop-color='red'/><stop offset='.8' "
             "style='stop-color:blue'/></linearGradient>"
             "<linearGradient id='b' href='#a' x1='1' x2='0'/>"
             "<pattern id='p' width='4' height='4' patternUnits='userSpaceOnUse'><rect width='2' height='4'/></pattern>"
             "<rect width='20' height='5' fill='url(#b)'/><rect y='5' width='20' height='5' fill='url(#none) lime'/>"
             "<rect y='10' width='20' height='5' fill='url(#p)'/>",
             "0, 0, 19, 0, 0, 6, 5, 12, 7, 12"),
      "blue red lime black clear");
}

TEST_F(SvgTest, ClipsMasksMarkersAndText) {
  EXPECT_EQ(
      Pixels("<clipPath id='c'><rect width='5' height='5'/><rect x='10' width='5' height='5'/></clipPath>"
             "<mask id='m'><rect y='5' width='5' height='5' fill='white'/></mask>"
             "<marker id='k' markerWidth='4' markerHeight='4' orient='auto'><rect width='4' height='2' "
             "fill='red'/></marker>"
             "<rect width='20' height='5' clip-path='url(#c)'/><rect y='5' width='20' height='5' style='mask:url(#m)'/>"
             "<path d='M4 10v2' marker-end='url(#k)'/><text x='20' y='18' font-size='5' text-anchor='end'> x<tspan "
             "fill='blue'>x</tspan> </text>",
             "2, 2, 7, 2, 12, 2, 2, 7, 7, 7, 3, 15, 5, 13, 12, 16, 17, 16"),
      "black clear black black clear red clear black blue");
}

TEST_F(SvgTest, ReferencesAreBounded) {
  std::string bomb = "<defs><rect id='l0' width='1' height='1'/>";
  for (int level = 1; level < 30; ++level) {
    bomb += std::format("<g id='l{0}'><use href='#l{1}'/><use href='#l{1}'/><use href='#l{1}'/></g>", level, level - 1);
  }
  EXPECT_EQ(Pixels(bomb + "</defs><use href='#l29'/><rect x='5' width='5' height='5' fill='red'/>", "0, 0, 6, 1"),
            "black red");
  EXPECT_EQ(
      Pixels("<g id='g'><use href='#g'/><rect width='5' height='5'/></g><pattern id='p' width='1' height='1'>"
             "<rect width='9' height='9' fill='url(#p)'/></pattern><rect y='10' width='9' height='9' fill='url(#p)'/>",
             "1, 1, 1, 11"),
      "black clear");
  EXPECT_EQ(Pixels("<g>", "0, 0"), "error");
}

TEST_F(SvgTest, InlineElementsAreMeasured) {
  Load(
      "<body style='margin:10px'><svg style='display:block' width='100' viewBox='0 0 50 25'><g transform='translate(5 "
      "5)'>"
      "<path id='p' d='M0 0H10V20'/><text id='t' font-size='4'>abc</text></g></svg>");
  EXPECT_EQ(Run("const box = (r) => log(r.x, r.y, r.width, r.height); box(p.ownerSVGElement.getBoundingClientRect()); "
                "box(p.getBBox());"
                "box(p.getBoundingClientRect()); log(p.getTotalLength(), p.getPointAtLength(15).y, "
                "t.getComputedTextLength(), p.getScreenCTM().e);"
                "p.setAttribute('fill', 'red'); log(getComputedStyle(p).fill, p instanceof SVGGeometryElement)"),
            "10 10 100 50|0 0 10 20|20 20 20 40|30 5 12 20|rgb(255, 0, 0) true");
}

}  // namespace
}  // namespace bulkhead::testing
