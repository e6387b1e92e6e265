#include <gtest/gtest.h>

#include "renderer_process/html/serializer.h"
#include "tests/fuzz/fuzz.h"
#include "tests/renderer_process/html/test_page.h"
#include "tests/support/heap.h"

namespace bulkhead::html {
namespace {

std::string ParseInChunks(std::string_view bytes, const std::function<size_t()>& next_size) {
  testing::TestPage page;
  for (size_t at = 0, size = 0; at < bytes.size(); at += size)
    page.Loader().Append(bytes.substr(at, size = next_size()));
  page.Finish();
  return SerializeChildren(page.Document()).ToUtf8();
}

// However the network cuts the bytes, the tree is the same.
void RunHtml(std::string_view bytes) {
  testing::Random random(bytes.size());
  EXPECT_EQ(ParseInChunks(bytes, [&] { return 1 + random() % 20; }),
            ParseInChunks(bytes, [&] { return bytes.size(); }));
  if (random() % 16 == 0) testing::CollectGarbage();
}

TEST(FuzzTest, Html) {
  testing::Fuzz(
      {.seeds = {"<!DOCTYPE html PUBLIC 'a' \"b\"><title>a&amp;&notin&#x80;</title><!-- b --><p a=1 b='2' c>\r\n<br/>",
                 "<b><i><table>a<caption><tr><td><select><option>b</b><template><col></template></table></i><a><a>",
                 "<svg viewbox=1><![CDATA[a]]><foreignObject><p></svg><math><mi><annotation-xml encoding=text/html>",
                 "<script><!--<script></script>--></script><textarea>\na</textarea><noscript><xmp><</xmp><plaintext>",
                 "<frameset><frame></frameset><noframes>a</noframes>",
                 "<form><button><li><dd><h1><ruby><rt><nobr><form>",
                 "<meta http-equiv=content-type content='a;charset=sjis'>\x83\x65",
                 "\xEF\xBB\xBF<pre>\n\xE4\xB8\xAD\xF0\x9F", std::string("\xFF\xFE<\0p\0>\0=\xD8\0\xDE", 12)},
       .run = RunHtml,
       .quick_runs = 100});
}

}  // namespace
}  // namespace bulkhead::html
