#include <boost/hash2/sha1.hpp>

#include "base/base64.h"
#include "tests/integration/devtools_test.h"

namespace bulkhead::testing {

using namespace std::string_literals;

// Accepts the handshake at /socket, and sends `frames` at once.
static void AcceptSocket(HttpServer& server, const std::string& frames, const std::string& headers = "") {
  server.Route("/socket", [=](const ServerRequest& request) {
    const std::string salted = request.Header("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    boost::hash2::sha1_160 hash;
    hash.update(salted.data(), salted.size());
    const auto digest = hash.result();
    return "HTTP/1.1 101 Fine\r\nUpgrade: WebSocket\r\nConnection: upgrade\r\n" + headers +
           "Sec-WebSocket-Accept: " + Base64Encode(std::string(digest.begin(), digest.end())) + "\r\n\r\n" + frames;
  });
}

TEST_F(DevToolsTest, TellsOfAWebSocketsLife) {
  AcceptSocket(server_, "");
  Load(Page(""));
  Call("Network.enable");
  ValueOf("s = new WebSocket('/socket'); s.onopen = () => s.send('hi'); s.onmessage = () => s.close(); 0");
  EXPECT_THAT(TextOf(Event("Network.webSocketCreated").at("url")), ::testing::StartsWith("ws://a.test"));
  EXPECT_TRUE(
      Event("Network.webSocketWillSendHandshakeRequest").at("request").at("headers").as_object().contains("Origin"));
  EXPECT_EQ(Event("Network.webSocketHandshakeResponseReceived").at("response").at("status"), 101);
  EXPECT_EQ(Event("Network.webSocketFrameSent").at("response").at("payloadData"), "hi");
  EXPECT_EQ(Event("Network.webSocketFrameReceived").at("response").at("payloadData"), "hi");
  Event("Network.webSocketClosed");
}

class WebSocketTest : public BrowserTest {
 protected:
  void Accept(const std::string& frames, const std::string& headers = "") { AcceptSocket(server_, frames, headers); }
  // Runs `script` with a new `socket`, and lists the events up to its closing.
  std::string Events(const std::string& script = "", const std::string& arguments = "'/socket'") {
    const std::string url = Page("<script type=module>const socket = new WebSocket(" + arguments + R"(), log = [];
      socket.binaryType = 'arraybuffer';
      for (const type of ['open', 'error']) socket.addEventListener(type, () => log.push(type + socket.protocol));
      socket.addEventListener('message', ({data}) => log.push(data.byteLength ?? data));
      const closed = new Promise(resolve => socket.onclose = resolve);)" +
                                 script + R"(;
      const {code, reason, wasClean} = await closed;
      console.log([...log, code, reason, wasClean].join())</script>)");
    Subprocess browser(Command({url}));
    const std::string line = browser.ReadLine();
    return line.starts_with("WebSocket connection to") ? browser.ReadLine() : line;
  }
};

TEST_F(WebSocketTest, FragmentsAreJoinedAroundControlFrames) {
  Accept("\x01\x02he\x89\x00\x80\x03llo\x82\x7e\x01\x00"s + std::string(256, 'x') +
         "\x88\x05\x0f\xa0"
         "bye");
  EXPECT_EQ(Events(), "open,hello,256,4000,bye,true");
}

TEST_F(WebSocketTest, MessagesGoBothWaysAndTheClientCloses) {
  Accept("");
  EXPECT_EQ(Events(R"(socket.onopen = () => {
      for (const data of ['h\u{1F600}', new Uint8Array(300), new Blob([new Uint8Array(5e6)]), 'end']) socket.send(data);
      log.push(socket.bufferedAmount);
    };
    socket.onmessage = ({data}) => data == 'end' && (log.push(socket.bufferedAmount), socket.close(3001, 'done')))"),
            "open,5000308,h\U0001F600,300,5000000,end,0,3001,done,true");
}

TEST_F(WebSocketTest, TheHandshakeCarriesOriginCookiesAndSubprotocols) {
  Accept("\x88\x00"s, "Sec-WebSocket-Protocol: b\r\nSet-Cookie: k=v\r\n");
  EXPECT_EQ(Events("", "'/socket', ['a', 'b']"), "openb,1005,,true");
  EXPECT_EQ(Events("", "(document.cookie = 'c=1', '/socket'), 'a'"), "error,1006,,false");
  const std::vector<ServerRequest> requests = server_.RequestsFor("/socket");
  EXPECT_EQ(requests.at(0).Header("Origin"), server_.UrlOf(""));
  EXPECT_EQ(requests.at(0).Header("Sec-WebSocket-Protocol"), "a, b");
  EXPECT_EQ(requests.at(1).Header("Cookie"), "c=1");
}

TEST_F(WebSocketTest, AServerThatBreaksTheRulesFailsTheConnection) {
  EXPECT_EQ(Events(), "error,1006,,false");
  for (const std::string& frames : {"\x81\x01\xff"s, "\x80\x00"s, "\xc1\x00"s, "\x8f\x00"s, "\x09\x00"s,
                                    "\x82\x7f\xff\xff\xff\xff\xff\xff\xff\xff"s}) {
    Accept(frames);
    EXPECT_EQ(Events(), "open,error,1006,,false");
  }
}

TEST_F(WebSocketTest, WrongCallsThrow) {
  Accept("");
  EXPECT_EQ(
      Events(R"(for (const call of [() => socket.send(''), () => socket.close(1001), () => new WebSocket('ftp://a'),
                                          () => new WebSocket('/#'), () => new WebSocket('/', ['a', 'a'])])
                        try { call() } catch (error) { log.push(error.name) }
                      socket.close())"),
      "InvalidStateError,InvalidAccessError,SyntaxError,SyntaxError,SyntaxError,error,1006,,false");
}

using EventSourceTest = BrowserTest;

TEST_F(EventSourceTest, ItReconnectsWithTheLastIdUntilItIsRefused) {
  server_.Route("/events", [](const ServerRequest& request) {
    if (request.Header("Last-Event-ID") == "7") return HttpReply("", {}, 204);
    return HttpReply(
        "\xEF\xBB\xBFretry: 1\r\n: note\rdata: a\r\ndata:b\n\nevent: tick\nid: 7\ndata\n\nid: 8\ndata: cut",
        {"Content-Type: text/event-stream"});
  });
  EXPECT_EQ(Evaluate(R"(const source = new EventSource('/events'), log = [];
    for (const type of ['open', 'message', 'tick', 'error'])
      source.addEventListener(type, e => log.push([type, source.readyState, e.data, e.lastEventId].join(':')));
    await new Promise(resolve => source.onerror = () => source.readyState == EventSource.CLOSED && resolve());
    return log.join().replace('\n', '+'))"),
            "open:1::,message:1:a+b:,tick:1::7,error:0::,error:2::");
}

}  // namespace bulkhead::testing
