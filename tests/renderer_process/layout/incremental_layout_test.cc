#include <array>
#include <random>
#include <vector>

#include "renderer_process/dom/character_data.h"
#include "tests/renderer_process/layout/page_test.h"
#include "tests/support/heap.h"

namespace bulkhead::layout {
namespace {

class IncrementalLayoutTest : public testing::PageTest {
 protected:
  FragmentPtr FragmentOf(std::string_view id) {
    Engine().UpdateLayout();
    return Box::Of(ById(id))->placement.fragment;
  }

  std::vector<dom::Element*> Elements() {
    std::vector<dom::Element*> elements{&ById("stage")};
    for (dom::Element& element : dom::DescendantElementsOf(ById("stage"))) elements.push_back(&element);
    return elements;
  }

  std::vector<std::string> AllRects() {
    std::vector<std::string> rects;
    for (dom::Element* element : Elements()) rects.push_back(RectOf(*element));
    return rects;
  }

  void ChangeSomething(std::mt19937& random) {
    static constexpr std::array kTags = {"div", "span", "p",   "ol",    "li",  "q",      "br",       "table",
                                         "tr",  "td",   "col", "input", "img", "button", "fieldset", "legend"};
    static constexpr std::array kTexts = {" ", "a", "bb cc ", " dddddd ee f", "中文", "אב ג"};
    static constexpr std::array kStyles = {"",
                                           "display: none",
                                           "display: contents",
                                           "display: inline",
                                           "display: block",
                                           "display: inline-block",
                                           "display: flex",
                                           "display: flex; flex-direction: column",
                                           "display: table-cell",
                                           "display: table-row",
                                           "float: left",
                                           "float: right; width: 30%",
                                           "clear: both",
                                           "position: absolute",
                                           "position: relative; top: 3px",
                                           "position: fixed; right: 0",
                                           "margin: 7px",
                                           "margin: -3px 0",
                                           "padding: 2%; border: 3px solid",
                                           "width: 50px",
                                           "height: 40px",
                                           "height: 50%",
                                           "font-size: 20px",
                                           "white-space: pre",
                                           "overflow: hidden",
                                           "direction: rtl",
                                           "border-collapse: collapse",
                                           "vertical-align: top",
                                           "color: red",
                                           "transform: scale(2)",
                                           "text-align: justify",
                                           "overflow-wrap: anywhere",
                                           "list-style: inside upper-roman"};
    const auto pick = [&](const auto& list) { return list[random() % list.size()]; };
    const std::vector<dom::Element*> elements = Elements();
    dom::Element& element = *pick(elements);
    dom::Node* before = random() % 2 == 0 ? element.FirstChild() : nullptr;
    const unsigned action = random() % 10;
    if (action < 3) {
      EXPECT_TRUE(element.InsertBefore(document_->NewElement(Atom::FromUtf8(pick(kTags))), before));
    } else if (action < 5) {
      EXPECT_TRUE(element.InsertBefore(document_->CreateTextNode(DomString::FromUtf8(pick(kTexts))), before));
    } else if (action < 9) {
      element.SetAttributeValue("style"_name, DomString::FromUtf8(std::string(pick(kStyles)) + ";" + pick(kStyles)));
    } else if (auto* text = dom::As<dom::Text>(element.LastChild())) {
      text->SetData(DomString::FromUtf8(pick(kTexts)));
    } else if (before) {
      before->Remove();
    }
  }
};

TEST_F(IncrementalLayoutTest, AChangeLeavesOtherFragmentsAlone) {
  Load("<p id=a>one</p><p id=b>two</p><p id=c>three</p>");
  const FragmentPtr a = FragmentOf("a");
  const FragmentPtr b = FragmentOf("b");
  const FragmentPtr c = FragmentOf("c");
  SetStyle("b", "padding: 5px");
  EXPECT_EQ(FragmentOf("a"), a);
  EXPECT_NE(FragmentOf("b"), b);
  EXPECT_EQ(FragmentOf("c"), c);
  ById("a").Remove();
  EXPECT_EQ(FragmentOf("c"), c);
  EXPECT_EQ(RectOf("c"), "0 40 400 10");
}

TEST_F(IncrementalLayoutTest, AChangeOfColorNeedsPaintButNoLayout) {
  Load("<p id=a>one</p>");
  const FragmentPtr a = FragmentOf("a");
  Engine().DidPaint();
  Engine().UpdateLayout();
  EXPECT_FALSE(Engine().NeedsPaint());
  SetStyle("a", "color: red");
  EXPECT_EQ(FragmentOf("a"), a);
  EXPECT_TRUE(Engine().NeedsPaint());
}

TEST_F(IncrementalLayoutTest, AttributesThatLayoutReadsTakeEffect) {
  Load("<table cellspacing=0 cellpadding=0><tr><td id=a>a<tr><td>b<td>c</table>");
  EXPECT_EQ(RectOf("a"), "0 0 10 10");
  ById("a").SetAttributeValue("colspan"_name, "2");
  EXPECT_EQ(RectOf("a"), "0 0 20 10");
}

TEST_F(IncrementalLayoutTest, TheBodyTakesItsOverflowBackWhenTheRootGetsOne) {
  Load("<html id=root><body id=body style='overflow: hidden'><i style='float: left'>a</i>");
  EXPECT_EQ(RectOf("body"), "0 0 400 0");
  SetStyle("root", "overflow: hidden");
  EXPECT_EQ(RectOf("body"), "0 0 400 10");
}

TEST_F(IncrementalLayoutTest, AnySeriesOfChangesGivesWhatAFreshLayoutGives) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    Load("<div id=stage></div>", seed % 3 == 0 ? "" : "<!doctype html>");
    for (int round = 0; round < 8; ++round) {
      for (int change = 0; change < 20; ++change) {
        ChangeSomething(random);
        if (random() % 2 == 0) Engine().UpdateLayout();
      }
      const std::vector<std::string> updated = AllRects();
      ASSERT_TRUE(document_->Body()->AppendChild(ById("stage")));
      ASSERT_EQ(updated, AllRects()) << "seed " << seed << ", round " << round;
    }
    testing::CollectGarbage();
  }
}

TEST_F(IncrementalLayoutTest, NestingPastTheLimitKeepsWhatIsInnermost) {
  for (const char* tag : {"div", "span", "td"}) {
    Load("<div id=stage></div>");
    dom::Element& leaf = document_->NewElement("b"_name);
    leaf.SetTextContent(DomString("a"));
    dom::Node* inner = &leaf;
    for (int depth = 0; depth < 5000; ++depth) {
      dom::Element& outer = document_->NewElement(Atom::FromUtf8(tag));
      ASSERT_TRUE(outer.AppendChild(*inner));
      inner = &outer;
    }
    ASSERT_TRUE(ById("stage").AppendChild(*inner));
    EXPECT_GE(OffsetHeight(ById("stage")), 10) << tag;
    EXPECT_EQ(OffsetWidth(leaf), 10) << tag;
  }
}

}  // namespace
}  // namespace bulkhead::layout
