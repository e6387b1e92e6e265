// The main thread of a plugin's process, between the plugin's instances and the browser and the GPU process.

#include <unistd.h>

#include <map>
#include <optional>

#include "base/child_process.h"
#include "base/message_loop.h"
#include "base/sandbox/landlock.h"
#include "base/sandbox/seccomp.h"
#include "ipc/endpoint.h"
#include "ipc/payload.h"
#include "plugin_process/host/plugin.h"
#include "proto/browser_plugin.pb.h"

namespace bulkhead::plugin {
namespace {

class PluginService {
 public:
  PluginService(UniqueFd channel, const Plugin& plugin)
      : plugin_(plugin),
        browser_(
            std::move(channel),
            [this](ipc::Received<proto::BrowserToPlugin> order) { browser_.Reply(order.request_id, Obey(order)); },
            [](ipc::CloseReason) { MessageLoop::Current().Quit(); }) {}

 private:
  struct Box {
    std::unique_ptr<Instance> instance;
    Size size = {};
    bool is_shown = false;  // On a display, which wants a frame for each change.
    bool is_stale = true;
    bool awaits_gpu = false;
  };

  proto::PluginToBrowser Obey(ipc::Received<proto::BrowserToPlugin>& order) {
    const proto::BrowserToPlugin& message = order.message;
    const uint32_t id = message.instance_id();
    if (message.has_open()) return Open(id, message.open(), order.descriptors);
    if (message.has_connect_gpu()) ConnectGpu(order.TakeDescriptor());
    if (!boxes_.contains(id)) return {};
    if (message.has_set_view()) SetView(id, message.set_view());
    if (message.has_input() && boxes_.at(id).instance->HandleInput(message.input())) Invalidate(id);
    if (message.has_produce_frame()) SubmitFrame(id, message.produce_frame());
    if (message.has_close()) Close(id);
    return {};
  }

  proto::PluginToBrowser Open(uint32_t id, const proto::OpenPlugin& order, const ipc::Descriptors& descriptors) {
    std::optional<std::string> content = ipc::ReadPayload(order.content(), descriptors);
    Opened opened = content ? plugin_.open(*std::move(content), order.fragment())
                            : std::unexpected("There is not enough memory to show this.");
    proto::PluginToBrowser answer;
    if (opened) {
      answer.set_title((*opened)->Title());
      boxes_[id] = {*std::move(opened)};
    } else {
      answer.set_error(opened.error());
    }
    return answer;
  }

  void Close(uint32_t id) {
    boxes_.erase(id);
    proto::RendererToGpu message;
    message.mutable_evict_surface()->set_surface_id(id);
    if (gpu_) gpu_->Send(message);
    RemoveUnusedTiles();
  }

  void SetView(uint32_t id, const proto::PluginView& view) {
    Box& box = boxes_.at(id);
    const SizeF size = {static_cast<float>(view.width()) * view.scale(),
                        static_cast<float>(view.height()) * view.scale()};
    box.size = EnclosingRect(RectF::At({}, size)).GetSize();
    box.instance->SetView(box.size, view.scale());
    Invalidate(id);
  }

  void ConnectGpu(UniqueFd channel) {
    sent_tiles_.clear();
    for (auto& [id, box] : boxes_) box.is_shown = box.awaits_gpu = false;
    gpu_.emplace(
        std::move(channel),
        [this](const ipc::Received<proto::GpuToRenderer>& received) { OnGpuMessage(received.message); },
        [this](ipc::CloseReason) { gpu_.reset(); });
  }

  void OnGpuMessage(const proto::GpuToRenderer& message) {
    const auto id = static_cast<uint32_t>(message.has_set_shown() ? message.set_shown().surface_id()
                                                                  : message.frame_drawn().surface_id());
    if (!boxes_.contains(id)) return;
    Box& box = boxes_.at(id);
    box.awaits_gpu = false;
    if (message.has_set_shown()) box.is_shown = message.set_shown().shown();
    if (box.is_stale || message.has_set_shown()) Invalidate(id);
  }

  // Changes that come faster than the GPU process draws share a frame.
  void Invalidate(uint32_t id) {
    Box& box = boxes_.at(id);
    box.is_stale = true;
    if (box.is_shown && !box.awaits_gpu) SubmitFrame(id, 0);
  }

  void SubmitFrame(uint32_t id, uint64_t token) {
    if (!gpu_) return;
    Box& box = boxes_.at(id);
    box.is_stale = false;
    box.awaits_gpu = true;
    proto::RendererToGpu message;
    proto::CompositorFrame& frame = *message.mutable_submit_frame();
    frame.set_surface_id(id);
    frame.set_frame_token(token);
    // Any page can choose the size, and the GPU process would end us, and so every page's box, for too large a one.
    if (!box.size.IsEmpty() && int64_t{box.size.width} * box.size.height <= kMaxPixels) {
      FrameBuilder builder(box.size);
      box.instance->Paint(builder);
      for (const std::shared_ptr<const Tile>& tile : builder.Tiles()) SendTile(tile);
      *frame.add_passes() = builder.Pass();
    }
    gpu_->Send(message);
    RemoveUnusedTiles();
  }

  void SendTile(const std::shared_ptr<const Tile>& tile) {
    if (!sent_tiles_.try_emplace(tile->id, tile).second) return;
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(tile->id);
    gpu_->Send(message, ipc::MakeDescriptors(tile->memory.Duplicate()));
  }

  void RemoveUnusedTiles() {
    std::erase_if(sent_tiles_, [this](const auto& entry) {
      if (!entry.second.expired()) return false;
      proto::RendererToGpu message;
      message.mutable_remove_tile_memory()->set_memory_id(entry.first);
      if (gpu_) gpu_->Send(message);
      return true;
    });
  }

  static constexpr int64_t kMaxPixels = int64_t{64} << 20;

  const Plugin& plugin_;
  ipc::Endpoint<proto::BrowserToPlugin, proto::PluginToBrowser> browser_;
  std::optional<ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu>> gpu_;
  std::map<uint32_t, Box> boxes_;
  std::map<uint32_t, std::weak_ptr<const Tile>> sent_tiles_;
};

}  // namespace

void RunPlugin(int argc, char** argv, const Plugin& plugin) {
  ChildStartup startup = StartAsChild(argc, argv);
  if (startup.sandboxed) {
    sandbox::RestrictFilesTo(plugin.readable_paths);
    sandbox::SeccompFilter(sandbox::Policy::kPlugin).Apply();
  }
  MessageLoop loop(PumpType::kIo);
  PluginService service(std::move(startup.channel), plugin);
  loop.Run();
  _exit(0);
}

}  // namespace bulkhead::plugin
