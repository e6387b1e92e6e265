#include "renderer_process/compositor/frame_scheduler.h"

#include <algorithm>
#include <cmath>

#include "base/ascii.h"
#include "base/trace_event.h"

namespace bulkhead::compositor {
namespace {

constexpr auto kTickInterval = std::chrono::nanoseconds(16'666'667);
// How long tiles outlive the screenshot that they were made for, in case another follows.
constexpr auto kTileLinger = std::chrono::milliseconds(500);

// As much of `scroll` as the document has room for.
PointF ClampScroll(const Commit& commit, PointF scroll) {
  const RectF& canvas = commit.document.canvas;
  const RectF view = ToRectF(commit.viewport);
  const auto clamp = [](float by, float least, float most) {
    return std::fmax(std::fmin(by, std::max(most, 0.0f)), std::min(least, 0.0f));
  };
  return {clamp(scroll.x, canvas.x - view.x, canvas.Right() - view.Right()),
          clamp(scroll.y, canvas.y - view.y, canvas.Bottom() - view.Bottom())};
}

// The first few layers of a dump, and its totals.
std::string OnOneLine(std::string_view dump) {
  constexpr size_t kMaxLines = 8;
  std::string text;
  size_t count = 0;
  while (!dump.empty()) {
    const std::string_view line = TrimAsciiWhitespace(TakeUntil(dump, "\n"));
    dump = TrimAsciiWhitespace(dump);
    if (dump.empty()) return text.append("in all ").append(line);
    if (++count <= kMaxLines) text.append(line).append("; ");
  }
  return text;
}

}  // namespace

void FrameScheduler::Connect(UniqueFd channel) {
  gpu_ = std::make_unique<decltype(gpu_)::element_type>(
      std::move(channel), [this](const ipc::Received<proto::GpuToRenderer>& received) { OnMessage(received.message); },
      [this](ipc::CloseReason) {
        gpu_ = nullptr;
        for (const auto& [id, surface] : surfaces_) SetShown(id, false);
      });
  ++connection_count_;
  // A new GPU process has none of the old one's tiles or frames.
  for (auto& [id, surface] : surfaces_) {
    surface.tiles = {};
    surface.awaits_drawing = false;
    if (surface.commit.document.content) awaited_.push_front(surface.commit);
  }
  StartNextFrame();
}

void FrameScheduler::Submit(Commit commit) {
  if (commit.frame_token != 0) {
    awaited_.push_back(std::move(commit));
    return StartNextFrame();
  }
  Surface& surface = surfaces_[commit.surface_id];
  if (surface.next_strip > 0) return;
  surface.commit = std::move(commit);
  surface.layers = {};
  surface.is_stale = true;
  ScheduleTick();
}

void FrameScheduler::DestroySurface(uint64_t surface_id) {
  // A token that was promised is still sent, on an empty frame, so that its screenshot ends.
  for (Commit& commit : awaited_) {
    if (commit.surface_id == surface_id) commit = {.surface_id = surface_id, .frame_token = commit.frame_token};
  }
  Evict(surface_id);
  surfaces_.erase(surface_id);
}

void FrameScheduler::OnMessage(const proto::GpuToRenderer& message) {
  if (message.has_set_shown()) SetShown(message.set_shown().surface_id(), message.set_shown().shown());
  if (message.has_scroll()) Scroll(message.scroll().surface_id(), {message.scroll().x(), message.scroll().y()});
  if (const auto drawn = surfaces_.find(message.frame_drawn().surface_id()); drawn != surfaces_.end()) {
    OnFrameDrawn(drawn->first, drawn->second);
  }
}

void FrameScheduler::OnFrameDrawn(uint64_t surface_id, Surface& surface) {
  surface.awaits_drawing = surface.next_strip > 0;
  if (surface.next_strip == 0) return surface.is_shown ? ScheduleTick() : EvictWhenIdle(surface_id);
  due_.push_back(surface_id);
  StartNextFrame();
}

void FrameScheduler::SetShown(uint64_t surface_id, bool shown) {
  if (!shown && !surfaces_.contains(surface_id)) return;
  if (std::exchange(surfaces_[surface_id].is_shown, shown) == shown) return;
  report_(surface_id, {shown, surfaces_[surface_id].scrolled});
  shown ? ScheduleTick() : EvictWhenIdle(surface_id);
}

void FrameScheduler::Scroll(uint64_t surface_id, PointF by) {
  const auto found = surfaces_.find(surface_id);
  if (found == surfaces_.end() || !found->second.commit.document.content) return;
  Surface& surface = found->second;
  const PointF seen = surface.commit.scrolled;
  const PointF total = seen + ClampScroll(surface.commit, surface.scrolled - seen + by);
  if (std::exchange(surface.scrolled, total) == total) return;
  surface.is_stale = true;
  report_(surface_id, {surface.is_shown, total});
  ScheduleTick();
}

void FrameScheduler::ScheduleTick() {
  const auto is_ready = [](const auto& entry) {
    return entry.second.is_shown && entry.second.is_stale && !entry.second.awaits_drawing;
  };
  if (has_tick_ || std::ranges::none_of(surfaces_, is_ready)) return;
  has_tick_ = true;
  // Ticks keep their rhythm unless one has been missed.
  const TimeTicks now = Clock::now();
  last_tick_ = last_tick_ + 2 * kTickInterval < now ? now : last_tick_ + kTickInterval;
  MessageLoop::Current().Runner().PostDelayed(last_tick_ - now, weak_.Guard([this] { Tick(); }));
}

void FrameScheduler::Tick() {
  has_tick_ = false;
  for (auto& [id, surface] : surfaces_) {
    if (!surface.is_shown || !surface.is_stale || surface.awaits_drawing) continue;
    surface.awaits_drawing = true;
    due_.push_back(id);
  }
  StartNextFrame();
}

void FrameScheduler::StartNextFrame() {
  while (gpu_ && !is_rastering_ && !awaited_.empty()) {
    Commit commit = std::move(awaited_.front());
    awaited_.pop_front();
    Surface destroyed;
    Surface& surface = commit.document.content ? surfaces_[commit.surface_id] : destroyed;
    surface.commit = std::move(commit);
    surface.layers = {};
    surface.next_strip = 0;
    MakeFrame(surface, surface.commit.frame_token);
  }
  while (gpu_ && !is_rastering_ && !due_.empty()) {
    const auto found = surfaces_.find(due_.front());
    due_.pop_front();
    if (found != surfaces_.end())
      MakeFrame(found->second, found->second.next_strip > 0 ? found->second.commit.frame_token : 0);
  }
}

void FrameScheduler::MakeFrame(Surface& surface, uint64_t token) {
  const Commit& commit = surface.commit;
  // A screenshot shows the moment that the main thread painted.
  const std::optional<TimeTicks> now = token == 0 ? std::optional(Clock::now()) : std::nullopt;
  BuiltFrame built = BuildFrame(commit, surface.layers, now, ClampScroll(commit, surface.scrolled - commit.scrolled),
                                {surface.next_strip, token != 0});
  ++surface.frame_count;
  surface.is_stale = built.is_animating;
  const std::string layers = trace::IsRecording() ? OnOneLine(DescribeLayers(commit, built)) : "";
  std::optional<TileCache::Update> update = surface.tiles.Provide(built.tiles, *gpu_, ++last_memory_id_);
  if (update && !layers.empty())
    trace::Instant("rendering", "layers", {{"tree", layers}, {"new", std::to_string(update->to_raster.size())}});
  // It goes out empty if it cannot be made.
  proto::CompositorFrame frame = update ? std::move(built.message) : proto::CompositorFrame();
  frame.set_surface_id(commit.surface_id);
  frame.set_frame_token(token);
  surface.next_strip = frame.rows_below() > 0 ? frame.rows_above() + frame.passes().rbegin()->height() : 0;
  surface.awaits_drawing |= surface.next_strip > 0;
  if (!update || update->to_raster.empty()) return SendFrame(std::move(frame));

  frame.set_rastered_tiles(update->to_raster.size());
  is_rastering_ = true;
  in_flight_ = std::move(update->memories);
  auto submit = [this, frame = std::move(frame), connection = connection_count_]() mutable {
    if (gpu_ && connection == connection_count_) SendFrame(std::move(frame));
    in_flight_.clear();
    is_rastering_ = false;
    StartNextFrame();
  };
  pool_.Raster(std::move(update->to_raster), weak_.Guard(std::move(submit)));
}

void FrameScheduler::SendFrame(proto::CompositorFrame frame) {
  const uint64_t surface_id = frame.surface_id();
  proto::RendererToGpu message;
  *message.mutable_submit_frame() = std::move(frame);
  gpu_->Send(message);
  if (!surfaces_.contains(surface_id)) Evict(surface_id);
}

void FrameScheduler::EvictWhenIdle(uint64_t surface_id) {
  auto evict = [this, surface_id, frame_count = surfaces_.at(surface_id).frame_count] {
    const auto idle = surfaces_.find(surface_id);
    if (idle == surfaces_.end() || idle->second.frame_count != frame_count || idle->second.is_shown) return;
    Evict(surface_id);
    idle->second = {
        .commit = {}, .layers = {}, .tiles = {}, .scrolled = idle->second.scrolled, .frame_count = frame_count};
  };
  MessageLoop::Current().Runner().PostDelayed(kTileLinger, weak_.Guard(evict));
}

void FrameScheduler::Evict(uint64_t surface_id) {
  proto::RendererToGpu message;
  message.mutable_evict_surface()->set_surface_id(surface_id);
  if (gpu_) gpu_->Send(message);
}

}  // namespace bulkhead::compositor
