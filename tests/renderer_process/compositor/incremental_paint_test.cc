// After any series of changes, a page has the styles and the pixels that a fresh copy of it gets.
#include <array>

#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/dom/character_data.h"
#include "tests/fuzz/fuzz.h"
#include "tests/renderer_process/compositor/pixel_test.h"

namespace bulkhead::compositor {
namespace {

using testing::Pick;

constexpr const char* kChangingPage = R"(<style>
  #stage { --tint: teal; --gap: 1px } #stage * { min-height: 4px; padding: var(--gap); border-left: 2px solid }
  .a { color: var(--tint); font-size: 1.2em } .b { --tint: olive; --gap: 3px } .a > .b, .c + * { background: currentcolor }
  .b :first-child::before { content: counter(n); counter-increment: n } :has(> .c) { outline: 1px solid var(--tint) }
  .c ~ p { visibility: hidden } .c { visibility: visible; text-decoration: underline } :empty { background: silver }
  </style><div id=stage></div>)";

class IncrementalPaintTest : public PixelTest {
 protected:
  std::vector<dom::Element*> Actors() {
    std::vector<dom::Element*> elements = {&ById("stage")};
    for (dom::Element& element : dom::DescendantElementsOf(ById("stage"))) elements.push_back(&element);
    return elements;
  }

  void Change(testing::Random& random) {
    constexpr std::array kTags = {"div", "span", "p", "li"};
    constexpr std::array kClasses = {"", "a", "b", "c", "a b", "b c"};
    constexpr std::array kStyles = {"",
                                    "opacity: .5",
                                    "position: relative; z-index: -1",
                                    "position: absolute; top: 9px",
                                    "color: red",
                                    "float: left",
                                    "overflow: hidden; height: 9px",
                                    "will-change: transform",
                                    "transform: translate(3px, 4px)",
                                    "display: none",
                                    "display: contents",
                                    "display: flex",
                                    "background: gold",
                                    "box-shadow: 2px 2px blue",
                                    "border-radius: 5px"};
    const std::vector<dom::Element*> actors = Actors();
    dom::Element& element = *Pick(actors, random);
    dom::Node* before = random() % 2 ? element.FirstChild() : nullptr;
    switch (random() % 8) {
      case 0:
      case 1:
        EXPECT_TRUE(element.InsertBefore(document_->NewElement(Atom::FromUtf8(Pick(kTags, random))), before));
        break;
      case 2: EXPECT_TRUE(element.InsertBefore(document_->CreateTextNode("ab c"), before)); break;
      case 3:
      case 4: element.SetAttributeValue("class"_name, DomString::FromUtf8(Pick(kClasses, random))); break;
      case 5:
      case 6: element.SetAttributeValue("style"_name, DomString::FromUtf8(Pick(kStyles, random))); break;
      default: before ? before->Remove() : void();
    }
  }

  // A surface keeps its tiles from one frame to the next.
  std::vector<uint32_t> PixelsOn(uint64_t surface) {
    Commit commit = MakeCommit();
    commit.surface_id = surface;
    commit.frame_token = ++token;
    compositor.Submit(commit);
    gpu.RequestCapture({{1, surface, token}});
    return gpu.ReceiveCapture().value().pixels;
  }

  std::string Styles() {
    std::string text;
    for (dom::Element* element : Actors()) {
      for (const char* name : {"color", "background-color", "font-size", "padding-top", "visibility", "outline-style"})
        text += css::GetComputedStyle(*element, std::nullopt).GetPropertyValue(DomString::FromUtf8(name)).ToUtf8();
      text += '\n';
    }
    return text;
  }
};

TEST_F(IncrementalPaintTest, AnySeriesOfChangesGivesWhatAFreshCopyGives) {
  for (unsigned seed = 1; seed <= 12; ++seed) {
    testing::Random random(seed);
    Load(kChangingPage);
    for (int change = 0; change < 60; ++change) {
      Change(random);
      if (change % 8 == 0 || change > 56) PixelsOn(seed);
    }
    const std::vector<uint32_t> pixels = PixelsOn(seed);
    const std::string styles = Styles();
    dom::Node& copy = **ById("stage").CloneNode(true);
    Load(kChangingPage);
    ASSERT_TRUE(document_->Body()->ReplaceChild(copy, ById("stage")));
    EXPECT_EQ(Styles(), styles) << "seed " << seed;
    EXPECT_TRUE(PixelsOn(100 + seed) == pixels) << "seed " << seed;
  }
}

}  // namespace
}  // namespace bulkhead::compositor
