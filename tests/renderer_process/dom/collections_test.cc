#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/parent_node.h"
#include "tests/renderer_process/dom/dom_test.h"

namespace bulkhead::dom {
namespace {

using CollectionsTest = DomTest;

TEST_F(CollectionsTest, ChildListsFollowTheTreeInAnyOrderOfAccess) {
  std::vector<Element*> elements;
  for (int index = 0; index < 9; ++index) {
    elements.push_back(&Add(&root, "p"));
    ASSERT_TRUE(Append(root, {DomString("text")}));
  }
  for (const uint32_t index : {8, 0, 4, 5, 3, 7, 1}) {
    EXPECT_EQ(Children(root).Item(index), elements[index]);
    EXPECT_EQ(root.ChildNodes().Item(index * 2), elements[index]);
  }
  elements[0]->Remove();
  EXPECT_EQ(Children(root).Item(1), elements[2]);
  EXPECT_EQ(Children(root).Item(8), nullptr);
  EXPECT_EQ(root.ChildNodes().Length(), 17u);
}

TEST_F(CollectionsTest, QueriesAreLiveInsideAndOutsideTheDocument) {
  HtmlCollection& by_tag = GetElementsByTagName(root, Atom("P"));
  HtmlCollection& by_class = GetElementsByClassName(root, "b a");
  EXPECT_EQ(&by_tag, &GetElementsByTagName(root, Atom("P")));
  for (uint32_t count = 1; count <= 2; ++count) {
    Element& paragraph = Add(&Add(&root, "div"), "p");
    EXPECT_EQ(by_tag.Length(), count);
    EXPECT_EQ(by_class.Length(), count - 1);
    paragraph.SetAttributeValue("class"_name, "a c b");
    EXPECT_EQ(by_class.Item(count - 1), &paragraph);
    root.Remove();
  }
  ASSERT_TRUE(Make<Document>()->AdoptNode(root));
  root.FirstChild()->Remove();
  EXPECT_EQ(by_tag.Length(), 1u);
}

TEST_F(CollectionsTest, FindsItemsByIdOrName) {
  Element& named = Add(&root, "a");
  named.SetAttributeValue("name"_name, "x");
  Add(&root, "b").SetAttributeValue("id"_name, "y");
  EXPECT_EQ(Children(root).NamedItem(Atom("x")), &named);
  EXPECT_EQ(Children(root).NamedItem(Atom()), nullptr);
  EXPECT_EQ(Children(root).SupportedNames(), (std::vector{Atom("x"), Atom("y")}));
}

TEST_F(CollectionsTest, ClassesIgnoreCaseOnlyInQuirksMode) {
  Add(&root, "p").SetAttributeValue("class"_name, "Note");
  EXPECT_EQ(GetElementsByClassName(root, "note").Length(), 0u);
  document->SetMode(QuirksMode::kQuirks);
  EXPECT_EQ(GetElementsByClassName(root, "NOTE").Length(), 1u);
}

}  // namespace
}  // namespace bulkhead::dom
