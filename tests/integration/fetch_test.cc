#include <latch>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class FetchTest : public BrowserTest {
 protected:
  void Echo(const std::string& path, const std::string& header, const Arguments& reply_headers = {}) {
    server_.Route(path, [=](const ServerRequest& request) { return HttpReply(request.Header(header), reply_headers); });
  }
  std::string AllowOurOrigin() const { return "Access-Control-Allow-Origin: " + server_.UrlOf(""); }
};

TEST_F(FetchTest, LargeBodiesSurviveBothWaysAtOnce) {
  server_.Route("/echo", [](const ServerRequest& request) { return HttpReply(request.body); });
  EXPECT_EQ(Evaluate(R"(
    const bodies = [3, 5, 7].map(n => Array.from({length: n * 1e5}, (_, i) => i * n).join());
    const echoes = await Promise.all(bodies.map(async body => (await fetch('/echo', {method: 'POST', body})).text()));
    return echoes.map((echo, i) => echo == bodies[i]).join())"),
            "true,true,true");
}

TEST_F(FetchTest, RedirectsKeepOrDropTheBodyByStatus) {
  server_.Route("/303", HttpReply("", {"Location: /end"}, 303));
  server_.Route("/307", HttpReply("", {"Location: /end"}, 307));
  server_.Route("/end", [](const ServerRequest& request) { return HttpReply(request.method + ':' + request.body); });
  EXPECT_EQ(Evaluate(R"(const post = async url => (await fetch(url, {method: 'POST', body: 'b'})).text();
    return [await post('/303'), await post('/307'), (await fetch('/303', {redirect: 'manual'})).type].join())"),
            "GET:,POST:b,opaqueredirect");
}

TEST_F(FetchTest, AnotherOriginMustOptIn) {
  server_.Route("/closed", HttpReply("secret"));
  server_.Route("/open", HttpReply("shared", {"Access-Control-Allow-Origin: *", "X-Hidden: 1", "X-Shown: 2",
                                              "Access-Control-Expose-Headers: x-shown"}));
  EXPECT_EQ(Evaluate(R"(
    const open = await fetch(other + '/open');
    const opaque = await fetch(other + '/closed', {mode: 'no-cors'});
    window.result = [await open.text(), open.headers.get('x-hidden'), open.headers.get('x-shown'), opaque.status,
                     await opaque.text()];
    return result.join())"),
            "shared,,2,0,");
  EXPECT_THAT(Evaluate("await fetch(other + '/closed'); return 'loaded'"), Not(HasSubstr("loaded")));
  EXPECT_THAT(Evaluate("await fetch(other + '/open', {credentials: 'include'}); return 'loaded'"),
              Not(HasSubstr("loaded")));
}

TEST_F(FetchTest, APreflightGuardsUnusualRequests) {
  server_.Route("/api", HttpReply("done", {AllowOurOrigin(), "Access-Control-Allow-Methods: PUT",
                                           "Access-Control-Allow-Headers: X-A"}));
  EXPECT_EQ(Evaluate("return (await fetch(other + '/api', {method: 'PUT', headers: {'X-A': 1}})).text()"), "done");
  EXPECT_NE(Evaluate("return (await fetch(other + '/api', {method: 'DELETE'})).text()"), "done");
  std::string seen;
  for (const ServerRequest& request : server_.RequestsFor("/api")) {
    seen += request.method + ' ' + request.Header("Access-Control-Request-Headers") + ';';
  }
  EXPECT_EQ(seen, "OPTIONS x-a;PUT (none);OPTIONS (none);");
}

TEST_F(FetchTest, AuthorizationDoesNotFollowARedirectToAnotherOrigin) {
  server_.Route("/away", HttpReply("", {"Location: " + server_.UrlOf("/echo", "b.test")}, 302));
  Echo("/echo", "Authorization", {"Access-Control-Allow-Origin: *"});
  EXPECT_EQ(Evaluate("return (await fetch('/away', {headers: {Authorization: 'key'}})).text()"), "(none)");
}

TEST_F(FetchTest, AnotherSitesDocumentsAreNotLoadedAsScripts) {
  server_.Route("/data", HttpReply(R"({"secret": 1})", {"Content-Type: application/json"}));
  server_.Route("/code", HttpReply("1", {"Content-Type: text/html"}));
  const std::string dump =
      RunBrowser({"--dump-dom", Page("<body><script>const note = e => document.body.id += e.type</script>"
                                     "<script onerror=note(event) onload=note(event) src=" +
                                     server_.UrlOf("/data", "b.test") +
                                     "></script><script onerror=note(event) onload=note(event) src=" +
                                     server_.UrlOf("/code", "b.test") + "></script>")})
          .out;
  EXPECT_THAT(dump, HasSubstr("id=\"errorload\""));
}

TEST_F(FetchTest, HttpOnlyCookiesStayOutOfTheRenderer) {
  server_.Route("/login", HttpReply("", {"Set-Cookie: id=1; HttpOnly", "Set-Cookie: theme=dark"}));
  Echo("/echo", "Cookie");
  EXPECT_EQ(Evaluate(R"(const login = await fetch('/login');
    document.cookie = 'id=2'; document.cookie = 'seen=yes';
    return [login.headers.get('set-cookie'), document.cookie, await (await fetch('/echo')).text(),
            await (await fetch('/echo', {credentials: 'omit'})).text()].join('|'))"),
            "|theme=dark; seen=yes|id=1; theme=dark; seen=yes|(none)");
}

TEST_F(FetchTest, CookiesAreLaxByDefault) {
  server_.Route("/start", HttpReply("", {"Set-Cookie: b=1", "Location: " + server_.UrlOf("/")}, 302));
  Echo("/echo", "Cookie");
  const std::string echo = server_.UrlOf("/echo", "b.test");
  Page("<img src='" + echo + "' onerror='location = src'>");
  RunBrowser({"--dump-dom", server_.UrlOf("/start", "b.test")});
  const std::vector<ServerRequest> requests = server_.RequestsFor("/echo");
  ASSERT_EQ(requests.size(), 2u);
  EXPECT_EQ(requests[0].Header("Cookie"), "(none)");
  EXPECT_EQ(requests[1].Header("Cookie"), "b=1");
}

// Node, which is in the environment for its V8, plays the server.
TEST_F(FetchTest, SpeaksHttp2OverTlsWithCompression) {
  const std::string key = folder_.PathOf("key.pem");
  const std::string certificate = folder_.PathOf("certificate.pem");
  ASSERT_EQ(Subprocess({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=a.test", "-addext",
                        "subjectAltName=DNS:a.test", "-keyout", key, "-out", certificate})
                .Wait()
                .status,
            0);
  Subprocess node({"node", "-e", R"(
    const zlib = require('zlib'), [key, cert] = process.argv.slice(1).map(path => require('fs').readFileSync(path));
    const coders = {gzip: zlib.gzipSync, deflate: zlib.deflateSync, br: zlib.brotliCompressSync};
    const server = require('http2').createSecureServer({key, cert}, (request, response) => {
      const coding = request.url.slice(1);
      response.writeHead(200, {'content-type': 'text/html', 'content-encoding': coding});
      response.end(coders[coding](' '.repeat(3e6) + 'HTTP/' + request.httpVersion));
    }).listen(0, '127.0.0.1', () => console.log(String(server.address().port)));)",
                   key, certificate});
  const std::string origin = ".test:" + node.ReadLine() + '/';
  const Arguments trusted = {"SSL_CERT_FILE=" + certificate};
  for (const char* coding : {"gzip", "deflate", "br"}) {
    const Outcome outcome = RunBrowser({"--dump-dom", "https://a" + origin + coding}, trusted);
    EXPECT_THAT(outcome.out, HasSubstr("<body>HTTP/2.0</body>")) << coding << outcome.err;
  }
  ExpectRefusal(RunBrowser({"--dump-dom", "https://a" + origin + "br"}), 1, "net::ERR_CERT_AUTHORITY_INVALID");
  ExpectRefusal(RunBrowser({"--dump-dom", "https://b" + origin + "br"}, trusted), 1,
                "net::ERR_CERT_COMMON_NAME_INVALID");
}

TEST_F(FetchTest, KeepaliveRequestsOutliveTheirDocument) {
  server_.Route("/hop", HttpReply("", {"Location: /log"}, 307));
  Page(R"(<script>onload = () => setTimeout(() => location = 'about:blank');
  onpagehide = () => {
    navigator.sendBeacon('/hop', 'beacon');
    fetch('/hop', {method: 'POST', body: 'fetch', keepalive: true});
  }</script>)",
       "/frame");
  Subprocess browser(Command({Page("<iframe src=/frame></iframe>")}));
  EXPECT_TRUE(Eventually([&] { return server_.RequestsFor("/log").size() == 2; }));
  EXPECT_EQ(Evaluate(R"(const body = 'x'.repeat(40000);
    const first = fetch('/', {method: 'POST', body, keepalive: true});
    const refused = navigator.sendBeacon('/', body);
    await (await first).text();
    return [refused, navigator.sendBeacon('/', body)].join())"),
            "false,true");
}

TEST_F(FetchTest, APreflightsListsMustParseAndAreRememberedWhole) {
  server_.Route("/bad", HttpReply("", {AllowOurOrigin(), "Access-Control-Allow-Methods: PUT, a b"}));
  server_.Route("/api", HttpReply("", {AllowOurOrigin(), "Access-Control-Allow-Methods: PUT, DELETE",
                                       "Access-Control-Max-Age: 99"}));
  EXPECT_EQ(Evaluate(R"(for (const method of ['PUT', 'DELETE']) await fetch(other + '/api', {method});
    await fetch(other + '/bad', {method: 'PUT'}))"),
            "threw TypeError");
  EXPECT_EQ(server_.RequestsFor("/api").size(), 3u);
}

TEST_F(FetchTest, AWorkerFetchesUnderItsOwnUrlAndOrigin) {
  Echo("/echo", "Referer");
  const std::string script =
      "fetch('" + server_.UrlOf("/echo") + "').then(r => r.text()).catch(e => e.name).then(postMessage)";
  server_.Route("/worker.js", HttpReply(script, {"Content-Type: text/javascript"}));
  const auto run = [this](const std::string& url) {
    return Evaluate("return (await new Promise(done => new Worker(`" + url + "`).onmessage = done)).data");
  };
  EXPECT_EQ(run("/worker.js"), server_.UrlOf("/worker.js"));
  EXPECT_EQ(run("data:," + script), "TypeError");
}

TEST_F(FetchTest, AWorkersSynchronousRequestTimesOut) {
  const auto is_over = std::make_shared<std::latch>(1);
  server_.Route("/slow", [is_over](const ServerRequest&) { return is_over->wait(), HttpReply(""); });
  server_.Route("/worker.js", HttpReply(R"(const xhr = new XMLHttpRequest;
    xhr.open('GET', '/slow', false);
    xhr.timeout = 20;
    try { xhr.send() } catch (error) { postMessage([error.name, 'responseXML' in xhr].join()) })",
                                        {"Content-Type: text/javascript"}));
  EXPECT_EQ(Evaluate("return (await new Promise(done => new Worker('/worker.js').onmessage = done)).data"),
            "TimeoutError,false");
  is_over->count_down();
}

TEST_F(FetchTest, ABlobUrlServesRanges) {
  EXPECT_EQ(Evaluate(R"(const url = URL.createObjectURL(new Blob(['0123456789']));
    const get = range => fetch(url, {headers: {range}}).then(async r => r.headers.get('content-range') + ' ' + await r.text(), e => e.name);
    return (await Promise.all(['bytes=2-4', 'bytes = 8-99', 'bytes=-1', 'bytes=10-', 'bytes=4-2'].map(get))).join())"),
            "bytes 2-4/10 234,bytes 8-9/10 89,bytes 9-9/10 9,TypeError,TypeError");
}

}  // namespace bulkhead::testing
