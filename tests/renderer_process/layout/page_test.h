#pragma once

#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <string_view>

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::testing {

// A page in a 400 by 300 viewport, with no body margin, whose characters are all 10 pixels square.
class PageTest : public ::testing::Test {
 protected:
  void Load(std::string_view body, std::string_view doctype = "<!doctype html>") {
    const std::string markup =
        std::string(doctype) + "<style>html { font-size: 10px } body { margin: 0 }</style><body>" + std::string(body);
    document_ = &html::ParseDocument(DomString::FromUtf8(markup));
    Engine().SetViewport({400, 300});
  }

  layout::LayoutEngine& Engine() const { return layout::LayoutEngine::From(*document_); }
  dom::Element& ById(std::string_view id) const { return *document_->GetElementById(Atom::FromUtf8(id)); }
  void SetStyle(std::string_view id, std::string_view css) {
    ById(id).SetAttributeValue("style"_name, DomString::FromUtf8(css));
  }

  // "x y width height"
  static std::string RectOf(dom::Element& element) {
    const layout::DomRect& rect = layout::GetBoundingClientRect(element);
    std::ostringstream text;
    text << rect.X() << ' ' << rect.Y() << ' ' << rect.Width() << ' ' << rect.Height();
    return text.str();
  }
  std::string RectOf(std::string_view id) const { return RectOf(ById(id)); }

  // Each element with a `box` attribute must have that rectangle. The values are Chromium's, with the same font.
  void ExpectBoxes(std::string_view body, std::string_view doctype = "<!doctype html>") {
    Load(body, doctype);
    int count = 0;
    for (dom::Element& element : dom::DescendantElementsOf(*document_)) {
      const DomString* expected = element.FindAttribute("box"_name);
      if (!expected) continue;
      ++count;
      EXPECT_EQ(RectOf(element), expected->ToUtf8()) << "box " << count << ", a " << element.LocalName().ToUtf8();
    }
    EXPECT_GT(count, 0);
  }
  void ExpectQuirkyBoxes(std::string_view body) { ExpectBoxes(body, ""); }

  SquareFonts fonts_;
  text::FontCache font_cache_{fonts_};
  Persistent<dom::Document> document_;
};

}  // namespace bulkhead::testing
