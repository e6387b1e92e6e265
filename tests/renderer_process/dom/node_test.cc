#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/dom_implementation.h"
#include "renderer_process/dom/parent_node.h"
#include "tests/renderer_process/dom/dom_test.h"
#include "tests/support/heap.h"

namespace bulkhead::dom {
namespace {

using NodeTest = DomTest;

TEST_F(NodeTest, InsertsMovesReplacesAndRemoves) {
  Element& a = Add(&root, "a");
  Element& b = Add(&root, "b");
  Element& c = Add(&root, "c");
  ASSERT_TRUE(root.InsertBefore(c, &a));
  ASSERT_TRUE(root.InsertBefore(a, &a));
  EXPECT_EQ(Outline(root), "root(c a b)");
  ASSERT_TRUE(root.ReplaceChild(b, a));
  ASSERT_TRUE(root.ReplaceChild(b, b));
  EXPECT_EQ(Outline(root), "root(c b)");
  EXPECT_FALSE(a.IsConnected());
  ASSERT_TRUE(root.RemoveChild(c));
  EXPECT_EQ(root.FirstChild(), root.LastChild());
  EXPECT_EQ(b.PreviousSibling(), nullptr);
}

TEST_F(NodeTest, InsertsTheChildrenOfAFragment) {
  DocumentFragment& fragment = document->CreateDocumentFragment();
  Add(&fragment, "a");
  Element& inner = Add(&Add(&fragment, "b"), "c");
  ASSERT_TRUE(root.InsertBefore(fragment, &Add(&root, "z")));
  EXPECT_EQ(Outline(root), "root(a b(c) z)");
  EXPECT_FALSE(fragment.HasChildNodes());
  EXPECT_TRUE(inner.IsConnected());
}

TEST_F(NodeTest, RefusesImpossibleTreesAndChangesNothing) {
  Element& child = Add(&root, "a");
  Text& text = document->CreateTextNode("x");
  EXPECT_EQ(child.AppendChild(root).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(child.AppendChild(child).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(text.AppendChild(child).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(document->AppendChild(text).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(document->AppendChild(child).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(root.InsertBefore(text, &root).error(), DomError::kNotFound);
  EXPECT_EQ(child.RemoveChild(text).error(), DomError::kNotFound);

  DocumentType& doctype = **document->Implementation().CreateDocumentType("html", {}, {});
  EXPECT_EQ(document->AppendChild(doctype).error(), DomError::kHierarchyRequest);
  EXPECT_EQ(Outline(*document), "(root(a))");
  EXPECT_TRUE(document->InsertBefore(doctype, &root));
  EXPECT_TRUE(document->ReplaceChild(child, root));
}

TEST_F(NodeTest, ParentAndChildMethodsTakeNodesAndStrings) {
  Element& a = Add(&root, "a");
  Element& b = Add(&root, "b");
  ASSERT_TRUE(Before(b, {&b, DomString("1"), &a}));
  EXPECT_EQ(Outline(root), "root(b '1' a)");
  ASSERT_TRUE(After(b, {&a, DomString("2")}));
  EXPECT_EQ(Outline(root), "root(b a '2' '1')");
  ASSERT_TRUE(ReplaceWith(a, {DomString("3"), &a}));
  ASSERT_TRUE(Prepend(root, {DomString("0")}));
  EXPECT_EQ(Outline(root), "root('0' b '3' a '2' '1')");
  ASSERT_TRUE(ReplaceChildren(root, {&a}));
  ASSERT_TRUE(InsertAdjacentText(a, "BeforeBegin", "4"));
  EXPECT_EQ(Outline(root), "root('4' a)");
  EXPECT_EQ(InsertAdjacentText(a, "inside", "").error(), DomError::kSyntax);
}

TEST_F(NodeTest, ReadsAndEditsText) {
  ASSERT_TRUE(Append(root, {DomString("ab"), DomString(), DomString("cd"), &document->CreateComment("no")}));
  Add(&root, "b").SetTextContent(DomString("ef"));
  EXPECT_EQ(root.TextContent()->ToUtf8(), "abcdef");
  root.Normalize();
  EXPECT_EQ(Outline(root), "root('abcd' 'no' b('ef'))");

  Text& text = *As<Text>(root.FirstChild());
  ASSERT_TRUE(text.ReplaceData(1, 2, "XYZ"));
  EXPECT_EQ((*text.SplitText(2))->Data().ToUtf8(), "YZd");
  EXPECT_EQ(text.WholeText().ToUtf8(), "aXYZd");
  EXPECT_EQ(text.SubstringData(3, 1).error(), DomError::kIndexSize);
}

TEST_F(NodeTest, ComparesPositions) {
  Element& a = Add(&root, "a");
  Element& inner = Add(&a, "inner");
  Add(&root, "between");
  Element& b = Add(&root, "b");
  EXPECT_EQ(inner.CompareDocumentPosition(b), 4);
  EXPECT_EQ(b.CompareDocumentPosition(inner), 2);
  EXPECT_EQ(root.CompareDocumentPosition(inner), 20);
  EXPECT_EQ(inner.CompareDocumentPosition(root), 10);
  EXPECT_EQ(a.CompareDocumentPosition(Add(nullptr, "apart")) & 33, 33);
}

TEST_F(NodeTest, ClonesAreEqualUntilTheyDiffer) {
  Add(&Add(&root, "a"), "b").SetAttributeValue("id"_name, "x");
  Add(&root, "c");
  Node& copy = (**root.CloneNode(true));
  EXPECT_EQ(Outline(copy), "root(a(b) c)");
  EXPECT_TRUE(copy.IsEqualNode(&root));
  ASSERT_TRUE(copy.FirstChild()->AppendChild(*copy.LastChild()));
  EXPECT_FALSE(copy.IsEqualNode(&root));
  EXPECT_FALSE((**root.CloneNode({})).HasChildNodes());
}

TEST_F(NodeTest, AdoptsFromAnotherDocument) {
  Document& other = document->Implementation().CreateHtmlDocument(DomString("t"));
  Element& body = *other.Body();
  body.SetAttributeValue("id"_name, "moved");
  ASSERT_TRUE(root.AppendChild(body));
  EXPECT_EQ(&body.NodeDocument(), document.Get());
  EXPECT_EQ(other.GetElementById(Atom("moved")), nullptr);
  EXPECT_EQ(document->GetElementById(Atom("moved")), &body);
}

TEST_F(NodeTest, HandlesVeryDeepTreesWithoutRecursion) {
  Element* deepest = &root;
  for (int depth = 0; depth < 200'000; ++depth) deepest = &Add(deepest, "div");
  deepest->SetTextContent(DomString("x"));
  EXPECT_TRUE((**root.CloneNode(true)).IsEqualNode(&root));
  EXPECT_EQ(root.TextContent()->ToUtf8(), "x");
  testing::CollectGarbage();
  root.Remove();
  EXPECT_FALSE(deepest->IsConnected());
}

TEST_F(NodeTest, CollectsRemovedNodesOnly) {
  const WeakPersistent<Element> kept = &Add(&root, "kept");
  const WeakPersistent<Element> removed = &Add(&root, "removed");
  removed->SetAttributeValue("id"_name, "x");
  removed->Remove();
  testing::CollectGarbage();
  EXPECT_NE(kept.Get(), nullptr);
  EXPECT_EQ(removed.Get(), nullptr);
}

}  // namespace
}  // namespace bulkhead::dom
