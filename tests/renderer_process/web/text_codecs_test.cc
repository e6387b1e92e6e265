#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

using TextCodecsTest = testing::ScriptTest;

TEST_F(TextCodecsTest, Base64IsOverLatin1) {
  EXPECT_EQ(Eval("btoa('ÿa'), atob(' /2E ')"), "/2E= ÿa");
  EXPECT_EQ(Thrown("btoa('漢')"), "InvalidCharacterError");
  EXPECT_EQ(Thrown("atob('a')"), "InvalidCharacterError");
}

TEST_F(TextCodecsTest, TheEncoderWritesWholeCharactersOfUtf8) {
  EXPECT_EQ(Eval("new TextEncoder().encode('é\\ud800').join(), new TextEncoder().encode().length"),
            "195,169,239,191,189 0");
  EXPECT_EQ(Eval("new TextEncoder().encodeInto('a漢', new Uint8Array(3))"), "{read: 1, written: 1}");
}

TEST_F(TextCodecsTest, TheDecoderStreamsAndKnowsLegacyEncodings) {
  EXPECT_EQ(Run(R"(
    const decoder = new TextDecoder;
    const bytes = Uint8Array.of(0xEF, 0xBB, 0xBF, 0xC3, 0xA9);
    log([decoder.decode(bytes.subarray(0, 4), { stream: true }), decoder.decode(bytes.subarray(4))]);
    log(new TextDecoder('sjis').encoding, new TextDecoder('sjis').decode(Uint8Array.of(0x82, 0xA0).buffer)))"),
            "['', 'é']|shift_jis あ");
  EXPECT_EQ(Thrown("new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(0xFF))"), "TypeError");
  EXPECT_EQ(Thrown("new TextDecoder('iso-2022-kr')"), "RangeError");
}

}  // namespace
}  // namespace bulkhead::web
