#include "browser_process/tabs/screenshot.h"

#include <deque>
#include <set>

#include "browser_process/browser.h"
#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser {
namespace {

// A frame from another renderer is shown as it last was, or as a grey box, if it takes longer. So one site that hangs
// cannot hold up the picture of another.
constexpr std::chrono::seconds kPatienceWithChildFrame(3);

proto::FrameCommand OrderFor(const ScreenshotArea& area) {
  proto::FrameCommand command;
  proto::FrameCommand::ProduceFrame& produce = *command.mutable_produce_frame();
  produce.set_whole_page(area.whole_page);
  produce.set_zoom(area.zoom);
  if (area.clip) {
    produce.set_x(area.clip->x);
    produce.set_y(area.clip->y);
    produce.set_width(area.clip->width);
    produce.set_height(area.clip->height);
  }
  return command;
}

// Asks each renderer in the tab for its part, from the top down since parents size their children, and then has the
// GPU process put the parts together. Whatever it waits for keeps it alive.
class Screenshot : public std::enable_shared_from_this<Screenshot> {
 public:
  Screenshot(FrameHost& frame, const ScreenshotArea& area, proto::ImageFormat format,
             FrameHost::ResultCallback callback)
      : browser_(frame.GetBrowser()),
        frame_id_(frame.Id()),
        area_(area),
        format_(std::move(format)),
        callback_(std::move(callback)) {}

  void Start() {
    FrameHost* frame = browser_.FindFrame(frame_id_);
    if (!frame) return;
    if (!frame->Renderer()) return Fail("the tab has no document");
    surfaces_.clear();
    Produce(*frame, area_, [self = shared_from_this()](const auto& produced) {
      produced ? self->OnMainFrameProduced() : self->callback_(produced);
    });
  }

 private:
  void Produce(FrameHost& frame, const ScreenshotArea& area, FrameHost::ResultCallback on_produced) {
    browser_.Gpu().Connect(*frame.Renderer());
    surfaces_.push_back({frame.Renderer()->Id(), frame.Id(),
                         frame.Parent() ? frame.Parent()->LocalRoot().Id() : FrameId{}, browser_.NewFrameToken()});
    proto::FrameCommand command = OrderFor(area);
    command.mutable_produce_frame()->set_frame_token(surfaces_.back().frame_token);
    frame.Ask(std::move(command), {}, std::move(on_produced));
  }

  void OnMainFrameProduced() {
    for (const FrameHost* frame : browser_.FindFrame(frame_id_)->Subtree()) {
      if (frame->Parent() && frame->IsLocalRoot()) children_.push_back(frame->Id());
    }
    ProduceNextChild();
  }

  void ProduceNextChild() {
    for (; !children_.empty(); children_.pop_front()) {
      FrameHost* child = browser_.FindFrame(children_.front());
      if (!child || !child->Renderer() || !child->IsLocalRoot() || stuck_.contains(child->Renderer()->Id())) continue;
      children_.pop_front();
      const auto finish = [self = shared_from_this(), turn = ++turn_](bool produced) { self->EndTurn(turn, produced); };
      MessageLoop::Current().Runner().PostDelayed(kPatienceWithChildFrame, [finish] { finish(false); });
      // Later, since a failure comes from the middle of a change to the tree.
      return Produce(*child, {.zoom = area_.zoom}, [finish](const auto& produced) {
        MessageLoop::Current().Runner().Post([finish, succeeded = produced.has_value()] { finish(succeeded); });
      });
    }
    ProducePlugins();
    browser_.Gpu().Capture(
        surfaces_, format_, [self = shared_from_this()](std::expected<std::string, std::string> png) {
          if (png) return self->callback_(std::move(*png));
          png.error() == GpuHost::kGone && --self->attempts_left_ > 0 ? self->Start()
                                                                      : self->Fail(std::move(png.error()));
        });
  }

  void ProducePlugins() {
    FrameHost* main_frame = browser_.FindFrame(frame_id_);
    for (const FrameHost* frame : main_frame ? main_frame->Subtree() : std::vector<FrameHost*>()) {
      if (!frame->Plugin()) continue;
      if (const auto surface = frame->Plugin()->Surface(browser_.NewFrameToken(), area_.zoom))
        surfaces_.push_back(*surface);
    }
  }

  void EndTurn(int turn, bool produced) {
    if (turn != turn_) return;
    ++turn_;
    if (!produced) {
      surfaces_.back().frame_token = 0;
      stuck_.insert(surfaces_.back().renderer);
    }
    ProduceNextChild();
  }

  void Fail(std::string message) { callback_(std::unexpected(FrameHost::CommandError{std::move(message)})); }

  Browser& browser_;
  const FrameId frame_id_;
  const ScreenshotArea area_;
  const proto::ImageFormat format_;
  FrameHost::ResultCallback callback_;
  std::vector<SurfaceRef> surfaces_;
  std::deque<FrameId> children_;
  std::set<RendererId> stuck_;
  int turn_ = 0;
  int attempts_left_ = 3;
};

}  // namespace

void CaptureScreenshot(FrameHost& frame, const ScreenshotArea& area, FrameHost::ResultCallback callback,
                       const proto::ImageFormat& format) {
  std::make_shared<Screenshot>(frame, area, format, frame.WhileAlive(std::move(callback)))->Start();
}

void DumpLayers(FrameHost& frame, const ScreenshotArea& area, FrameHost::ResultCallback callback) {
  proto::FrameCommand command = OrderFor(area);
  command.mutable_produce_frame()->set_dumps_layers(true);
  frame.Ask(std::move(command), {}, std::move(callback));
}

}  // namespace bulkhead::browser
