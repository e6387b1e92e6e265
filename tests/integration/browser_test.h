#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/files.h"
#include "tests/support/http_server.h"
#include "tests/support/subprocess.h"
#include "tests/support/temp_folder.h"

namespace bulkhead::testing {

using ::testing::HasSubstr;
using ::testing::Not;
using Arguments = std::vector<std::string>;

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
inline constexpr bool kIsSanitized = true;
#else
inline constexpr bool kIsSanitized = false;
#endif

// Runs the real executables against a server on loopback. No other host can be reached.
class BrowserTest : public ::testing::Test {
 protected:
  static std::string BrowserPath() { return ExecutableFolder() + "/../bin/bulkhead"; }

  static Arguments Command(Arguments arguments) {
    arguments.insert(arguments.begin(), {BrowserPath(), "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND"});
    return arguments;
  }

  static Outcome RunBrowser(Arguments arguments, const Arguments& variables = {}) {
    return Subprocess(Command(std::move(arguments)), variables).Wait();
  }

  // Serves `markup` as a page of a.test, and returns its URL.
  std::string Page(std::string_view markup, const std::string& path = "/") {
    server_.Route(path, HttpReply(markup, {"Content-Type: text/html; charset=utf-8"}));
    return server_.UrlOf(path);
  }

  // What the body of an async function returns or throws, in a page of a.test. There `other` is b.test's origin.
  std::string Evaluate(const std::string& body) {
    const std::string url = Page("<script>const other = '" + server_.UrlOf("", "b.test") + "'; (async () => {" + body +
                                 "})().catch(e => 'threw ' + e.name).then(r => console.log(r))</script>");
    return Subprocess(Command({url})).ReadLine();
  }

  static void ExpectRefusal(const Outcome& outcome, int status, std::string_view cause) {
    EXPECT_EQ(outcome.status, status);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(std::string(cause)));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }

  HttpServer server_;
  TempFolder folder_;
};

}  // namespace bulkhead::testing
