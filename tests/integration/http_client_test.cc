// What we must undo, or add to, of libcurl's own ways.
#include <atomic>
#include <format>
#include <latch>

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

using HttpClientTest = BrowserTest;

TEST_F(HttpClientTest, APostThatTheServerHasReadIsNotSentTwice) {
  server_.Route("/fail", HttpServer::kHangUp);
  EXPECT_EQ(Evaluate("await fetch('/'); await fetch('/fail', {method: 'POST', body: 'order'})"), "threw TypeError");
  EXPECT_EQ(server_.RequestsFor("/fail").size(), 1u);
}

TEST_F(HttpClientTest, AGetIsSentAgainWhenAKeptConnectionEnds) {
  std::atomic<int> count = 0;
  server_.Route("/flaky", [&](const ServerRequest&) { return count++ ? HttpReply("second") : HttpServer::kHangUp; });
  EXPECT_EQ(Evaluate("return (await fetch('/flaky')).text()"), "second");
}

// Node plays a server that resets a kept connection when the next request comes, as one does that has just closed it.
TEST_F(HttpClientTest, APostThatMeetsAClosedConnectionIsSentAgain) {
  Subprocess node({"node", "-e", R"(
    const server = require('net').createServer(socket => socket.once('data', () => {
      socket.write('HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nContent-Length: 2\r\n\r\nok');
      socket.once('data', () => socket.resetAndDestroy());
    }).on('error', () => {})).listen(0, '127.0.0.1', () => console.log(String(server.address().port))))"});
  EXPECT_EQ(Evaluate("const post = async () => (await fetch('http://b.test:" + node.ReadLine() +
                     "', {method: 'POST'})).text(); return await post() + await post()"),
            "okok");
}

TEST_F(HttpClientTest, AUrlsPasswordWaitsForAChallengeAndIsThenRemembered) {
  server_.Route("/private", [](const ServerRequest& request) {
    return request.Header("Authorization") == "Basic w6k6cA=="
               ? HttpReply("in")
               : HttpReply("out", {"WWW-Authenticate: Basic realm=\"r\""}, 401);
  });
  EXPECT_EQ(Evaluate(R"(const get = (...login) => {
      const xhr = new XMLHttpRequest;
      xhr.open('GET', '/private', false, ...login);
      return xhr.send(), xhr.response;
    };
    return [get(), get('é', 'wrong'), get('é', 'p'), get()].join())"),
            "out,out,in,in");
  EXPECT_EQ(server_.RequestsFor("/private").at(1).Header("Authorization"), "(none)");
}

TEST_F(HttpClientTest, TakesManyHeadersAndRefusesTooMany) {
  server_.Route("/echo", [](const ServerRequest& request) { return HttpReply(request.Header("x-49999")); });
  EXPECT_EQ(Evaluate(R"(const headers = new Headers;
    for (let i = 0; i < 5e4; ++i) headers.set('x-' + i, i);
    return (await fetch('/echo', {headers})).text())"),
            "49999");
  EXPECT_EQ(Evaluate(R"(const xhr = new XMLHttpRequest;
    xhr.open('GET', '/echo', false);
    xhr.setRequestHeader('x', 'x'.repeat(1e6));
    try { xhr.send() } catch (error) { return error.message.includes('1,000,000 bytes') })"),
            "true");
}

// Each request is answered only when all have come.
TEST_F(HttpClientTest, AProxyCarriesMoreThanOneHostsShare) {
  std::latch all_here(10);
  for (int i = 0; i < 10; ++i) {
    server_.Route(std::format("http://h{}.test/", i), [&](const ServerRequest&) {
      all_here.arrive_and_wait();
      return HttpReply("");
    });
  }
  server_.Route("http://a.test/",
                HttpReply("<script>for (let i = 0; i < 10; ++i) new Image().src = `//h${i}.test/`</script>"));
  EXPECT_EQ(
      RunBrowser({"--proxy-server=127.0.0.1:" + std::to_string(server_.Port()), "--dump-dom", "http://a.test/"}).status,
      0);
  EXPECT_TRUE(all_here.try_wait());
}

TEST_F(HttpClientTest, AnUploadEndsBeforeItsResponseBegins) {
  // The upload's thread may wake after this function has returned.
  const auto is_reported = std::make_shared<std::latch>(1);
  server_.Route("/upload", [is_reported](const ServerRequest&) { return is_reported->wait(), HttpReply(""); });
  server_.Route("/report", [is_reported](const ServerRequest&) { return is_reported->count_down(), HttpReply(""); });
  EXPECT_EQ(Evaluate(R"(const xhr = new XMLHttpRequest;
    xhr.open('POST', '/upload');
    const sent = new Promise(done => xhr.upload.onload = done);
    xhr.send(new Uint8Array(3e6));
    const result = [(await sent).loaded, xhr.readyState];
    await fetch('/report');
    return result.join())"),
            "3000000,1");
}

TEST_F(HttpClientTest, ATlsServerMayEndABodyByJustClosing) {
  const std::string pem = folder_.PathOf("both.pem");
  ASSERT_EQ(Subprocess({"openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=a.test", "-keyout",
                        pem, "-out", pem})
                .Wait()
                .status,
            0);
  Subprocess node({"node", "-e", R"(
    const pem = require('fs').readFileSync(process.argv[1]);
    const server = require('tls').createServer({key: pem, cert: pem}, socket => socket.once('data', request => {
      const length = request.includes('/cut') ? 'Content-Length: 9\r\n' : '';
      socket.write(`HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n${length}\r\nall`, () => socket.destroy());
    })).listen(0, '127.0.0.1', () => console.log(String(server.address().port))))",
                   pem});
  const std::string origin = "https://a.test:" + node.ReadLine();
  EXPECT_EQ(RunBrowser({"--ignore-certificate-errors", "--dump-dom", origin}).err, "");
  EXPECT_THAT(RunBrowser({"--ignore-certificate-errors", "--dump-dom", origin + "/cut"}).err,
              HasSubstr("ERR_CONTENT_LENGTH_MISMATCH"));
}

}  // namespace bulkhead::testing
