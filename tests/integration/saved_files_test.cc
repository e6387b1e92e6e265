// Files as people really save them give the same results as clean ones.
#include <algorithm>
#include <filesystem>

#include "base/unicode.h"
#include "tests/integration/browser_test.h"

namespace bulkhead::testing {
namespace {

using SavedFilesTest = BrowserTest;
using Saver = std::string (*)(const std::string&);

std::string Clean(const std::string& text) { return text; }
std::string WithBom(const std::string& text) { return "\xEF\xBB\xBF" + text; }
std::string WithCrLf(const std::string& text) {
  std::string saved;
  for (const char c : text) saved.append(c == '\n' ? "\r" : "").push_back(c);
  return saved;
}
template <bool kIsBigEndian>
std::string AsUtf16(const std::string& text) {
  std::string saved;
  for (const char16_t unit : u"\uFEFF" + Utf8ToUtf16(WithCrLf(text))) {
    saved += static_cast<char>(kIsBigEndian ? unit >> 8 : unit);
    saved += static_cast<char>(kIsBigEndian ? unit : unit >> 8);
  }
  return saved;
}
constexpr auto kSavers = std::to_array<Saver>({Clean, WithBom, WithCrLf, AsUtf16<false>, AsUtf16<true>});

constexpr const char* kSavedPage = R"(<!DOCTYPE html>
<meta charset=utf-8><link rel=stylesheet href="a b.CSS"><pre>
é
😀</pre><script src="a%23.JS"></script><script type=module src=é.MJS></script>)";
constexpr const char* kSavedSheet = "pre::after {\n content: 'ü' }\n";
constexpr const char* kSavedScript =
    "const pre = document.querySelector('pre');\n"
    "pre.title = getComputedStyle(pre, '::after').content + `ß\n`;\n";
constexpr const char* kSavedModule = "pre.id = document.compatMode + 'ø';\n";

// The page is saved in one way and its resources in another.
TEST_F(SavedFilesTest, APageAndItsResourcesReadAlikeHoweverTheyWereSaved) {
  Arguments arguments = {"--dump-dom", "--site-root=" + folder_.Path()};
  for (size_t i = 0; i < kSavers.size(); ++i) {
    for (const bool varies_page : {true, false}) {
      const std::string name = "é #%41 ?" + std::to_string(arguments.size());
      const Saver save = kSavers[varies_page ? 0 : i];
      folder_.Write("a.test/" + name + "/a b.CSS", save(kSavedSheet));
      folder_.Write("a.test/" + name + "/a#.JS", save(kSavedScript));
      folder_.Write("a.test/" + name + "/é.MJS", save(kSavedModule));
      folder_.Write("a.test/" + name + "/Page.HTM", kSavers[varies_page ? i : 0](kSavedPage));
      arguments.push_back("http://a.test/é %23%2541 %3F" + std::to_string(arguments.size()) + "/Page.HTM");
    }
  }
  const Outcome outcome = RunBrowser(arguments);
  EXPECT_EQ(outcome.err, "");
  const std::string first = outcome.out.substr(0, outcome.out.size() / (2 * kSavers.size()));
  EXPECT_THAT(first, HasSubstr("<pre title=\"&quot;ü&quot;ß\n\" id=\"CSS1Compatø\">é\n😀</pre>"));
  for (size_t at = 0; at < outcome.out.size(); at += first.size())
    EXPECT_EQ(outcome.out.substr(at, first.size()), first);
}

TEST_F(SavedFilesTest, ALocalPageMayHaveAnyNameOrNoExtension) {
  folder_.Write("é #%41 ?/a b.CSS", kSavedSheet);
  folder_.Write("é #%41 ?/a#.JS", kSavedScript);
  for (const auto& [name, save] :
       {std::pair("a #1%20?.HTML", kSavers[3]), {"bare", kSavers[1]}, {"wide", kSavers[4]}}) {
    const Outcome outcome =
        RunBrowser({"--dump-dom", folder_.Write(std::string("é #%41 ?/") + name, save(kSavedPage))});
    EXPECT_THAT(outcome.out, HasSubstr("<pre title=\"&quot;ü&quot;ß\n\">é\n😀</pre>")) << name;
    EXPECT_EQ(outcome.err, "") << name;
  }
}

TEST_F(SavedFilesTest, APathMayEndInAQueryOrAFragment) {
  const std::string path = folder_.Write("a#b.js", "console.log(location.search, location.hash)");
  EXPECT_EQ(RunBrowser({path + "?c=1#d"}).out, "?c=1 #d\n");
  EXPECT_EQ(RunBrowser({"./" + std::filesystem::relative(path).native()}).out, " \n");
}

TEST_F(SavedFilesTest, AProgramRunsAlikeUnderEachLoop) {
  for (const Saver save : kSavers) {
    const std::string path = folder_.Write("my é.JS", save("#!/usr/bin/env node\nconsole.log(`é\n`.length, 'ü')\n"));
    EXPECT_EQ(RunBrowser({path}).out, "2 ü\n");
    EXPECT_EQ(RunBrowser({"--event-loop=node", path}).out, "2 ü\n");
  }
}

TEST_F(SavedFilesTest, AListOfUnsafeSitesLosesNoEntry) {
  const std::string url = Page("<p>reached");
  for (const Saver save : kSavers) {
    const std::string list = folder_.Write("list", save("A.test  # the first line\n\n# a comment\n \t*.b.test\n"));
    const Outcome outcome = RunBrowser({"--dump-dom", "--unsafe-sites=" + list, url, server_.UrlOf("/", "www.b.test")});
    EXPECT_THAT(outcome.out, Not(HasSubstr("reached")));
    EXPECT_EQ(outcome.status, 1);
  }
}

TEST_F(SavedFilesTest, OneLineTellsOfAPageThatMayHaveBeenMisread) {
  server_.Route("/utf8", HttpReply("<p>é<p>é", {"Content-Type: text/html"}));
  const std::string latin1 = folder_.Write("latin1.html", "<p>\xE9<p>\xE9");
  for (const auto& [page, label] : {std::pair(server_.UrlOf("/utf8"), "UTF8"), {latin1, "latin1"}}) {
    Outcome outcome = RunBrowser({"--dump-dom", page});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("--default-encoding"));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
    outcome = RunBrowser({"--dump-dom", std::string("--default-encoding=") + label, page});
    EXPECT_THAT(outcome.out, HasSubstr("<p>é</p><p>é</p>"));
    EXPECT_EQ(outcome.err, "");
  }
  const std::string program = folder_.Write("latin1.js", "console.log('\xE9')");
  EXPECT_THAT(RunBrowser({program}).err, HasSubstr("is not UTF-8"));
  EXPECT_EQ(RunBrowser({"--default-encoding=latin1", program}).out, "é\n");
  ExpectRefusal(RunBrowser({"--default-encoding=klingon", program}), 2, "--default-encoding takes");
}

TEST_F(SavedFilesTest, ADeclaredOrPlainPageGetsNoWarning) {
  server_.Route("/ascii", HttpReply("<p>a", {"Content-Type: text/html"}));
  server_.Route("/meta", HttpReply("<meta charset=koi8-r>\xC1", {"Content-Type: text/html"}));
  const Arguments pages = {server_.UrlOf("/ascii"), server_.UrlOf("/meta"), Page("\xFF"), folder_.Write("a.html", "é")};
  EXPECT_EQ(RunBrowser({"--dump-dom", pages[0], pages[1], pages[2], pages[3]}).err, "");
  EXPECT_THAT(RunBrowser({"--dump-dom", "--default-encoding=sjis", pages[1]}).out, HasSubstr("а"));
}

TEST_F(SavedFilesTest, ResultsDoNotDependOnTheLocale) {
  const std::string path = folder_.Write("é.js",
                                         "console.log(1234.5.toLocaleString(), 'I'.toLocaleLowerCase(), "
                                         "['z', 'ö'].sort(Intl.Collator().compare).join())");
  for (const char* locale : {"LC_ALL=C", "LC_ALL=tr_TR.UTF-8", "LC_ALL=sv_SE.ISO-8859-1"}) {
    for (const char* flag : {"--headless", "--single-process", "--event-loop=node"})
      EXPECT_EQ(RunBrowser({flag, path}, {locale}).out, "1,234.5 i ö,z\n") << locale << ' ' << flag;
  }
}

TEST_F(SavedFilesTest, ThePictureDoesNotDependOnTheLocale) {
  const std::string page = folder_.Write("a.html", "<h1>直骨 <i style='font-family: sans-serif'>a</i>");
  const auto shoot = [&](const char* locale) {
    RunBrowser({"--screenshot=" + folder_.PathOf("a.png"), page}, {locale});
    return ::bulkhead::ReadFile(folder_.PathOf("a.png")).value();
  };
  EXPECT_TRUE(shoot("LC_ALL=C") == shoot("LC_ALL=zh_CN.UTF-8"));
}

}  // namespace
}  // namespace bulkhead::testing
