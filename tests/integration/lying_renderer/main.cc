// Stands in for bulkhead-renderer. It plays the first renderer itself, and leaves the orders for all others to the real
// zygote. When it is given a page of a.test, it tells the lie that the page's path names.

#include <unistd.h>

#include <array>
#include <functional>
#include <map>
#include <optional>

#include "base/child_process.h"
#include "base/files.h"
#include "base/process_handle.h"
#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"
#include "proto/renderer_gpu.pb.h"
#include "proto/renderer_network.pb.h"

namespace bulkhead {
namespace {

// The tests open the liar's tab first, and then another.
constexpr uint32_t kOtherTabsFrame = 2;

class Liar {
 public:
  explicit Liar(UniqueFd channel)
      : socket_(channel.Get()),
        browser_(
            std::move(channel), [this](ipc::Received<proto::BrowserToRenderer> received) { OnMessage(received); },
            [](ipc::CloseReason) { _exit(0); }) {
    proto::RendererToBrowser hello;
    hello.mutable_started()->set_pid(getpid());
    browser_.Send(hello, ipc::MakeDescriptors(OpenPidFd(getpid())));
  }

 private:
  void OnMessage(ipc::Received<proto::BrowserToRenderer>& received) {
    if (received.message.has_connect_gpu()) return SendBadTile(received.TakeDescriptor());
    if (!received.message.has_commit_navigation()) return;
    const proto::CommitNavigation& commit = received.message.commit_navigation();
    Event(commit, [](proto::DocumentEvent& event) { event.set_milestone(proto::DocumentEvent::COMMITTED); });
    if (commit.url() != "about:blank")
      Lie(commit.url().substr(commit.url().rfind('/') + 1), commit, received.TakeDescriptor());
  }

  void Event(const proto::CommitNavigation& commit, const std::function<void(proto::DocumentEvent&)>& fill) {
    proto::RendererToBrowser message;
    message.mutable_document_event()->set_document_id(commit.document_id());
    fill(*message.mutable_document_event());
    browser_.Send(message);
  }

  void Lie(const std::string& lie, const proto::CommitNavigation& commit, UniqueFd network) {
    using proto::DocumentEvent;
    const std::map<std::string, std::function<void(DocumentEvent&)>> events = {
        {"commit", [](DocumentEvent& event) { event.set_milestone(DocumentEvent::COMMITTED); }},
        {"url", [](DocumentEvent& event) { event.mutable_history_updated()->set_url("http://b.test/"); }},
        {"remove", [](DocumentEvent& event) { event.mutable_child_changed()->set_frame_id(kOtherTabsFrame); }},
        {"rename", [](DocumentEvent& event) { event.mutable_facts_changed()->set_id(kOtherTabsFrame); }},
        {"close", [](DocumentEvent& event) { event.set_close_window(kOtherTabsFrame); }},
        {"internal", [](DocumentEvent& event) { event.set_internal_message(R"({"clear": true})"); }},
        {"result",
         [](DocumentEvent& event) {
           event.mutable_begin_navigation()->set_is_script_result(true);
           event.mutable_begin_navigation()->set_url("http://b.test/");
           event.mutable_begin_navigation()->mutable_body();
         }},
        {"navigate",
         [](DocumentEvent& event) {
           event.mutable_begin_navigation()->set_frame_id(kOtherTabsFrame);
           event.mutable_begin_navigation()->set_url("http://a.test/");
         }},
    };
    if (events.contains(lie)) return Event(commit, events.at(lie));
    if (lie == "garbage") return void(WriteAll(socket_, std::string(64, '\xFF')));
    if (lie == "cookies") return FetchAsAnotherOrigin(std::move(network));
    proto::RendererToBrowser message;
    if (lie == "storage") message.mutable_read_storage()->set_storage_key("http://b.test");
    if (lie == "databases") message.set_connect_databases("http://b.test");
    if (lie == "commands") return GarbleDatabaseCommands(commit.policy().storage_key());
    if (lie == "file") message.mutable_read_local_file()->set_url("file:///no/such/file");
    if (lie == "origin") message.mutable_window_message()->set_source_origin("http://b.test");
    if (lie == "post") {
      message.mutable_window_message()->set_source_origin(commit.policy().origin());
      message.mutable_window_message()->set_target_frame_id(kOtherTabsFrame);
    }
    if (lie != "tile") browser_.Send(message);
  }

  // No message to the network service can name whose cookies it wants, so this is as near as a liar gets.
  void FetchAsAnotherOrigin(UniqueFd channel) {
    network_.emplace(std::move(channel), [](const auto&) {}, [](ipc::CloseReason) {});
    proto::RendererToNetwork message;
    proto::StartFetch& fetch = *message.mutable_start_fetch();
    fetch.set_id(proto::NAVIGATION_FETCH + 1);
    fetch.set_url("http://b.test/");
    fetch.set_method("GET");
    proto::Header& header = *fetch.add_headers();
    header.set_name("Origin");
    header.set_value("http://b.test");
    network_->Send(message);
  }

  void GarbleDatabaseCommands(const std::string& storage_key) {
    auto [ours, theirs] = ipc::CreateSocketPair();
    proto::RendererToBrowser message;
    message.set_connect_databases(storage_key);
    browser_.Send(message, ipc::MakeDescriptors(std::move(theirs)));
    WriteAll(ours.Get(), std::string(64, '\xFF'));
  }

  void SendBadTile(UniqueFd channel) {
    gpu_.emplace(std::move(channel), [](const auto&) {}, [](ipc::CloseReason) {});
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(1);  // Without the memory.
    gpu_->Send(message);
  }

  const int socket_;
  ipc::Endpoint<proto::BrowserToRenderer, proto::RendererToBrowser> browser_;
  std::optional<ipc::Endpoint<proto::NetworkToRenderer, proto::RendererToNetwork>> network_;
  std::optional<ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu>> gpu_;
};

}  // namespace
}  // namespace bulkhead

int main(int, char** argv) {
  using namespace bulkhead;
  std::array<char, 1> order{};
  ipc::Descriptors channel;
  if (ipc::ReceiveWithDescriptors(kChildChannelFd, order, channel) <= 0) return 1;
  if (fork() == 0) {
    close(kChildChannelFd);
    MessageLoop loop(PumpType::kIo);
    const Liar liar(std::move(channel.at(0)));
    loop.Run();
  }
  channel.clear();
  return execv((ExecutableFolder() + "/real-renderer").c_str(), argv);
}
