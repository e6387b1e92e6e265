#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

// A page's `log` gathers what its scripts do, and `seen` its violations.
class ContentSecurityTest : public DevToolsTest {
 protected:
  void SetUp() override {
    DevToolsTest::SetUp();
    Call("Page.addScriptToEvaluateOnNewDocument", {{"source", R"(log = top.log ?? []; seen = [];
      addEventListener('securitypolicyviolation', e => seen.push(e.effectiveDirective + ' ' + e.blockedURI.replace(/.*\//, '')));
      next = (target, type) => new Promise(resolve => target.addEventListener(type, resolve, {once: true}));
      turn = () => new Promise(resolve => setTimeout(resolve));)"}});
  }
  void LoadUnder(const std::string& policy, const std::string& markup, const std::string& suffix = "") {
    server_.Route("/",
                  HttpReply(markup, {"Content-Type: text/html", "Content-Security-Policy" + suffix + ": " + policy}));
    Load(server_.UrlOf("/"));
  }
  void Script(const std::string& path, const std::string& source) {
    server_.Route(path, HttpReply(source, {"Content-Type: text/javascript"}));
  }
  std::string Result(const std::string& body) {
    return TextOf(ValueOf("(async () => { " + body + " })().then(String, e => e.name)"));
  }
  std::string Logged() { return Result("return log.toSorted()"); }
  std::string Violations() { return Result("await turn(); return seen.toSorted()"); }
};

TEST_F(ContentSecurityTest, BlocksEachKindOfFetchAndSendsNothing) {
  Script("/own.js", "log.push('own')");
  LoadUnder(
      "default-src 'none'; script-src 'self'; worker-src 'none'",
      "<script src=own.js></script><script src=" + server_.UrlOf("/no.js", "b.test") +
          "></script><link rel=stylesheet href=no.css><img src=no.png><iframe src=no.html></iframe><embed src=no.pdf>");
  EXPECT_EQ(Result("await fetch('/no')"), "TypeError");
  EXPECT_EQ(Result("await next(new WebSocket('/no.ws'), 'error'); await next(new Worker('no.w'), 'error')"),
            "undefined");
  EXPECT_EQ(Logged(), "own");
  EXPECT_EQ(Violations(),
            "connect-src no,connect-src no.ws,frame-src no.html,img-src no.png,object-src no.pdf,script-src-elem no.js,"
            "style-src-elem no.css,worker-src no.w");
  for (const char* path : {"/no", "/no.js", "/no.css", "/no.png", "/no.html", "/no.pdf", "/no.ws", "/no.w"})
    EXPECT_TRUE(server_.RequestsFor(path).empty()) << path;
}

TEST_F(ContentSecurityTest, ARedirectIsStoppedBeforeItIsFollowed) {
  server_.Route("/go", HttpReply("", {"Location: " + server_.UrlOf("/far", "b.test")}, 302));
  LoadUnder("default-src 'self'; form-action 'self'", "<img src=go><iframe src=go></iframe><form action=go></form>");
  EXPECT_EQ(Violations(), "frame-src go,img-src go");
  EXPECT_EQ(
      Result("document.forms[0].submit(); return (await next(window, 'securitypolicyviolation')).violatedDirective"),
      "form-action");
  EXPECT_TRUE(server_.RequestsFor("/far").empty());
}

TEST_F(ContentSecurityTest, InlineCodeNeedsANonceOrAHash) {
  LoadUnder("default-src 'nonce-n' 'sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0='",
            R"(<script nonce=n>Object.defineProperty(window, 'abc', {get: () => log.push('hash')})</script>
      <script>abc</script><script>log.push('bare')</script><script nonce=n x="<script">log.push('swallowed')</script>
      <style>p { top: 1px }</style><style nonce=n>p { left: 2px }</style>
      <p style="right: 3px" onclick="log.push('handler');"><a href="javascript:log.push('url');"></a>)");
  EXPECT_EQ(Result(R"(const p = document.querySelector('p'); p.click(); document.links[0].click(); await turn();
      p.style.bottom = '4px';
      const {top, left, right, bottom} = getComputedStyle(document.body.appendChild(p.cloneNode()));
      return [top, left, right, bottom])"),
            "auto,2px,auto,4px");
  EXPECT_EQ(Logged(), "hash");
}

TEST_F(ContentSecurityTest, TrustPassesToImportsAndByStrictDynamic) {
  for (const std::string name : {"static", "dynamic", "added", "parsed"})
    Script("/" + name, "log.push('" + name + "')");
  LoadUnder("script-src 'nonce-n'", R"(<script nonce=n type=module>import '/static'; done = 0</script>
      <script nonce=n>var done, imported = import('/dynamic')</script>)");
  EXPECT_EQ(Result("await imported; return log.toSorted()"), "dynamic,static");
  LoadUnder("script-src 'self' 'nonce-n' 'strict-dynamic'", R"(<script src=parsed></script>
      <script nonce=n>document.head.append(Object.assign(document.createElement('script'), {src: 'added'}))</script>)");
  EXPECT_EQ(Logged(), "added");
}

TEST_F(ContentSecurityTest, AHashVouchesOnlyForAScriptThatHasIt) {
  const std::string hash = "sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=";
  Script("/right", "abc");
  Script("/wrong", "log.push('wrong')");
  LoadUnder("script-src 'nonce-n' '" + hash + "'",
            "<script nonce=n>Object.defineProperty(window, 'abc', {get: () => log.push('right')})</script>"
            "<script src=right integrity=" +
                hash + "></script><script src=wrong integrity=" + hash + "></script>");
  EXPECT_EQ(Logged(), "right");
  const auto fetch = [&](const std::string& path) {
    return Result("return (await fetch('" + path + "', {integrity: '" + hash + "'})).text()");
  };
  EXPECT_EQ(fetch("/right"), "abc");
  EXPECT_EQ(fetch("/wrong"), "TypeError");
}

TEST_F(ContentSecurityTest, AStyleSheetMustMatchItsHashAndAnotherOriginMustAllowTheCheck) {
  const std::string hash = " integrity=sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=";
  server_.Route("/right", HttpReply("abc", {"Content-Type: text/css"}));
  server_.Route("/shared", HttpReply("abc", {"Content-Type: text/css", "Access-Control-Allow-Origin: *"}));
  server_.Route("/wrong", HttpReply("html { top: 1px }", {"Content-Type: text/css"}));
  const auto link = [&](const std::string& id, const std::string& url, const std::string& more) {
    return "<link rel=stylesheet onload='log.push(id)' id=" + id + " href=" + url + more + ">";
  };
  const auto far = [&](const std::string& path) { return server_.UrlOf(path, "b.test"); };
  LoadUnder("", link("right", "right", hash) + link("wrong", "wrong", hash) + link("opaque", far("/shared"), hash) +
                    link("cors", far("/shared"), hash + " crossorigin") +
                    link("denied", far("/right"), " crossorigin"));
  EXPECT_EQ(Result("await turn(); return log.toSorted()"), "cors,right");
  EXPECT_EQ(Result("return getComputedStyle(document.documentElement).top"), "auto");
  EXPECT_EQ(Result("return cors.sheet.cssRules.length"), "0");
}

TEST_F(ContentSecurityTest, ThePageCannotEvaluateButAClientCan) {
  LoadUnder("script-src 'unsafe-inline'", R"(<script>
      const wasm = () => new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
      for (const attempt of [() => eval('1'), () => Function(''), wasm]) try { attempt() } catch (e) { log.push(e.name) }
      log.push(setTimeout('1'), eval(7))</script>)");
  EXPECT_EQ(Logged(), "0,7,CompileError,EvalError,EvalError");
  EXPECT_EQ(ValueOf("eval('1 + 1')"), 2);
  EXPECT_EQ(Result("await turn(); eval('1')"), "EvalError");
  const json::value world = Call("Page.createIsolatedWorld", {{"frameId", target_}}).at("executionContextId");
  EXPECT_EQ(ValueOf("new Promise(r => setTimeout(r)).then(() => eval('3'))", {{"contextId", world}}), 3);
}

TEST_F(ContentSecurityTest, AReportOnlyPolicyTellsEveryoneAndStopsNothing) {
  Call("Log.enable");
  server_.Route("/report", HttpReply(""));
  LoadUnder("script-src 'report-sample'; report-uri /report", "<script>log.push(\"ran\")</script>", "-Report-Only");
  EXPECT_EQ(Logged(), "ran");
  EXPECT_EQ(Violations(), "script-src-elem inline");
  ASSERT_TRUE(Eventually([&] { return !server_.RequestsFor("/report").empty(); }));
  const json::value report = json::parse(server_.RequestsFor("/report")[0].body).at("csp-report");
  EXPECT_EQ(TextOf(report.at("script-sample")), "log.push(\"ran\")");
  EXPECT_EQ(TextOf(report.at("disposition")), "report");
  EXPECT_EQ(report.at("status-code"), 200);
  EXPECT_THAT(TextOf(Event("Log.entryAdded").at("entry").at("text")), HasSubstr("Content Security Policy"));
}

TEST_F(ContentSecurityTest, AMetaPolicyIsInheritedAndGuardsTheBase) {
  server_.Route("/worker", HttpReply("postMessage(eval('1'))", {"Content-Type: text/javascript"}));
  Load(Page(R"(<meta http-equiv=Content-Security-Policy content="script-src 'self' blob:; base-uri 'none'">
      <base href=/else/><iframe srcdoc="<script>log.push('srcdoc')</script>"></iframe>)"));
  EXPECT_EQ(Logged(), "");
  EXPECT_EQ(Result("return document.baseURI"), server_.UrlOf("/"));
  EXPECT_EQ(Result(R"(const blob = new Blob(['try { eval("1") } catch (e) { postMessage(e.name) }']);
      const workers = [URL.createObjectURL(blob), '/worker'].map(url => next(new Worker(url), 'message'));
      return (await Promise.all(workers)).map(e => e.data))"),
            "EvalError,1");
}

TEST_F(ContentSecurityTest, AMetaPolicySaysNothingOfWhatCameBeforeIt) {
  Load(Page("<html style=top:1px><meta http-equiv=content-security-policy content=style-src><body style=top:2px>"));
  EXPECT_EQ(Result("return [document.documentElement, document.body].map(e => getComputedStyle(e).top)"), "1px,auto");
}

TEST_F(ContentSecurityTest, UpgradesInsecureRequests) {
  Call("Fetch.enable", {{"patterns", json::array{json::object{{"urlPattern", "*/x"}}}}});
  LoadUnder("upgrade-insecure-requests", "");
  ValueOf("fetch('http://b.test/x'); 0");
  EXPECT_EQ(TextOf(Event("Fetch.requestPaused").at("request").at("url")), "https://b.test/x");
}

TEST_F(ContentSecurityTest, AClientCanBypassAllPolicies) {
  Call("Page.setBypassCSP", {{"enabled", true}});
  LoadUnder("default-src 'none'",
            "<meta http-equiv=content-security-policy content=script-src><script>log.push(eval('1'))</script>");
  EXPECT_EQ(Logged(), "1");
}

}  // namespace bulkhead::testing
