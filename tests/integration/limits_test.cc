// Past each limit of docs/limits.md that a page can reach, it gets a clear refusal, at little cost.
#include <filesystem>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {
namespace {

class LimitsTest : public BrowserTest {
 protected:
  // Each process may have 1 GiB of data and 20 seconds of CPU time. A sanitizer's shadow memory would count as data.
  static Arguments Capped(Arguments arguments) {
    Arguments command = Command(std::move(arguments));
    if (!kIsSanitized) command.insert(command.begin(), {"prlimit", "--data=1073741824", "--cpu=20"});
    return command;
  }
  static Outcome RunCapped(Arguments arguments) { return Subprocess(Capped(std::move(arguments))).Wait(); }

  // All that the body of an async function logs, and then what it returns or throws.
  std::string Attempt(const std::string& body) {
    const std::string page =
        Page("<!DOCTYPE html><body><script>const times = (n, text) => text.repeat(n); (async () => {" + body +
             "})().catch(String).then(result => console.log(String(result))).then(() => "
             "console.log('done'))</script>");
    Subprocess browser(Capped({page}));
    std::string log;
    for (std::string line; (line = browser.ReadLine()) != "done" && line != "(end)";) log.append(line).append("\n");
    return log;
  }
};

struct Excess {
  const char* script;
  const char* refusal;
};

TEST_F(LimitsTest, ScriptIsToldOfEachExcess) {
  for (const auto& [script, refusal] : std::to_array<Excess>({
           {"await fetch('/' + times(3e6, 'a'))", "too long"},
           {"history.pushState(times(5e6, 'a'), '')", "at most 4 MiB"},
           {"localStorage.a = times(6e6, 'a')", "QuotaExceededError"},
           {"new ImageData(30000, 30000)", "Error"},
           {"new AudioBuffer({length: 2 ** 29, sampleRate: 44100})", "Error"},
           {"new BroadcastChannel(times(1e5, 'a'))", "Error"},
           {"let key = []; for (let i = 0; i < 1e5; ++i) key = [key]; indexedDB.cmp(key, key)", "DataError"},
           {"let value = []; for (let i = 0; i < 1e6; ++i) value = [value]; structuredClone(value)", "RangeError"},
           {"document.querySelector(times(1e5, ':not(') + 'a')", "SyntaxError"},
           {"document.querySelector(times(1e5, 'a ') + 'a')", "SyntaxError"},
           {"document.evaluate(times(1e5, '(') + 1 + times(1e5, ')'), document)", "SyntaxError"},
           {"return new DOMParser().parseFromString(times(1e5, '<a>'), 'text/xml').documentElement.textContent",
            "nest more than 5000 deep"},
       })) {
    EXPECT_THAT(Attempt(script), HasSubstr(refusal)) << script;
  }
}

// No API can fail here, so the page goes on with less, and its console says why.
TEST_F(LimitsTest, TheConsoleTellsOfWhatIsLeftOut) {
  server_.Route("/a.css", [this](const ServerRequest&) {
    return HttpReply("@import 'a.css?" + std::to_string(server_.RequestsFor("/a.css").size()) + "';",
                     {"Content-Type: text/css"});
  });
  for (const auto& [script, refusal] : std::to_array<Excess>({
           {"let at = document.body; for (let i = 0; i < 1e4; ++i) at = at.appendChild(document.createElement('p'));"
            "document.body.offsetHeight",
            "more than 600 deep"},
           {"let at = document; while (at) at = at.body.appendChild(at.createElement('iframe')).contentDocument",
            "32 deep"},
           {"window.again = () => document.write('<script>again()<\\/script>'); again()", "document.write()"},
           {"const style = document.body.appendChild(document.createElement('style')); style.append('@import "
            "\"a.css\"');"
            "await new Promise(resolve => style.onerror = resolve)",
            "32 deep"},
       })) {
    EXPECT_THAT(Attempt(script), HasSubstr(refusal)) << script;
  }
}

TEST_F(LimitsTest, WhatDoublesAtEachStepIsNotValid) {
  EXPECT_EQ(
      Attempt("let css = '--v0: a;'; for (let i = 0; i < 60; ++i) css += `--v${i + 1}: var(--v${i}) var(--v${i});`;"
              "document.body.style = css; const style = getComputedStyle(document.body);"
              "return [style.getPropertyValue('--v2'), style.getPropertyValue('--v60')]"),
      "a a a a,\n");
  EXPECT_EQ(Attempt("document.body.innerHTML = `<style>${times(60, '&, & & {')} top: 1px</style>`;"
                    "return getComputedStyle(document.body).top"),
            "auto\n");
}

TEST_F(LimitsTest, AFileThatIsTooLargeIsNotRead) {
  const std::string path = folder_.Write("large.html", "");
  std::filesystem::resize_file(path, size_t{2} << 30);
  ExpectRefusal(RunCapped({"--dump-dom", path}), 1, "1 GiB");
  ExpectRefusal(RunCapped({"--unsafe-sites=" + path, "--dump-dom", "about:blank"}), 2, "--unsafe-sites");
}

}  // namespace
}  // namespace bulkhead::testing
