#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document_type.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_template_element.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/html/serializer.h"
#include "tests/renderer_process/html/parser/dat_file.h"
#include "tests/renderer_process/html/test_page.h"

namespace bulkhead::html {
namespace {

std::string NamespaceLabel(dom::Namespace name_space) {
  constexpr const char* kLabels[] = {"", "", "svg ", "math ", "xlink ", "xml ", "xmlns "};
  return kLabels[std::to_underlying(name_space)];
}

// In the format of html5lib's #document sections.
void DumpChildren(const dom::Node& parent, const std::string& indent, std::string& out) {
  for (const dom::Node& node : dom::ChildrenOf(parent)) {
    out += indent;
    if (node.IsText()) out += '"' + node.NodeValue()->ToUtf8() + '"';
    if (dom::Is<dom::Comment>(&node)) out += "<!-- " + node.NodeValue()->ToUtf8() + " -->";
    if (const auto* doctype = dom::As<dom::DocumentType>(&node)) {
      const std::string ids = " \"" + doctype->PublicId().ToUtf8() + "\" \"" + doctype->SystemId().ToUtf8() + '"';
      out += "<!DOCTYPE " + doctype->Name().ToUtf8() + (ids.size() > 6 ? ids : "") + '>';
    }
    const auto* element = dom::As<dom::Element>(&node);
    if (!element) continue;
    out += '<' + NamespaceLabel(element->GetNamespace()) + element->LocalName().ToUtf8() + '>';
    std::map<std::string, std::string> attributes;
    for (const dom::Attribute& attribute : element->Attributes()) {
      const std::string label = NamespaceLabel(dom::ClassifyNamespace(attribute.namespace_uri));
      attributes[label + attribute.LocalName().ToUtf8()] = attribute.value.ToUtf8();
    }
    for (const auto& [name, value] : attributes) out.append(indent).append("  " + name).append("=\"" + value + '"');
    if (const auto* holder = dom::As<HtmlTemplateElement>(element)) {
      out += indent + "  content";
      DumpChildren(holder->Content(), indent + "    ", out);
    }
    DumpChildren(node, indent + "  ", out);
  }
}

std::string DumpTree(const dom::Node& root) {
  std::string out;
  DumpChildren(root, "\n| ", out);
  return out.empty() ? out : out.substr(1);
}

std::string ParseCase(const testing::DatCase& test, bool scripting) {
  const DomString markup = DomString::FromUtf8(test.at("data"));
  if (test.contains("document-fragment")) {
    std::string_view name = test.at("document-fragment");
    const dom::Namespace name_space = name.starts_with("svg ")    ? dom::Namespace::kSvg
                                      : name.starts_with("math ") ? dom::Namespace::kMathMl
                                                                  : dom::Namespace::kHtml;
    name.remove_prefix(name.find(' ') + 1);
    return DumpTree(ParseFragment(Make<HtmlDocument>()->NewElement(Atom::FromUtf8(name), name_space), markup));
  }
  if (!scripting) return DumpTree(ParseDocument(markup));

  // The way of a real page, and at its hardest: one byte at a time.
  testing::TestPage page({.charset = "utf-8"});
  for (const char byte : test.at("data")) page.Loader().Append({&byte, 1});
  page.Finish();
  return DumpTree(page.Document());
}

TEST(TreeBuilderTest, PassesHtml5lib) {
  const std::optional<std::string> folder = testing::SharedData("html5lib/tree-construction");
  if (!folder) GTEST_SKIP();
  // <selectedcontent> is parsed, but does not get a copy of the selected option: a <select> has only its plain look.
  const std::set<std::string> exceptions = {
      "<select><button><selectedcontent></button><option>X",
      "<select><button><selectedcontent></button><option>x<i>i<b>ib</i>b",
      "<select><button><selectedcontent></button><option>X<option>Y",
      "<select><button><selectedcontent></button><option>X<option selected>Y",
  };

  int count = 0;
  for (const std::string& path : testing::ListFiles(*folder, ".dat")) {
    for (const testing::DatCase& test : testing::ReadDatFile(path)) {
      ++count;
      if (exceptions.contains(test.at("data"))) continue;
      for (const bool scripting : {false, true}) {
        if (test.contains(scripting ? "script-off" : "script-on")) continue;
        EXPECT_EQ(ParseCase(test, scripting), test.at("document")) << path << ": " << test.at("data");
      }
    }
  }
  EXPECT_GT(count, 1700);
}

std::string ParsedBody(std::string_view markup) {
  return SerializeChildren(*ParseDocument(DomString::FromUtf8(markup)).Body()).ToUtf8();
}

TEST(TreeBuilderTest, RepairsMisnestedMarkup) {
  EXPECT_EQ(ParsedBody("<b>1<p>2</b>3"), "<b>1</b><p><b>2</b>3</p>");
  EXPECT_EQ(ParsedBody("<table>x<td>y"), "x<table><tbody><tr><td>y</td></tr></tbody></table>");
  EXPECT_EQ(ParsedBody("<svg viewbox=1><clippath/><p>"), "<svg viewBox=\"1\"><clipPath></clipPath></svg><p></p>");
}

TEST(TreeBuilderTest, ChoosesTheQuirksMode) {
  EXPECT_EQ(ParseDocument("<!doctype html>").Mode(), dom::QuirksMode::kNoQuirks);
  EXPECT_EQ(ParseDocument("<p>").Mode(), dom::QuirksMode::kQuirks);
  EXPECT_EQ(ParseDocument("<!DOCTYPE html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'>").Mode(),
            dom::QuirksMode::kQuirks);
  EXPECT_EQ(ParseDocument("<!DOCTYPE html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' 'x'>").Mode(),
            dom::QuirksMode::kLimitedQuirks);
}

TEST(TreeBuilderTest, LimitsDepthAndLosesNoElement) {
  std::string markup;
  for (int index = 0; index < 5000; ++index) markup += "<div>";
  HtmlDocument& document = ParseDocument(DomString::FromUtf8(markup));
  int count = 0;
  for (const dom::Element& element : dom::DescendantElementsOf(document)) count += element.IsHtml("div"_name);
  int depth = 0;
  for (const dom::Node* node = &dom::LastInclusiveDescendant(document); node; node = node->Parent()) ++depth;
  EXPECT_EQ(count, 5000);
  EXPECT_LE(depth, 514);
}

}  // namespace
}  // namespace bulkhead::html
