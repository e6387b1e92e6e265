#include <random>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/tree_traversal.h"
#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

class InvalidationTest : public StyledPage {
 protected:
  auto ChangesAfter(std::string_view selector, const Atom& attribute, std::string_view value) {
    Engine().UpdateStyle();
    changes.clear();
    Find(selector).SetAttributeValue(attribute, Text(value));
    Engine().UpdateStyle();
    return changes;
  }
};

TEST_F(InvalidationTest, ReportsOnlyWhatChangedAndHowFar) {
  Load(
      "<style>.dark a {color: red} .wide {width: 5px} .gone {display: none} * {box-sizing: inherit}</style>"
      "<div id=d><p id=p><a id=a></a></p></div>");
  EXPECT_THAT(ChangesAfter("#d", "class"_name, "unused"), IsEmpty());
  EXPECT_THAT(ChangesAfter("#d", "class"_name, "dark"), ElementsAre(Pair("a", Stage::kPaint)));
  EXPECT_THAT(ChangesAfter("#d", "class"_name, "dark wide"), ElementsAre(Pair("d", Stage::kLayout)));
  EXPECT_THAT(ChangesAfter("#p", "style"_name, "font-size: 9px"),
              ElementsAre(Pair("p", Stage::kLayout), Pair("a", Stage::kLayout)));
  EXPECT_THAT(ChangesAfter("#d", "class"_name, "gone"), ElementsAre(Pair("d", Stage::kBoxTree)));
  EXPECT_EQ(StyleOf(Find("#a")), nullptr);
  EXPECT_THAT(ChangesAfter("#d", "class"_name, ""),
              ElementsAre(Pair("d", Stage::kBoxTree), Pair("p", Stage::kBoxTree)));
}

TEST_F(InvalidationTest, InheritFollowsAPropertyThatIsNotInherited) {
  Load("<div><p style='width: inherit'><b style='width: inherit'></b></p></div>");
  EXPECT_EQ(Computed("b", "width"), "auto");
  Find("div").SetAttributeValue("style"_name, "width: 5px");
  EXPECT_EQ(Computed("b", "width"), "5px");
}

TEST_F(InvalidationTest, RubyTextFollowsItsParentsDisplay) {
  Load("<ruby><rt></rt></ruby>");
  EXPECT_EQ(Computed("rt", "display"), "block");
  Find("ruby").SetAttributeValue("style"_name, Text("display: inline"));
  EXPECT_EQ(Computed("rt", "display"), "inline");
}

TEST_F(InvalidationTest, RemFollowsTheRoot) {
  Load("<div style='font-size: 5px'><p style='width: 2rem'></p></div>");
  EXPECT_EQ(Computed("p", "width"), "32px");
  Find("html").SetAttributeValue("style"_name, "font-size: 2rem");
  EXPECT_EQ(Computed("p", "width"), "64px");
}

TEST_F(InvalidationTest, RemovedElementsLoseTheirStyles) {
  Load("<div><p></p></div>");
  Engine().UpdateStyle();
  dom::Element& paragraph = Find("p");
  Find("div").Remove();
  EXPECT_EQ(StyleOf(paragraph), nullptr);
}

TEST_F(InvalidationTest, FollowsState) {
  Load("<style>:checked + p b {color: red}</style><input type=checkbox><p><b></b></p>");
  EXPECT_EQ(Computed("b", "color"), "rgb(0, 0, 0)");
  Find("input").SetAttributeValue("checked"_name, "");
  EXPECT_EQ(Computed("b", "color"), "rgb(255, 0, 0)");
}

// Makes random selectors and random changes, and checks each element's style against the selector itself.
class RandomInvalidationTest : public StyledPage {
 protected:
  std::string Pick(std::initializer_list<const char*> choices) { return choices.begin()[random_() % choices.size()]; }

  std::string Compound(int depth) {
    std::string text = Pick({"*", "*", "i", "b", ".x", ".y", "#k", "[title]", ":is(i, .x)"});
    if (random_() % 3 == 0) {
      text += Pick({":first-child", ":last-child", ":only-child", ":nth-child(2n)", ":nth-last-child(2)", ":empty",
                    ":first-of-type", ":last-of-type", ":lang(de)"});
    }
    if (depth > 0 && random_() % 3 == 0) {
      text += Pick(
          {":not(", ":is(", ":has(", ":has(> ", ":has(+ ", ":has(~ ", ":nth-child(1 of ", ":nth-last-child(odd of "});
      text += Selector(depth - 1) + ")";
    }
    return text;
  }

  std::string Selector(int depth) {
    std::string text = Compound(depth);
    while (random_() % 2 == 0) text += Pick({" ", " > ", " + ", " ~ "}) + Compound(depth);
    return text;
  }

  dom::Element& AnyElement() {
    std::vector<dom::Element*> all = {document->Body()};
    for (dom::Element& element : dom::DescendantElementsOf(*all[0])) all.push_back(&element);
    return *all[random_() % all.size()];
  }

  void Mutate() {
    dom::Element& element = AnyElement();
    const auto toggle = [&](const Atom& name, const std::string& value) {
      element.Has(name) ? element.RemoveAttributeValue(name) : element.SetAttributeValue(name, Text(value));
    };
    switch (random_() % 10) {
      case 0: element.SetAttributeValue("class"_name, Text(Pick({"", "x", "y", "x y"}))); break;
      case 1: toggle("class"_name, Pick({"x", "y"})); break;
      case 2: toggle(Atom::FromUtf8(Pick({"id", "title"})), "k"); break;
      case 3: toggle("lang"_name, "de"); break;
      case 4:
        if (&element != document->Body()) element.Remove();
        break;
      case 5:
        if (!element.FirstElementChild()) element.SetTextContent(Text(Pick({"", "text"})));
        break;
      default: {
        dom::Node* before = element.FirstChild();
        while (before && random_() % 2 == 0) before = before->NextSibling();
        dom::Element& other = AnyElement();
        const bool moves = random_() % 4 == 0 && !other.Contains(&element);
        EXPECT_TRUE(
            element.InsertBefore(moves ? other : document->NewElement(Atom::FromUtf8(Pick({"i", "b"}))), before));
      }
    }
  }

  std::mt19937 random_{1};  // NOLINT(bugprone-random-generator-seed): the same cases each time.
};

TEST_F(RandomInvalidationTest, AgreesWithMatchingFromScratch) {
  for (int round = 0; round < 600; ++round) {
    const std::string selector = Selector(2);
    Load("<style>" + selector +
         " {z-index: 1}</style><i><b></b><b class=x><i></i></b><i></i></i><b class=y></b><i></i>");
    if (!Matches(Find("i"), Text(selector))) continue;  // :has() inside :has().
    for (int step = 0; step < 30; ++step) {
      Engine().UpdateStyle();
      for (dom::Element& element : dom::DescendantElementsOf(*document->Body())) {
        ASSERT_EQ(StyleOf(element)->z_index.has_value(), Matches(element, Text(selector)).value()) << selector;
      }
      do {
        Mutate();
      } while (random_() % 3 == 0);
    }
  }
}

}  // namespace
}  // namespace bulkhead::css
