#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

using FileReaderTest = ScriptTest;

constexpr std::string_view kWatchedReader = R"(
  var reader = new FileReader;
  for (const type of ['loadstart', 'progress', 'load', 'abort', 'loadend']) {
    reader['on' + type] = (event) => log(type, reader.readyState, event.loaded);
  })";

TEST_F(FileReaderTest, FiresItsEventsInTasks) {
  Run(kWatchedReader);
  EXPECT_EQ(Run("reader.readAsText(new Blob(['abc'])); Promise.resolve().then(() => log('microtask'))"),
            "microtask|loadstart 1 0|progress 1 3|load 2 3|loadend 2 3");
  EXPECT_EQ(Eval("reader.result"), "abc");
}

TEST_F(FileReaderTest, AbortDropsTheRest) {
  Run(kWatchedReader);
  EXPECT_EQ(Run("reader.readAsText(new Blob(['abc'])); reader.abort(); log(reader.result, reader.error.name)"),
            "abort 2 0|loadend 2 0|null AbortError");
  EXPECT_EQ(Thrown("const r = new FileReader; r.readAsText(new Blob); r.readAsText(new Blob)"), "InvalidStateError");
}

TEST_F(FileReaderTest, PackagesEachFormat) {
  Run("var read = (how, ...args) => { const r = new FileReader; r[how](...args); r.onload = () => "
      "log(r.result.byteLength ?? r.result) }");
  EXPECT_EQ(Run("read('readAsDataURL', new Blob(['hi'], {type: 'text/plain'}))"), "data:text/plain;base64,aGk=");
  EXPECT_EQ(Run("read('readAsText', new Blob([Uint8Array.of(0xe9)], {type: 'text/plain;charset=latin1'}))"), "é");
  EXPECT_EQ(Run("read('readAsText', new Blob([Uint8Array.of(0xff, 0xfe, 65, 0)]), 'latin1')"), "A");
  EXPECT_EQ(Run("read('readAsArrayBuffer', new Blob(['a\\r\\nb\\r'], {endings: 'native'}))"), "4");
}

}  // namespace
}  // namespace bulkhead::testing
