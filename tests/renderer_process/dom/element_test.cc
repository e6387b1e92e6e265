#include "renderer_process/dom/collections/named_node_map.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/namespace_lookup.h"
#include "tests/renderer_process/dom/dom_test.h"

namespace bulkhead::dom {
namespace {

using ElementTest = DomTest;

TEST_F(ElementTest, HtmlAttributeNamesIgnoreCase) {
  ASSERT_TRUE(root.SetAttribute(Atom("Data-X"), "1"));
  EXPECT_EQ(root.GetAttribute(Atom("DATA-x"))->ToUtf8(), "1");
  EXPECT_EQ(root.GetAttributeNames(), std::vector{Atom("data-x")});
  EXPECT_EQ(root.ToggleAttribute(Atom("data-X"), {}), false);
  EXPECT_FALSE(root.HasAttributes());
  EXPECT_EQ(root.SetAttribute(Atom("a b"), {}).error(), DomError::kInvalidCharacter);
  EXPECT_EQ(root.TagName().ToUtf8(), "ROOT");
}

TEST_F(ElementTest, KeepsNamespacesAndPrefixes) {
  Element& element = **document->CreateElementNs(Atom("urn:x"), Atom("p:Name"));
  ASSERT_TRUE(element.SetAttributeNs(Atom("urn:y"), Atom("q:id"), "1"));
  ASSERT_TRUE(element.SetAttributeNs(Atom("urn:y"), Atom("r:id"), "2"));
  const auto& copy = static_cast<Element&>((**element.CloneNode({})));
  EXPECT_EQ(copy.TagName().ToUtf8(), "p:Name");
  EXPECT_EQ(copy.NamespaceUri()->ToUtf8(), "urn:x");
  EXPECT_EQ(copy.GetAttribute(Atom("q:id"))->ToUtf8(), "2");
  EXPECT_TRUE(copy.Id().empty());
  EXPECT_EQ(document->CreateElementNs({}, Atom("p:a")).error(), DomError::kNamespace);
  EXPECT_EQ(document->CreateElement(Atom("<a>")).error(), DomError::kInvalidCharacter);
}

TEST_F(ElementTest, LooksUpNamespacesThroughAncestors) {
  ASSERT_TRUE(root.SetAttributeNs(NamespaceUri(Namespace::kXmlns), Atom("xmlns:p"), "urn:p"));
  const Element& child = Add(&root, "child");
  EXPECT_EQ(LookupNamespaceUri(child, Atom("p"))->ToUtf8(), "urn:p");
  EXPECT_EQ(LookupPrefix(child, Atom("urn:p"))->ToUtf8(), "p");
  EXPECT_FALSE(LookupNamespaceUri(child, Atom("q")));
  EXPECT_TRUE(IsDefaultNamespace(*document, NamespaceUri(Namespace::kHtml)));
}

TEST_F(ElementTest, FindsTheFirstOfSeveralWithOneId) {
  Element& first = Add(&root, "a");
  Element& second = Add(&root, "b");
  second.SetAttributeValue("id"_name, "x");
  first.SetAttributeValue("id"_name, "x");
  EXPECT_EQ(document->GetElementById(Atom("x")), &first);
  first.Remove();
  EXPECT_EQ(document->GetElementById(Atom("x")), &second);
  second.RemoveAttributeValue("id"_name);
  EXPECT_EQ(document->GetElementById(Atom("x")), nullptr);
}

TEST_F(ElementTest, AttrNodesFollowTheirAttribute) {
  root.SetAttributeValue("title"_name, "1");
  Attr& attr = *root.AttributeMap().GetNamedItem("title"_name);
  attr.SetValue("2");
  EXPECT_EQ(root.AttributeValue("title"_name).ToUtf8(), "2");
  EXPECT_EQ(root.AttributeMap().Item(0), &attr);

  Element& other = Add(&root, "other");
  EXPECT_EQ(other.AttributeMap().SetNamedItem(attr).error(), DomError::kInUseAttribute);
  root.RemoveAttributeValue("title"_name);
  EXPECT_EQ(attr.OwnerElement(), nullptr);
  ASSERT_TRUE(other.AttributeMap().SetNamedItem(attr));
  EXPECT_EQ(other.AttributeValue("title"_name).ToUtf8(), "2");
}

TEST_F(ElementTest, ClassListIsAnOrderedSet) {
  TokenList& classes = root.ClassList();
  ASSERT_TRUE(classes.Remove({Atom("a")}));
  EXPECT_FALSE(root.HasAttributes());
  classes.SetValue(" a\tb a ");
  EXPECT_EQ(classes.Length(), 2u);
  EXPECT_EQ(classes.Toggle(Atom("a"), true), true);
  EXPECT_EQ(classes.Value().ToUtf8(), " a\tb a ");
  EXPECT_EQ(classes.Toggle(Atom("c"), {}), true);
  EXPECT_EQ(classes.Replace(Atom("c"), Atom("a")), true);
  EXPECT_EQ(classes.Value().ToUtf8(), "a b");
  EXPECT_EQ(classes.Add({Atom("d"), Atom()}).error(), DomError::kSyntax);
  EXPECT_EQ(classes.Add({Atom("d e")}).error(), DomError::kInvalidCharacter);
  EXPECT_EQ(root.Classes().size(), 2u);
}

}  // namespace
}  // namespace bulkhead::dom
