#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class ModulesTest : public ScriptTest {
 protected:
  void Serve(const std::string& path, std::string source, const std::string& type = "text/javascript") {
    page_.fetcher.Serve(path, {std::move(source)}, type).response.mime_type = type;
  }
  std::string RunModule(const std::string& source) { return Load("<script type=module>" + source + "</script>"); }
};

TEST_F(ModulesTest, ImportsRunFirstAndOnceEach) {
  Serve("/dir/left.js", "import '../shared.js'; log('left')");
  Serve("/dir/right.js", "import '/shared.js'; log('right')");
  Serve("/shared.js", "log('shared')");
  EXPECT_EQ(RunModule("import './left.js'; import './right.js'; log('entry')"), "shared|left|right|entry");
  EXPECT_EQ(page_.fetcher.requests.size(), 3);
  EXPECT_EQ(page_.fetcher.requests[0].mode, loader::RequestMode::kCors);
}

TEST_F(ModulesTest, ACssModuleIsASheetAndAnUnknownAttributeASyntaxError) {
  Serve("/a.css", "p { color: red }", "text/css");
  EXPECT_EQ(Load("<script type=module>import sheet from '/a.css' with {type: 'css'};"
                 "log(sheet instanceof CSSStyleSheet, sheet.cssRules[0].selectorText)</script>"
                 "<script type=module>import '/a.css' with {kind: 'css'}</script>"),
            "true p|Uncaught SyntaxError: Invalid import attribute \"kind\".");
}

TEST_F(ModulesTest, AnImportIsFetchedAsItsScriptWas) {
  Serve("/lib/a.js", "import('./b.js')");
  Serve("/lib/b.js", "");
  Load("<script src=/lib/a.js crossorigin=use-credentials referrerpolicy=origin></script>");
  const loader::Request& request = page_.fetcher.requests.back();
  EXPECT_EQ(request.url.Pathname(), "/lib/b.js");
  EXPECT_EQ(request.referrer->Pathname(), "/lib/a.js");
  EXPECT_EQ(request.referrer_policy, ReferrerPolicy::kOrigin);
  EXPECT_EQ(request.credentials, loader::CredentialsMode::kInclude);
}

TEST_F(ModulesTest, AnInlineScriptKeepsTheBaseUrlThatItStartedWith) {
  Serve("/first/a.js", "log('first')");
  EXPECT_EQ(Load("<base href=/first/><script>document.querySelector('base').remove(); import('./a.js')</script>"),
            "first");
}

TEST_F(ModulesTest, CyclesSeeLiveBindings) {
  Serve("/a.js", "import {read} from '/b.js'; export let n = 1; n++; log(read())");
  Serve("/b.js", "import {n} from '/a.js'; export const read = () => n; try { n } catch (e) { log(e.name) }");
  EXPECT_EQ(RunModule("import '/a.js'"), "ReferenceError|2");
}

TEST_F(ModulesTest, ModulesAreDeferredAndNomoduleScriptsSkipped) {
  EXPECT_EQ(Load("<script type=module>log(document.readyState, document.currentScript)</script>"
                 "<script nomodule>log('old')</script><script>log('classic')</script>"),
            "classic|interactive null");
}

TEST_F(ModulesTest, ABlankSourceFetchesNothingAndSvgHasNoLanguage) {
  EXPECT_EQ(Load("<script src=' ' onerror=log('blank')></script><svg><script language=x>log('svg')</script></svg>"),
            "svg|blank");
  EXPECT_TRUE(page_.fetcher.requests.empty());
}

TEST_F(ModulesTest, ASyntaxErrorNamesItsFileAndLineAndNothingRuns) {
  Serve("/good.js", "log('ran')");
  Serve("/bad.js", "\n\nlet let = 1");
  EXPECT_TRUE(RunModule("import '/good.js'; import '/bad.js'").starts_with("Uncaught SyntaxError"));
  ASSERT_EQ(page_.errors.size(), 1);
  EXPECT_EQ(page_.errors[0].url, "http://a.test/bad.js");
  EXPECT_EQ(page_.errors[0].line, 3);
}

TEST_F(ModulesTest, AMissingExportIsASyntaxError) {
  Serve("/a.js", "export const a = 1");
  EXPECT_TRUE(RunModule("import {b} from '/a.js'").contains("does not provide an export named 'b'"));
}

TEST_F(ModulesTest, AMissingOrMistypedModuleFiresErrorAtTheScript) {
  Serve("/page.js", "log('ran')", "text/html");
  EXPECT_EQ(Load("<script type=module src=/page.js onerror=log('error')></script>"),
            "Failed to load the module http://a.test/page.js: its type is 'text/html'|error");
}

TEST_F(ModulesTest, AnExceptionAfterAwaitIsReported) {
  EXPECT_EQ(RunModule("await new Promise(r => setTimeout(r)); throw new Error('late')"), "Uncaught Error: late");
}

TEST_F(ModulesTest, DynamicImportGivesOneNamespaceAndRethrowsOneError) {
  Serve("/a.js", "export default import.meta.url");
  Serve("/throws.js", "log('once'); throw new Error");
  EXPECT_EQ(RunModule("const [a, b] = await Promise.all([import('/a.js'), import('../a.js')]); log(a === b, a.default);"
                      "const fail = () => import('/throws.js').catch(e => e); log(await fail() === await fail())"),
            "true http://a.test/a.js|once|true");
}

TEST_F(ModulesTest, JsonNeedsItsAttribute) {
  Serve("/data.json", R"({"n": 7})", "application/json");
  EXPECT_EQ(RunModule("import data from '/data.json' with {type: 'json'}; log(data.n);"
                      "await import('/data.json', {with: {type: 'zip'}}).catch(e => log(e.name))"),
            "7|TypeError");
}

TEST_F(ModulesTest, ImportMapsPreferTheLongestKeyInTheNearestScope) {
  Serve("/old/user.js", "log(import.meta.resolve('kit'))");
  EXPECT_EQ(Load(R"(<script type=importmap>{"imports": {"kit": "/2.js", "k/": "/k/", "k/x/": "/x/"},
                                            "scopes": {"/old/": {"kit": "/1.js"}}}</script>
      <script type=module>import '/old/user.js';
      for (const name of ['kit', 'k/a', 'k/x/a', 'k/../up', 'bare'])
        try { log(new URL(import.meta.resolve(name)).pathname) } catch (e) { log(e.name) }</script>)"),
            "http://a.test/1.js|/2.js|/k/a|/x/a|TypeError|TypeError");
}

TEST_F(ModulesTest, AMalformedImportMapIsReportedAndIgnoredWhole) {
  EXPECT_EQ(Load(R"(<script type=importmap>{"imports": {"a": "/a.js"}, "scopes": {"/": 1}}</script>
                    <script>import('a').catch(e => log(e.name))</script>)"),
            "Uncaught TypeError: Failed to parse an import map: each scope must be a JSON object.|TypeError");
}

}  // namespace

}  // namespace bulkhead::testing
