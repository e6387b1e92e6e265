#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

class FetchTest : public testing::ScriptTest {
 protected:
  std::string RunAsync(const std::string& body) { return Run("(async () => {" + body + "})()"); }
  const loader::Request& LastRequest() const { return page_.fetcher.requests.back(); }
};

TEST_F(FetchTest, ResolvesWithTheResponseWhoseBodyIsReadOnce) {
  page_.fetcher.Serve("/dir/a.json", {"\xEF\xBB\xBF{\"n\":", "7}"}, "application/json").response.status = 404;
  EXPECT_EQ(RunAsync(R"(
    const response = await fetch('a.json#f');
    log(response.status, response.ok, response.type, response.url, response.headers.get('CONTENT-TYPE'));
    const copy = response.clone();
    log(await response.json(), response.bodyUsed, (await copy.arrayBuffer()).byteLength);
    await response.text().catch((error) => log(error.name));
    response.headers.set('a', 'b'))"),
            "404 false basic http://a.test/dir/a.json application/json|{n: 7} true 10|TypeError|"
            "Uncaught (in promise) TypeError: Failed to execute 'set' on 'Headers': Headers are immutable");
}

TEST_F(FetchTest, RejectsOnANetworkErrorOrABadRequest) {
  for (const char* call :
       {"'/missing'", "'http://['", "'http://u:p@a.test/'", "'/', { body: 'x' }", "'/', { method: 'TRACE' }",
        "'/', { mode: 'navigate' }", "'/', { headers: { a: 'b\\r\\nc: d' } }"}) {
    EXPECT_EQ(Run(std::string("fetch(") + call + ").catch((error) => log(error.name))"), "TypeError") << call;
  }
  EXPECT_EQ(page_.fetcher.requests.size(), 1u);
}

TEST_F(FetchTest, SendsTheRequestWithoutForbiddenHeaders) {
  page_.fetcher.Serve("/", {});
  Run("fetch(new Request('/', { method: 'post', body: 'é', headers: [['X-A', ' 1 '], ['Cookie', 'c'], ['x-a', 2]] }),"
      "      { credentials: 'omit' })");
  EXPECT_EQ(LastRequest().method, "POST");
  EXPECT_EQ(LastRequest().body, "é");
  EXPECT_EQ(LastRequest().headers.Get("x-a"), "1, 2");
  EXPECT_EQ(LastRequest().headers.Get("content-type"), "text/plain;charset=UTF-8");
  EXPECT_FALSE(LastRequest().headers.Has("cookie"));
  EXPECT_EQ(LastRequest().mode, loader::RequestMode::kCors);
  EXPECT_EQ(LastRequest().credentials, loader::CredentialsMode::kOmit);
}

TEST_F(FetchTest, AbortStopsTheFetchAtAnyStage) {
  page_.fetcher.Serve("/slow", {"head"}).ends = false;
  EXPECT_EQ(RunAsync(R"(
    await fetch('/slow', { signal: AbortSignal.abort('before') }).catch(log);
    await fetch('/never', { signal: AbortSignal.timeout(10) }).catch((error) => log(error.name));
    const controller = new AbortController;
    const text = (await fetch('/slow', { signal: controller.signal })).text();
    controller.abort('in the body');
    await text.catch(log))"),
            "before|TimeoutError|in the body");
  EXPECT_EQ(*page_.fetcher.live_handles, 0);
}

TEST_F(FetchTest, AnOpaqueResponseShowsNothing) {
  page_.fetcher.Serve("/", {"secret"}).response.type = loader::ResponseType::kOpaque;
  EXPECT_EQ(RunAsync("const r = await fetch('/', { mode: 'no-cors' }); log(r.type, r.status, [r.url, await r.text(), "
                     "...r.headers])"),
            "opaque 0 ['', '']");
}

TEST_F(FetchTest, HeadersIterateSortedAndCombined) {
  EXPECT_EQ(Eval("[...new Headers([['B', 1], ['set-cookie', 2], ['a', 3], ['b', 4], ['Set-Cookie', 5]])].join(' ')"),
            "a,3 b,1, 4 set-cookie,2 set-cookie,5");
  EXPECT_EQ(Thrown("new Headers({ a: '漢' })"), "TypeError");
}

TEST_F(FetchTest, ScriptMakesResponsesOfItsOwn) {
  EXPECT_EQ(RunAsync(R"(
    const json = Response.json({ a: 1 }, { status: 201 });
    log(json.status, json.headers.get('content-type'), await json.text());
    log(await new Response(Uint16Array.of(1, 2).subarray(1)).bytes(), [await new Response().text()]);
    log((await new Response(new URLSearchParams('a=b')).blob()).type);
    log(Response.redirect('/to').headers.get('location'), Response.error().type);
    await new Response('{').json().catch((error) => log(error.name)))"),
            "201 application/json {\"a\":1}|Uint8Array(2) [2, 0] ['']|application/x-www-form-urlencoded;charset=utf-8|"
            "http://a.test/to error|SyntaxError");
  EXPECT_EQ(Thrown("new Response('', { status: 204 })"), "TypeError");
  EXPECT_EQ(Thrown("new Response(null, { status: 99 })"), "RangeError");
  EXPECT_EQ(Thrown("Response.json(1n)"), "TypeError");
}

TEST_F(FetchTest, BlobsJoinAndSlice) {
  EXPECT_EQ(RunAsync("const blob = new Blob(['a', Uint8Array.of(98), new Blob(['cd'])], { type: 'Text/X' });"
                     "log(blob.size, blob.type, await blob.slice(1, -1).text(), blob.slice(3, 1).size)"),
            "4 text/x bc 0");
}

TEST_F(FetchTest, FormDataGoesAsMultipart) {
  Load("<form id=form><input name='a\"' value=1><input name=off disabled></form>");
  EXPECT_EQ(RunAsync(R"(
    const data = new FormData(form);
    data.append('b', 'old');
    data.set('b', new Blob(['x']), 'x.bin');
    const response = new Response(data);
    const boundary = response.headers.get('content-type').split('=')[1];
    log((await response.text()).replaceAll(boundary, 'B').replaceAll('\r\n', '/')))"),
            "--B/Content-Disposition: form-data; name=\"a%22\"//1/--B/Content-Disposition: form-data; name=\"b\"; "
            "filename=\"x.bin\"/Content-Type: application/octet-stream//x/--B--/");
}

TEST_F(FetchTest, ABodyIsReadAsAForm) {
  EXPECT_EQ(RunAsync(R"(
    const sent = new FormData;
    sent.append('a"', 'é');
    sent.append('f', new Blob(['\r\n--'], {type: 'a/b'}), 'n.txt');
    const form = await new Response(sent).formData(), file = form.get('f');
    log(form.get('a"'), file.name, file.type, file.size);
    log([...await new Response(new URLSearchParams('a=1&a=2')).formData()].join('|'));
    const headers = {'Content-Type': 'multipart/form-data; boundary=b'};
    for (const init of [{}, {headers}]) await new Response('--b\r\n\r\ncut', init).formData().catch(e => log(e.name)))"),
            "é n.txt a/b 4|a,1|a,2|TypeError|TypeError");
  EXPECT_EQ(Thrown("new FormData().append('a', 'text', 'name')"), "TypeError");
}

TEST_F(FetchTest, ARequestChecksAndShowsItsOptions) {
  EXPECT_EQ(Eval("['/r', '', 'http://b.test/'].map(referrer => new Request('/', {referrer}).referrer).join()"),
            "http://a.test/r,,about:client");
  EXPECT_EQ(Eval("new Request(new Request('/', {referrer: '/r', keepalive: true}), {method: 'PUT'}).referrer"),
            "about:client");
  for (const char* init :
       {"priority: 'now'", "duplex: 'full'", "window: 1", "keepalive: true, duplex: 'half', body: new ReadableStream"})
    EXPECT_EQ(Thrown(std::string("new Request('/', {method: 'POST', ") + init + "})"), "TypeError") << init;
}

TEST_F(FetchTest, AStreamedBodyIsHandedOnCopiedAndCancelled) {
  EXPECT_EQ(RunAsync(R"(
    const chunk = new Uint8Array(1);
    const stream = () => new ReadableStream({start: c => c.enqueue(chunk), cancel: reason => log('cancelled', reason)});
    log((await new Response(stream()).clone().body.getReader().read()).value === chunk);
    const init = {method: 'POST', duplex: 'half'}, first = new Request('/', {...init, body: stream()});
    log(new Request(first).body === first.body, first.bodyUsed);
    await fetch('/', {...init, body: stream(), signal: AbortSignal.abort('why')}).catch(() => {}))"),
            "false|false true|cancelled why");
}

}  // namespace
}  // namespace bulkhead::web
