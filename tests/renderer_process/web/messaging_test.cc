#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

using MessagingTest = testing::ScriptTest;

TEST_F(MessagingTest, APortHoldsMessagesUntilItIsStarted) {
  EXPECT_EQ(Run(R"(
    var { port1, port2 } = new MessageChannel;
    port2.addEventListener('message', ({ data }) => log(data));
    const value = [1];
    port1.postMessage(value);
    value[0] = 2;
    port1.postMessage(undefined))"),
            "");
  EXPECT_EQ(Run("port2.start(); log('started')"), "started|[1]|undefined");
  EXPECT_EQ(Run("port1.postMessage('sent'); port1.close(); port1.postMessage('lost')"), "sent");
}

TEST_F(MessagingTest, ATransferredPortTakesItsChannelAndMessagesAlong) {
  EXPECT_EQ(Run(R"(
    var { port1, port2 } = new MessageChannel;
    port2.onmessage = () => log('old port');
    port1.postMessage('early');
    onmessage = ({ data, ports }) => {
      log(data.port === ports[0], ports[0] !== port2);
      ports[0].onmessage = ({ data }) => log(data);
      port1.postMessage('late');
    };
    postMessage({ port: port2 }, { transfer: [port2] }))"),
            "true true|early|late");
  EXPECT_EQ(Thrown("postMessage(0, '*', [port2])"), "DataCloneError");
}

TEST_F(MessagingTest, APortCannotGoThroughItselfAndStillWorksAfterTrying) {
  Run("var { port1, port2 } = new MessageChannel; port2.onmessage = ({ data }) => log(data)");
  EXPECT_EQ(Thrown("port1.postMessage(0, [port1])"), "DataCloneError");
  EXPECT_EQ(Run("port1.postMessage('works')"), "works");
}

TEST_F(MessagingTest, AWindowGetsOnlyWhatIsMeantForItsOrigin) {
  EXPECT_EQ(Run(R"(
    onmessage = ({ data, origin, source }) => log(data, origin, source === window);
    postMessage(1, 'http://b.test');
    postMessage(2, 'http://a.test/any/path');
    postMessage(3, { targetOrigin: 'https://a.test' });
    postMessage(4))"),
            "2 http://a.test true|4 http://a.test true");
  EXPECT_EQ(Thrown("postMessage(0, 'a.test')"), "SyntaxError");
}

TEST_F(MessagingTest, EventsCanBeInitializedTheOldWay) {
  EXPECT_EQ(Run(R"(const message = new MessageEvent('a'), storage = new StorageEvent('a');
    message.ports;
    message.initMessageEvent('b', true, false, 1, 'o', 'id', window, [new MessageChannel().port1]);
    storage.initStorageEvent('b', true, false, 'k', null, 2);
    log(message.type, message.data, message.ports.length, storage.key, storage.oldValue, storage.newValue))"),
            "b 1 1 k null 2");
}

TEST_F(MessagingTest, APortThatNobodyReadsFillsUp) {
  EXPECT_EQ(Thrown("var count = 0; for (const {port1} = new MessageChannel; ; ++count) port1.postMessage(0)"),
            "QuotaExceededError");
  EXPECT_EQ(Eval("count"), "2000000");
}

}  // namespace
}  // namespace bulkhead::web
