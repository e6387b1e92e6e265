#include <woff2/encode.h>
#include <zlib.h>

#include "tests/renderer_process/canvas/canvas_test.h"

namespace bulkhead::testing {
namespace {

std::string Words(std::initializer_list<size_t> values) {
  std::string bytes;
  for (const size_t value : values) bytes += {static_cast<char>(value >> 8), static_cast<char>(value)};
  return bytes;
}

// Its lines are two ems high, where those of the installed font are one.
std::string TallFont() { return SquareFont(1500, 500, 0x20, 0x7E); }

std::map<std::string, std::string> TablesOf(const std::string& font) {
  const auto word = [&](size_t at) {
    return static_cast<size_t>(static_cast<uint8_t>(font[at]) << 8 | static_cast<uint8_t>(font[at + 1]));
  };
  std::map<std::string, std::string> tables;
  for (size_t at = 12; at < 12 + word(4) * 16; at += 16)
    tables[font.substr(at, 4)] = font.substr(word(at + 10), word(at + 14));
  return tables;
}

std::string TallFontWith(std::map<std::string, std::string> tables) {
  tables.merge(TablesOf(TallFont()));
  std::string directory = Words({1, 0, tables.size(), 128, 3, 0});
  std::string data;
  for (const auto& [tag, table] : tables) {
    directory += tag + Words({0, 0, 0, 12 + tables.size() * 16 + data.size(), 0, table.size()});
    data += table + std::string(-table.size() % 4, '\0');
  }
  return directory + data;
}

std::string AsWoff(const std::string& font) {
  const std::map<std::string, std::string> tables = TablesOf(font);
  std::string directory = "wOFF" + Words({1, 0, 0, 0, tables.size()}) + std::string(30, '\0');
  std::string data;
  for (const auto& [tag, table] : tables) {
    uLongf size = compressBound(table.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(table.data()),
             table.size());
    packed = size < table.size() ? packed.substr(0, size) : table;
    directory += tag + Words({0, 44 + tables.size() * 20 + data.size(), 0, packed.size(), 0, table.size(), 0, 0});
    data += packed;
  }
  return directory + data;
}

std::string TallWoff2() {
  const std::string font = TallFontWith({{"loca", Words({0, 0, 18})}});
  const auto* bytes = reinterpret_cast<const uint8_t*>(font.data());
  size_t size = woff2::MaxWOFF2CompressedSize(bytes, font.size());
  std::string packed(size, '\0');
  EXPECT_TRUE(woff2::ConvertTTFToWOFF2(bytes, font.size(), reinterpret_cast<uint8_t*>(packed.data()), &size));
  return packed.substr(0, size);
}

class WebFontsTest : public CanvasTest {
 protected:
  std::string Requests() const {
    std::string paths;
    for (const loader::Request& request : page_.fetcher.requests) paths += request.url.Pathname();
    return paths;
  }
};

TEST_F(WebFontsTest, EachFormatLoadsBeforeTheLoadEvent) {
  page_.fetcher.Serve("/a", {TallFont()});
  page_.fetcher.Serve("/b", {AsWoff(TallFont())});
  page_.fetcher.Serve("/c", {TallWoff2()});
  EXPECT_EQ(Load("<style>@font-face{font-family:a;src:url(/a)} @font-face{font-family:b;src:url(/no) "
                 "format('svg'),url(/b) format(woff)}"
                 "@font-face{font-family:'C';src:url(/c)} @font-face{font-family:unused;src:url(/unused)} "
                 "p{font-size:10px}</style>"
                 "<p style=font-family:a>x<p style=font-family:b>x<p style=font-family:c>x<p>x"
                 "<script>onload = () => log([...document.querySelectorAll('p')].map((p) => p.offsetHeight).join(),"
                 "[...document.fonts].map((face) => face.status).join())</script>"),
            "20,20,20,10 loaded,loaded,loaded,unloaded");
  EXPECT_EQ(Requests(), "/a/b/c");
}

TEST_F(WebFontsTest, OnlyTheMatchingFaceAndRangeAreFetched) {
  std::string rules;
  for (const auto& [name, descriptors] : {std::pair("light", "font-weight:100 300"),
                                          {"bold", "font-weight:700;unicode-range:U+20-7F"},
                                          {"cyrillic", "font-weight:700;unicode-range:U+4??"},
                                          {"italic", "font-weight:700;font-style:italic"}}) {
    rules += "@font-face{font-family:f;src:url(/" + std::string(name) + ");" + descriptors + "}";
    page_.fetcher.Serve("/" + std::string(name), {TallFont()});
  }
  Load("<style>" + rules + "</style><p style='font:600 10px f'>x");
  EXPECT_EQ(Requests(), "/bold");
}

TEST_F(WebFontsTest, AdvancesAreWholePixels) {
  page_.fetcher.Serve("/f", {TallFont()});
  Load("<style>@font-face{font-family:f;src:url(/f)}</style><span id=s style='font:9.6px f'>xxxxx</span>");
  EXPECT_EQ(Run("log(s.offsetWidth)"), "50");
}

TEST_F(WebFontsTest, ADamagedFontFallsBack) {
  page_.fetcher.Serve("/cut", {TallWoff2().substr(0, 60)});
  page_.fetcher.Serve("/huge", {"wOFF" + Words({1, 0, 0, 0, 1}) + std::string(30, '\0') + "glyf" +
                                Words({0, 0, 0, 1, 0xFFFF, 0xFFFF, 0, 0})});
  page_.fetcher.Serve("/text", {"no font"});
  EXPECT_EQ(Load("<style>@font-face{font-family:f;src:url(/cut),url(/huge),url(/text),url(/missing)}</style><p id=p "
                 "style='font:10px f'>x"
                 "<script>document.fonts.onloadingerror = (e) => log(e.fontfaces[0].status);"
                 "document.fonts.ready.then(() => log(p.offsetHeight))</script>"),
            "error|10");
}

TEST_F(WebFontsTest, ScriptLoadsAndAddsFaces) {
  page_.fetcher.Serve("/f", {TallFont()});
  Load("<p id=p style='font:10px f;width:2ch'>x");
  EXPECT_EQ(Run(R"((async () => {
    const face = new FontFace('f', 'url(/f)', {sizeAdjust: '200%'});
    log(document.fonts.add(face).size, document.fonts.check('1px f'), p.offsetWidth);
    log((await document.fonts.load('1px f'))[0] === face, face.status, p.offsetHeight, p.offsetWidth);
    document.fonts.delete(face);
    log(p.offsetHeight, new FontFace('g', await (await fetch('/f')).arrayBuffer()).status);
    for (const bad of [new FontFace('h', 'nothing'), new FontFace('h', new ArrayBuffer(4)), new FontFace('h', 'url(/missing)')]) {
      await bad.load().catch((error) => log(error.name));
    }
  })())"),
            "1 false 20|true loaded 40 40|10 loaded|SyntaxError|SyntaxError|NetworkError");
}

TEST_F(WebFontsTest, AVariableFontHasItsAxesSet) {
  const std::string fvar = Words({1, 0, 16, 2, 1, 20, 0, 8}) + "wght" + Words({100, 0, 400, 0, 900, 0, 0, 256});
  const auto font = text::Typeface::FromWebFont(TallFontWith({{"fvar", fvar}}));
  const auto bold = font->Instance({{text::FontTag("wght"), 700}, {text::FontTag("wdth"), 50}});
  EXPECT_TRUE(bold->IsBold() && !font->IsBold() && bold->Id() != font->Id());
  EXPECT_EQ(font->Instance({{text::FontTag("wght"), 700}}), bold);
  EXPECT_EQ(font->Instance({{text::FontTag("wdth"), 50}}), nullptr);
}

TEST_F(WebFontsTest, AColourGlyphKeepsItsColours) {
  const std::string colr = Words({0, 1, 0, 14, 0, 20, 1, 1, 0, 1, 1, 0});
  const std::string cpal = Words({0, 1, 1, 1, 0, 14, 0, 0x00FF, 0x00FF});
  page_.fetcher.Serve("/f", {TallFontWith({{"COLR", colr}, {"CPAL", cpal}})});
  EXPECT_EQ(Run("document.fonts.add(new FontFace('f', 'url(/f)')).load('4px f').then(() => {"
                "c.font = '4px f'; c.fillStyle = 'red'; c.fillText('x', 0, 10); at(2, 5, 2, 3, 5, 5) })"),
            "lime clear clear");
}

}  // namespace
}  // namespace bulkhead::testing
