#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

class XmlHttpRequestTest : public testing::ScriptTest {
 protected:
  void SetUp() override {
    Run(R"(
      var xhr = new XMLHttpRequest;
      function watch() {
        xhr.addEventListener('readystatechange', () => log(xhr.readyState));
        for (const type of ['loadstart', 'progress', 'abort', 'error', 'timeout', 'load', 'loadend']) {
          xhr.addEventListener(type, () => log(type));
        }
      })");
  }
};

TEST_F(XmlHttpRequestTest, GoesThroughItsStates) {
  page_.fetcher.Serve("/a", {"one ", "two"}).response.headers.Append("X-B", "1");
  EXPECT_EQ(Run("watch(); xhr.open('GET', '/a#f'); xhr.send(); log('sent')"),
            "1|loadstart|sent|2|3|progress|progress|4|load|loadend");
  EXPECT_EQ(Eval("xhr.status, xhr.statusText, xhr.response, xhr.responseURL, xhr.getResponseHeader('x-b'), "
                 "[xhr.getAllResponseHeaders()]"),
            "200 OK one two http://a.test/a 1 ['content-type: text/plain\\r\\nx-b: 1\\r\\n']");
}

TEST_F(XmlHttpRequestTest, ShowsOnlyWholeCharactersOfAPartialBody) {
  auto& reply = page_.fetcher.Serve("/a", {"a\xC3", "\xA9"});
  reply.ends = false;
  reply.response.headers.Append("Content-Length", "9");
  EXPECT_EQ(Run("xhr.onprogress = (e) => log(e.loaded, e.total, xhr.responseText); xhr.open('GET', '/a'); xhr.send()"),
            "2 9 a|3 9 aé");
}

TEST_F(XmlHttpRequestTest, EndsInErrorTimeoutOrAbort) {
  EXPECT_EQ(Run("watch(); xhr.open('GET', '/missing'); xhr.send()"), "1|loadstart|4|error|loadend");
  EXPECT_EQ(Run("xhr.open('GET', '/never'); xhr.send(); xhr.timeout = 50"), "1|loadstart|4|timeout|loadend");
  EXPECT_EQ(Run("xhr.open('GET', '/never'); xhr.send(); xhr.abort(); log(xhr.readyState, xhr.status)"),
            "1|loadstart|4|abort|loadend|0 0");
  EXPECT_EQ(*page_.fetcher.live_handles, 0);
}

TEST_F(XmlHttpRequestTest, AListenerMayAbortOrReopenAtAnyEvent) {
  page_.fetcher.Serve("/a", {"one", "two"});
  for (const std::string action : {"x.abort()", "x.open('GET', '/a')"}) {
    EXPECT_EQ(Run(R"(for (let stopAt = 0; stopAt < 10; stopAt++) {
      const x = new XMLHttpRequest;
      let seen = 0;
      const count = () => seen++ === stopAt && ()" +
                  action + R"(, x.onload = () => stopAt < 8 && log('loaded', stopAt));
      x.open('POST', '/a');
      x.upload.onloadstart = x.upload.onload = x.onloadstart = x.onprogress = x.onreadystatechange = count;
      x.onloadend = () => x.responseText;
      x.send('body');
      stopAt === 7 && (seen = -99);
    })"),
              "")
        << action;
  }
}

TEST_F(XmlHttpRequestTest, ASynchronousRequestEndsInsideSend) {
  page_.fetcher.Serve("/a", {"body"});
  EXPECT_EQ(Run("watch(); queueMicrotask(() => log('microtask')); xhr.open('GET', '/a', false); xhr.send(); "
                "log(xhr.responseText)"),
            "1|4|load|loadend|body|microtask");
  EXPECT_EQ(Thrown("xhr.open('GET', '/missing', false); xhr.send()"), "1|NetworkError");
  EXPECT_EQ(Thrown("xhr.timeout = 1"), "InvalidAccessError");
}

TEST_F(XmlHttpRequestTest, SendsHeadersAndBody) {
  page_.fetcher.Serve("/a", {});
  EXPECT_EQ(Run(R"(
    xhr.upload.onloadend = (event) => log(event.loaded);
    xhr.open('put', '/a');
    for (const header of [['A', 1], ['a', 2], ['Host', 'b.test'], ['Content-Type', 'text/x;charset=latin1']]) xhr.setRequestHeader(...header);
    xhr.send('é'))"),
            "2");
  const loader::Request& request = page_.fetcher.requests.at(0);
  EXPECT_EQ(request.method, "PUT");
  EXPECT_EQ(request.headers.Get("a"), "1, 2");
  EXPECT_EQ(request.headers.Get("content-type"), "text/x;charset=UTF-8");
  EXPECT_FALSE(request.headers.Has("host"));
}

TEST_F(XmlHttpRequestTest, GivesTheResponseInTheTypeAskedFor) {
  page_.fetcher.Serve("/a", {"[1]"}, "text/html");
  const auto get = [this](const std::string& type, const std::string& expression) {
    Run("xhr.open('GET', '/a'); xhr.responseType = '" + type + "'; xhr.send()");
    return Eval(expression);
  };
  EXPECT_EQ(get("json", "xhr.response, xhr.response === xhr.response"), "[1] true");
  EXPECT_EQ(get("arraybuffer", "xhr.response"), "ArrayBuffer(3)");
  EXPECT_EQ(get("blob", "xhr.response.type"), "text/html");
  EXPECT_EQ(get("document", "xhr.response.body.textContent, xhr.responseXML.URL"), "[1] http://a.test/a");
  EXPECT_EQ(Thrown("xhr.responseText"), "InvalidStateError");
}

TEST_F(XmlHttpRequestTest, DecodesTheDeclaredOrOverriddenEncoding) {
  page_.fetcher.Serve("/a", {"\xE9"}).response.charset = "latin1";
  EXPECT_EQ(Run("xhr.open('GET', '/a', false); xhr.send(); log(xhr.responseText)"), "é");
  EXPECT_EQ(Run("xhr.open('GET', '/a', false); xhr.overrideMimeType('text/plain;charset=koi8-r'); xhr.send(); "
                "log(xhr.responseText)"),
            "И");
}

TEST_F(XmlHttpRequestTest, RefusesMisuse) {
  EXPECT_EQ(Thrown("xhr.send()"), "InvalidStateError");
  EXPECT_EQ(Thrown("xhr.open('G T', '/')"), "SyntaxError");
  EXPECT_EQ(Thrown("xhr.open('connect', '/')"), "SecurityError");
  EXPECT_EQ(Thrown("xhr.open('GET', '/'); xhr.setRequestHeader('a', 'b\\nc')"), "SyntaxError");
}

TEST_F(XmlHttpRequestTest, SendsADocumentAsMarkup) {
  Run(R"(for (const type of ['text/html', 'text/xml']) {
    xhr.open('POST', '/a');
    xhr.send(new DOMParser().parseFromString('<br/>', type));
  })");
  EXPECT_EQ(page_.fetcher.requests.at(0).body, "<html><head></head><body><br></body></html>");
  EXPECT_EQ(page_.fetcher.requests.at(1).body, "<br/>");
  EXPECT_EQ(page_.fetcher.requests.at(1).headers.Get("content-type"), "application/xml;charset=UTF-8");
}

TEST_F(XmlHttpRequestTest, ADocumentMayNameItsOwnEncoding) {
  page_.fetcher.Serve("/xml", {"<?xml version='1.0' encoding='latin1'?><a>\xE9</a>"}, "text/xml");
  page_.fetcher.Serve("/html", {"<meta charset=latin1>\xE9"}, "text/html");
  for (const std::string path : {"/xml", "/html"}) {
    Run("xhr.open('GET', '" + path + "'); xhr.responseType = 'document'; xhr.send()");
    EXPECT_EQ(Eval("xhr.response.documentElement.textContent"), "é") << path;
  }
}

}  // namespace
}  // namespace bulkhead::web
