#include "renderer_process/app/renderer.h"

#include <unistd.h>

#include <map>

#include "base/check.h"
#include "base/process_handle.h"
#include "renderer_process/app/event_trigger_thread.h"
#include "renderer_process/bindings/script_engine.h"
#include "renderer_process/page/browser_font_source.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/text/font_cache.h"

namespace bulkhead::app {
namespace {

// The main thread's state. Members are in the order in which they need each other.
class Renderer {
 public:
  Renderer(EventTriggerThread& event_trigger, Hosting hosting)
      : event_trigger_(event_trigger),
        hosting_(hosting),
        font_source_(event_trigger.Browser()),
        services_{loader::AsyncHttpThread(event_trigger.Browser())} {}
  ~Renderer() { event_trigger_.Stop(); }

  void Listen() {
    event_trigger_.Listen({
        .on_message = [this](BrowserMessage received) { OnMessage(received); },
        .interrupt_script = [this] { InterruptScript(); },
        .on_browser_gone =
            [this, main_thread = MessageLoop::Current().Runner()] {
              // A process has nothing to save, and need not wait for a page that is stuck.
              if (hosting_ == Hosting::kOwnProcess) _exit(0);
              InterruptScript();
              main_thread.Post([] { MessageLoop::Current().Quit(); });
            },
    });
  }

 private:
  void InterruptScript() {
    script_engine_.TerminateScript();
    services_.async_http.InterruptBlockingFetches();
  }

  void OnMessage(BrowserMessage& received) {
    const proto::BrowserToRenderer& message = received.message;
    switch (message.body_case()) {
      case proto::BrowserToRenderer::kSettings: services_.user_agent = message.settings().user_agent(); return;
      case proto::BrowserToRenderer::kCommitNavigation: {
        const uint32_t id = message.commit_navigation().frame_id();
        page::Frame& frame = frames_.try_emplace(id, services_, id).first->second;
        return frame.Commit(message.commit_navigation(), std::move(received.descriptors));
      }
      case proto::BrowserToRenderer::kFrameCommand: return OnFrameCommand(received);
      case proto::BrowserToRenderer::kConnectGpu: return services_.compositor.ConnectToGpu(received.TakeDescriptor());
      default: NOTREACHED();
    }
  }

  void OnFrameCommand(const BrowserMessage& received) {
    const proto::FrameCommand& command = received.message.frame_command();
    if (command.has_detach()) {
      frames_.erase(command.frame_id());
    } else {
      frames_.at(command.frame_id()).Handle(command, received.descriptors, received.request_id);
    }
  }

  EventTriggerThread& event_trigger_;
  const Hosting hosting_;
  scheduler::EventLoop event_loop_;
  page::BrowserFontSource font_source_;
  text::FontCache fonts_{font_source_};
  bindings::ScriptEngine script_engine_;
  page::RendererServices services_;
  std::map<uint32_t, page::Frame> frames_;
};

void AnnounceProcess(const loader::BrowserPeer& browser) {
  proto::RendererToBrowser message;
  message.mutable_started()->set_pid(getpid());
  UniqueFd pidfd = OpenPidFd(getpid());
  browser.Send(message, pidfd ? ipc::MakeDescriptors(std::move(pidfd)) : ipc::Descriptors());
}

}  // namespace

void RunRenderer(UniqueFd browser_channel, Hosting hosting, Task seal) {
  MessageLoop loop;
  EventTriggerThread event_trigger(std::move(browser_channel));
  if (hosting == Hosting::kOwnProcess) AnnounceProcess(event_trigger.Browser());
  Renderer renderer(event_trigger, hosting);
  if (seal) seal();
  renderer.Listen();
  loop.Run();
}

}  // namespace bulkhead::app
