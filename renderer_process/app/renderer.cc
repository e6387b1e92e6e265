#include "renderer_process/app/renderer.h"

#include <unistd.h>

#include <optional>

#include "base/check.h"
#include "base/process_handle.h"
#include "renderer_process/app/event_trigger_thread.h"
#include "renderer_process/bindings/script_engine.h"
#include "renderer_process/loader/browser_broadcasts.h"
#include "renderer_process/page/browser_font_source.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/page/renderer_services.h"
#include "renderer_process/text/font_cache.h"
#include "renderer_process/workers/shared_worker_process.h"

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
        .on_broadcast =
            [this](BrowserMessage received) {
              loader::BrowserBroadcasts::Route(services_.async_http, std::move(*received.message.mutable_broadcast()),
                                               std::move(received.descriptors));
            },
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
      case proto::BrowserToRenderer::kSettings: return OnSettings(message.settings());
      case proto::BrowserToRenderer::kAddFrame: return void(frames_.Add(message.add_frame()));
      case proto::BrowserToRenderer::kUpdateFrame: return frames_.Update(message.update_frame());
      case proto::BrowserToRenderer::kRemoveFrame: return frames_.Remove(message.remove_frame());
      case proto::BrowserToRenderer::kCommitNavigation:
        return frames_.Commit(message.commit_navigation(), std::move(received.descriptors));
      case proto::BrowserToRenderer::kFrameCommand:
        return frames_.Handle(message.frame_command(), std::move(received.descriptors), received.request_id);
      case proto::BrowserToRenderer::kPing: return services_.Browser().Reply(received.request_id, {});
      case proto::BrowserToRenderer::kConnectGpu: return services_.compositor.ConnectToGpu(received.TakeDescriptor());
      case proto::BrowserToRenderer::kWorkerInspection:
        return services_.workers.RouteCommand(message.worker_inspection(), received.descriptors);
      case proto::BrowserToRenderer::kStartSharedWorker:
        shared_worker_.emplace(services_.workers, services_.user_agent, message.start_shared_worker(),
                               std::move(received.descriptors));
        return;
      default: NOTREACHED();
    }
  }

  void OnSettings(const proto::RendererSettings& settings) {
    services_.user_agent = settings.user_agent();
    if (settings.inspects_workers()) services_.workers.EnableInspection();
    if (settings.has_shuffle_seed()) event_loop_.ShuffleTasks(settings.shuffle_seed());
  }

  EventTriggerThread& event_trigger_;
  const Hosting hosting_;
  scheduler::EventLoop event_loop_;
  page::BrowserFontSource font_source_;
  text::FontCache fonts_{font_source_};
  bindings::ScriptEngine script_engine_;
  page::RendererServices services_;
  page::FrameTree frames_{services_};
  std::optional<workers::SharedWorkerProcess> shared_worker_;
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
