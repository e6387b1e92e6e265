#include <future>

#include "base/thread.h"
#include "ipc/socket_pair.h"
#include "proto/renderer_renderer.pb.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/structured_clone.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/messaging/port_bridge.h"
#include "tests/fuzz/message_fuzz.h"
#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::web {
namespace {

// Each value is V8's header, and then `\` (134) for an object of ours: the index of a port, or one more and a type.
const std::vector<std::string> kPortSeeds = {
    R"(value: "\377\017o\"\001aA\002I\002t\000$\000\002{\001" buffers: "abcd"
       value: "\377\017\134\000" port_count: 1
       port: 0 closed: true)",
    R"(value: "\377\017\134\000\001\0\0\0\0\0\0\0\0\001a\0\0\0\0\0\0\0\0" blobs { bytes: "a" type: "text/plain" }
       value: "\377\017\134\000\005\0\0\0\0\0\0\360\077\0\0\0\0\0\0\0\0\001a" blobs { bytes: "a" }
       value: "\377\017\134\000\002\001a\001b"
       port: 1 message { in_shared_memory: true })",
    R"(value: "\377\017\134\000\006\0\0\0\0\0\0\360\077\0\0\0\0\0\0\360\077B\004abcdVC\000\004\000"
       value: "\377\017\134\000\007\0\0\0\0\0\0\360\077\0\0\0\0\0\0\360\077\004abcd"
       value: "\377\017\134\000\011\0\0\0\0\0\0\360\077")",
};

// What another renderer says about two ports. A line is a PortTraffic, or a ClonedMessage for the first port.
class PortFuzzTest : public testing::ScriptTest {
 protected:
  // Returns how many of the messages could be read.
  int Receive(std::string_view input) {
    auto [ours, theirs] = ipc::CreateSocketPair();
    const std::vector<PortEnd> ports = ImportPorts(std::move(ours), 2, io_.Runner());
    std::async(std::launch::async, Say, std::move(theirs), input).get();
    int readable = 0;
    for (const PortEnd& port : ports) {
      while (std::optional<Message> message = port.Receive()) readable += ReadAndCopy(*std::move(message));
    }
    Run(++runs_ % 256 ? "" : "gc()");
    return readable;
  }

 private:
  static void Say(UniqueFd socket, std::string_view input) {
    const MessageLoop loop(PumpType::kIo);
    const int raw = socket.Get();
    const ipc::Endpoint<proto::PortTraffic, proto::PortTraffic> endpoint(
        std::move(socket), [](const auto&) {}, [](ipc::CloseReason) { MessageLoop::Current().Quit(); });
    for (const proto::ClonedMessage& clone : testing::ParseMessages<proto::ClonedMessage>(input)) {
      proto::PortTraffic traffic;
      traffic.mutable_message()->set_inline_bytes(clone.SerializeAsString());
      endpoint.Send(traffic, ipc::MakeDescriptors(ipc::CreateSocketPair().first));
    }
    for (const proto::PortTraffic& traffic : testing::ParseMessages<proto::PortTraffic>(input)) endpoint.Send(traffic);
    shutdown(raw, SHUT_WR);
    MessageLoop::Current().Run();
  }

  // To copy a value is to read all its parts.
  bool ReadAndCopy(Message message) {
    if (message.unreadable) return false;
    bindings::Realm& realm = bindings::WindowRealm(page_.Window()).GetRealm();
    ScriptValue* value = DeserializeWithTransfer(realm, SerializedValue::Unpack(std::move(message), page_.Window()));
    if (!value) return false;
    const bindings::RealmScope scope(realm);
    bindings::CloneOrNull(realm, bindings::Open(realm.Isolate(), *value));
    return true;
  }

  Thread io_{"io", PumpType::kIo};
  int runs_ = 0;
};

TEST_F(PortFuzzTest, RendererToRenderer) {
  ASSERT_EQ(Receive(kPortSeeds[0]) + Receive(kPortSeeds[1]) + Receive(kPortSeeds[2]), 8);
  testing::FuzzMessages<proto::ClonedMessage, proto::PortTraffic>(kPortSeeds,
                                                                  [this](std::string_view input) { Receive(input); });
}

}  // namespace
}  // namespace bulkhead::web
