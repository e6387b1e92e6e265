#include <list>

#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/tab.h"
#include "ipc/shared_memory.h"
#include "proto/browser_plugin.pb.h"
#include "tests/browser_process/inspected_browser.h"
#include "tests/browser_process/played_children.h"

namespace bulkhead::browser {
namespace {

// Frame 1000 shows http://a.test/, which has a shared worker, and navigation 2000 is on its way to http://b.test/.
const std::vector<std::string> kChildSeeds = {
    R"(navigation_redirected { navigation_id: 2000 url: "http://c.test/" head { status: 302 url: "http://b.test/" } }
       navigation_responded { navigation_id: 2000 head { url: "http://c.test/" status: 200 mime_type: "text/html" headers { name: "Content-Security-Policy" value: "sandbox" } headers { name: "Refresh" value: "9" } } }
       cookie_changed { context_id: 1 cookie { name: "a" value: "b" domain: "a.test" path: "/" expires: 5 } })",
    R"(navigation_responded { navigation_id: 2000 head { url: "http://b.test/" status: 200 mime_type: "application/pdf" } }
       download_data { id: 2000 bytes: "%PDF" ended: true }
       title: "<a>"
       error: "locked")",
    R"(traffic { frame_id: 1000 request_id: "1" will_send { url: "http://a.test/a" method: "POST" post_data: "a" headers { name: "a" value: "b" } } }
       traffic { frame_id: 1000 request_id: "1" pause_id: "2" paused { url: "http://a.test/a" } paused_response { status: 200 } }
       traffic { frame_id: 1000 request_id: "1" pause_id: "3" challenged { url: "http://a.test/a" method: "\377" } auth_realm: "\377" }
       traffic { frame_id: 1000 request_id: "1" response { head { url: "http://a.test/a" } connection { certificate { subject: "a" } timing { start: 1 } } } }
       traffic { frame_id: 1000 request_id: "4" socket { frame { opcode: 1 payload: "a" } } }
       traffic { frame_id: 1000 request_id: "1" ended { size: 1 } }
       navigation_failed { navigation_id: 2000 error: "net::ERR_FAILED" })",
    R"(backend_chosen { gl_renderer: "a" }
       frame_shown { display_id: 1000 width: 4 height: 4 is_second_picture: true }
       surface_captured { request_id: 1 file_size: 9 }
       console_message: "a"
       failure: "b"
       bad_client { renderer_id: 1 reason: "a" })",
};

// Plays the network service, the GPU process, a plugin and a shared worker, any of which a page may have taken over.
class ChildrenFuzzTest : public InspectedBrowser {
 protected:
  ChildrenFuzzTest() {
    renderers_may_die_ = true;
    ChildLauncher& launcher = browser_.Launcher();
    launcher.DivertForTesting(ChildKind::kRenderer, [this](UniqueFd end) { renderers_.emplace_back(std::move(end)); });
    launcher.DivertForTesting(ChildKind::kNetwork, [this](UniqueFd end) { networks_.emplace_back(std::move(end)); });
    launcher.DivertForTesting(ChildKind::kGpu, [this](UniqueFd end) { gpus_.emplace_back(std::move(end)); });
    launcher.DivertForTesting(ChildKind::kPlugin,
                              [this](UniqueFd end) { plugins_.emplace_back(std::move(end)).answer = plugin_answer_; });
  }

  void SayAll(std::string_view input) {
    for (const auto& part : testing::ParseMessages<proto::PluginToBrowser>(input)) plugin_answer_.MergeFrom(part);
    const std::string session = OpenTab();
    Ask("Network.enable", json::object(), session);
    Ask("Fetch.enable", {{"handleAuthRequests", true}}, session);
    FrameHost& frame = browser_.Tabs().back()->MainFrame();
    LoadFirstPage(frame);
    UniqueFd worker_socket = StartSharedWorker(frame);
    ShowAndCapture(frame);
    const testing::Ids ids = {std::to_underlying(frame.Id()),
                              std::to_underlying(frame.Navigate({.url = *Url::Parse("http://b.test/")}).value())};

    testing::SendAndAwaitClose<proto::BrowserToSharedWorker>(std::move(worker_socket),
                                                             testing::ParseMessages<proto::SharedWorkerNews>(input));
    for (auto& message : testing::ParseMessages<proto::GpuToBrowser>(input, ids)) {
      if (message.surface_captured().request_id() == 1) message.mutable_surface_captured()->set_request_id(captures_);
      gpus_.back().browser.Send(message, ipc::MakeDescriptors(ipc::SharedMemory::CreateWith(std::string(128, 'a'))));
    }
    gpus_.back().HangUp();
    for (const auto& message : testing::ParseMessages<proto::NetworkToBrowser>(input, ids))
      networks_.back().browser.Send(message);
    networks_.back().HangUp();
    for (auto& plugin : plugins_) plugin.HangUp();
    CloseAll();
    ForgetChildren();
  }

 private:
  void LoadFirstPage(FrameHost& frame) {
    const NavigationId id = frame.Navigate({.url = *Url::Parse("http://a.test/")}).value();
    proto::NetworkToBrowser message;
    message.mutable_navigation_responded()->set_navigation_id(std::to_underlying(id));
    proto::ResponseHead& head = *message.mutable_navigation_responded()->mutable_head();
    head.set_url("http://a.test/");
    head.set_status(200);
    head.set_mime_type("text/html");
    networks_.back().browser.Send(message);
    EXPECT_TRUE(RunUntil([&] { return frame.DocumentId() == id; }));
  }

  UniqueFd StartSharedWorker(const FrameHost& client) {
    proto::SharedWorkerScript script;
    script.set_url("http://a.test/worker.js");
    auto [lease, for_browser] = ipc::CreateSocketPair();
    lease_ = std::move(lease);
    ipc::Descriptors descriptors = ipc::MakeDescriptors(std::move(for_browser));
    descriptors.push_back(ipc::CreateSocketPair().first);
    EXPECT_TRUE(browser_.Workers().Connect(client, script, std::move(descriptors)));
    EXPECT_TRUE(RunUntil([this] { return bool(renderers_.back().worker_socket); }));
    return std::move(renderers_.back().worker_socket);
  }

  void ShowAndCapture(FrameHost& frame) {
    const std::vector<SurfaceRef> surfaces = {{frame.Renderer()->Id(), frame.Id(), {}, 0}};
    browser_.Gpu().Connect(*frame.Renderer());
    browser_.Gpu().Capture(surfaces, {}, [](const auto& file) { EXPECT_LE(file.value_or("").size(), 4096U); });
    ++captures_;
    browser_.Gpu().Show(frame.Id(), surfaces, [](std::optional<ShownFrame> shown) {
      EXPECT_TRUE(!shown || std::ranges::max(shown->pixels) <= 0x61616161U);
    });
  }

  void ForgetChildren() {
    for (auto& network : networks_) network.HangUp();
    for (auto& gpu : gpus_) gpu.HangUp();
    for (auto& renderer : renderers_) renderer.HangUp();
    networks_.clear();
    gpus_.clear();
    plugins_.clear();
    renderers_.clear();
    plugin_answer_.Clear();
  }

  std::list<PlayedRenderer> renderers_;
  std::list<PlayedChild<proto::BrowserToNetwork, proto::NetworkToBrowser>> networks_;
  std::list<PlayedChild<proto::BrowserToGpu, proto::GpuToBrowser>> gpus_;
  std::list<PlayedChild<proto::BrowserToPlugin, proto::PluginToBrowser>> plugins_;
  proto::PluginToBrowser plugin_answer_;
  UniqueFd lease_;
  uint64_t captures_ = 0;
};

TEST_F(ChildrenFuzzTest, ChildrenToBrowser) {
  testing::FuzzMessages<proto::NetworkToBrowser, proto::GpuToBrowser, proto::PluginToBrowser, proto::SharedWorkerNews>(
      kChildSeeds, [this](std::string_view input) { SayAll(input); });
}

}  // namespace
}  // namespace bulkhead::browser
