#include "base/ascii.h"
#include "base/base64.h"
#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {
namespace {

using ::testing::ElementsAre;

// Poppler's pdftotext reads the files back.
class PrintingTest : public DevToolsTest {
 protected:
  void SetUp() override {
    if (!IsInstalled("pdftotext")) GTEST_SKIP() << "pdftotext is not installed";
    DevToolsTest::SetUp();
  }

  // The words of each page, with one space between them.
  std::vector<std::string> PagesOf(const std::string& path) {
    const Outcome outcome = Subprocess({"pdftotext", "-raw", path, "-"}).Wait();
    EXPECT_EQ(outcome.err, "");
    std::vector<std::string> pages;
    for (const std::string_view page : Split(outcome.out, '\f')) {
      std::ranges::replace(pages.emplace_back(TrimAsciiWhitespace(page)), '\n', ' ');
    }
    if (outcome.out.ends_with('\f') && pages.back().empty()) pages.pop_back();
    return pages;
  }

  std::vector<std::string> Print(std::string_view markup) {
    const std::string path = folder_.PathOf("page.pdf");
    const Outcome outcome = RunBrowser({"--print-to-pdf=" + path, Page(markup)});
    EXPECT_EQ(outcome.err, "");
    return PagesOf(path);
  }
};

TEST_F(PrintingTest, HasRealTextAndPrintStyles) {
  EXPECT_THAT(
      Print(R"(<style>@media print { .screen { display: none } } @media screen { .paper { display: none } }</style>
    <body onbeforeprint="document.body.append('added');" style="font-family: 'DejaVu Serif'">
    <p class=screen>screen<p class=paper>An <i>official</i> café 漢字</p>)"),
      ElementsAre("An official café 漢字 added"));
}

TEST_F(PrintingTest, RightToLeftTextKeepsItsOrder) {
  Print("<p>שלום עולם");
  EXPECT_THAT(Subprocess({"pdftotext", folder_.PathOf("page.pdf"), "-"}).Wait().out, HasSubstr("שלום עולם"));
}

TEST_F(PrintingTest, EveryLineIsOnExactlyOnePage) {
  std::string markup = "<!doctype html><body style='line-height: 1'>";
  std::string expected;
  for (int line = 0; line < 300; ++line) {
    markup += "line" + std::to_string(line) + "<br>";
    expected += "line" + std::to_string(line) + ' ';
  }
  const std::vector<std::string> pages = Print(markup);
  EXPECT_EQ(pages.size(), 5u);
  std::string found;
  for (const std::string& page : pages) found += page + ' ';
  EXPECT_EQ(found, expected);
}

TEST_F(PrintingTest, ObeysBreakRules) {
  EXPECT_THAT(Print("<!doctype html><style>h1 { page-break-before: always } p { break-after: page "
                    "}</style><h1>one</h1><h1>two</h1><p>more</p><p>three</p>"),
              ElementsAre("one", "two more", "three"));
  EXPECT_THAT(Print("<!doctype html><div style='height: 900px'>top</div><div style='break-inside: avoid'><div "
                    "style='height: 200px'>kept</div>together</div>"),
              ElementsAre("top", "kept together"));
}

TEST_F(PrintingTest, DevToolsChoosesPaperAndPagesAndLeavesTheScreenAsItWas) {
  Load(
      Page("<!doctype html><style>body { margin: 0 } div { height: 480px "
           "}</style><div>one</div><div>two</div><div>three</div>"));
  ASSERT_EQ(ValueOf("scrollTo(0, 700), scrollY"), 700);
  const json::object settings = {{"paperHeight", 5},
                                 {"marginTop", 0},
                                 {"marginBottom", 0},
                                 {"pageRanges", "1, 3-"},
                                 {"transferMode", "ReturnAsStream"}};
  const json::object piece = Call("IO.read", {{"handle", Call("Page.printToPDF", settings).at("stream")}});
  EXPECT_THAT(PagesOf(folder_.Write("a.pdf", ForgivingBase64Decode(TextOf(piece.at("data"))).value())),
              ElementsAre("one", "three"));
  EXPECT_EQ(ValueOf("[scrollY, document.body.offsetWidth, matchMedia('print').matches].join()"), "700,785,false");
  EXPECT_EQ(Call("Page.printToPDF", {{"pageRanges", "9"}}).at("message"), "Page range exceeds page count");
  for (const json::object& bad :
       {json::object{{"pageRanges", "3-1"}}, json::object{{"scale", 3}}, json::object{{"marginLeft", 9}}}) {
    EXPECT_EQ(Call("Page.printToPDF", bad).at("code"), -32602);
  }
}

}  // namespace
}  // namespace bulkhead::testing
