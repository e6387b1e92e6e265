#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using StructuredCloneTest = testing::ScriptTest;

TEST_F(StructuredCloneTest, KeepsBuiltInTypesAndCyclesButNotPrototypes) {
  EXPECT_EQ(
      Run(R"(
    const value = { map: new Map([[1, 2n]]), error: new RangeError('r'), point: new (class { x = 1 }), bytes: Uint8Array.of(7) };
    value.self = value;
    const copy = structuredClone(value);
    log(copy !== value, copy))"),
      "true {map: Map(1) {1 => 2n}, error: RangeError: r, point: {x: 1}, bytes: Uint8Array(1) [7], self: [Circular]}");
}

TEST_F(StructuredCloneTest, CopiesTheWebsSerializableObjects) {
  EXPECT_EQ(Run(R"(
    const file = new File(['abc'], 'a.txt');
    const [a, b, error, rect] = structuredClone([file, file, new DOMException('m', 'AbortError'), new DOMRect(1)]);
    log(a !== file, a === b, a.name, a.size, error.code, rect.x))"),
            "true true a.txt 3 20 1");
}

TEST_F(StructuredCloneTest, SharesACompiledModule) {
  EXPECT_EQ(Eval("String(structuredClone(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))))"),
            "[object WebAssembly.Module]");
}

TEST_F(StructuredCloneTest, RefusesWhatCannotBeCopied) {
  for (const char* value :
       {"() => {}", "Symbol()", "{ a: document }", "window", "new Event('a')", "new MessageChannel().port1"}) {
    EXPECT_EQ(Thrown(std::string("structuredClone(") + value + ")"), "DataCloneError") << value;
  }
}

TEST_F(StructuredCloneTest, TransferDetachesABufferOnlyOnSuccess) {
  Run("var buffer = Uint8Array.of(1, 2).buffer");
  EXPECT_EQ(Thrown("structuredClone([buffer, log], { transfer: [buffer] })"), "DataCloneError");
  EXPECT_EQ(Thrown("structuredClone(buffer, { transfer: [buffer, buffer] })"), "DataCloneError");
  EXPECT_EQ(Eval("new Uint8Array(structuredClone(buffer, { transfer: [buffer] })), buffer.detached"),
            "Uint8Array(2) [1, 2] true");
  EXPECT_EQ(Thrown("structuredClone(0, { transfer: [buffer] })"), "DataCloneError");
}

}  // namespace
}  // namespace bulkhead::bindings
