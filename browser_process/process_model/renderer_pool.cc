#include "browser_process/process_model/renderer_pool.h"

#include "base/trace_event.h"
#include "browser_process/browser.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/frame_group.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {

RendererPool::RendererPool(Browser& browser) : browser_(browser) {}
RendererPool::~RendererPool() = default;

RendererHost* RendererPool::Find(RendererId id) const {
  const auto found = renderers_.find(id);
  return found == renderers_.end() ? nullptr : found->second.host.get();
}

void RendererPool::Anticipate(const Placement& placement) {
  if (!Choose(placement)) WarmSpare();
}

void RendererPool::WarmSpare() {
  if (!IsSingleProcess() || renderers_.empty()) LaunchSpare();
}

void RendererPool::LaunchSpare() {
  if (spare_) return;
  auto [ours, theirs] = ipc::CreateSocketPair();
  browser_.Launcher().LaunchRenderer(std::move(theirs));
  spare_ = ids_.Next();
  renderers_[*spare_].host = std::make_unique<RendererHost>(browser_, *spare_, std::move(ours));
}

RendererHost& RendererPool::Assign(const Placement& placement) {
  std::optional<RendererId> id = Choose(placement);
  const char* why = !id                     ? "a fresh renderer"
                    : id == placement.maker ? "that of the page that made it"
                                            : "one that suits it";
  trace::Instant("navigation", "process chosen",
                 {{"site", placement.site ? placement.site->Serialize() : ""}, {"why", why}});
  if (!id) {
    LaunchSpare();
    id = std::exchange(spare_, std::nullopt);
  }
  Entry& entry = renderers_.at(*id);
  entry.context = placement.context;
  if (placement.site && id != placement.maker) entry.host->AddToLock(*placement.site);
  return *entry.host;
}

RendererHost& RendererPool::AssignToSharedWorker(ContextId context, const Principal& principal) {
  LaunchSpare();
  Entry& entry = renderers_.at(*std::exchange(spare_, std::nullopt));
  entry.context = context;
  entry.host->AddToLock(Site::Of(principal.url));
  entry.host->Trust(principal);
  entry.host->SetSharedWorker({context, principal});
  return *entry.host;
}

void RendererPool::ReleaseIfUnused(RendererHost& renderer) {
  constexpr std::chrono::seconds kPatienceWithUnload(1);
  const auto entry = renderers_.find(renderer.Id());
  if (entry == renderers_.end() || !renderer.Frames().empty() || IsSingleProcess()) return;
  entry->second.is_retiring = true;
  const auto end = weak_factory_.Guard([this, id = renderer.Id()] { End(id, ""); });
  renderer.Ping(end);
  MessageLoop::Current().Runner().PostDelayed(kPatienceWithUnload, end);
}

void RendererPool::End(RendererId id, const std::string& reason) {
  const auto ended = renderers_.extract(id);
  if (!ended) return;
  if (spare_ == id) spare_.reset();
  browser_.Gpu().Forget(id);
  browser_.Broadcasts().Forget(id);
  if (WorkerObserver* observer = browser_.GetWorkerObserver()) observer->OnRendererGone(id);
  RendererHost& host = *ended.mapped().host;
  if (host.Process() && !host.Frames().empty()) {
    trace::Instant("process", "renderer gone", {{"pid", host.Process()->Pid()}, {"reason", reason}});
  }
  // Each frame takes itself off the list, and its observer may close others.
  while (!host.Frames().empty()) host.Frames().front()->OnRendererGone(reason);
  CheckAllStarted();
}

void RendererPool::EndAllOf(ContextId context) {
  for (auto next = renderers_.begin(); next != renderers_.end();) {
    if (const auto& [id, entry] = *next++; entry.context == context) End(id, "its context has been disposed of");
  }
}

void RendererPool::EndForBadMessage(RendererId id, std::string_view reason) {
  End(id, "its renderer process was ended for sending " + std::string(reason));
}

void RendererPool::WhenAllStarted(Task callback) {
  start_waiters_.push_back(std::move(callback));
  CheckAllStarted();
}

void RendererPool::CheckAllStarted() {
  if (start_waiters_.empty()) return;
  const auto has_started = [](const auto& entry) { return entry.second.host->Process() && !entry.second.is_retiring; };
  if (!IsSingleProcess() && !std::ranges::all_of(renderers_, has_started)) return;
  for (Task& waiter : std::exchange(start_waiters_, {})) MessageLoop::Current().Runner().Post(std::move(waiter));
}

std::optional<RendererId> RendererPool::Choose(const Placement& placement) const {
  std::vector<RendererFacts> facts;
  for (const auto& [id, entry] : renderers_) {
    if (!entry.context || entry.is_retiring || entry.host->GetSharedWorker()) continue;
    facts.push_back({.id = id, .context = *entry.context, .lock = entry.host->Lock()});
    for (const FrameHost* frame : entry.host->Frames()) facts.back().groups.insert(frame->Group().Id());
  }
  return ChooseRenderer(browser_.GetSettings().process_model, placement, facts, browser_.GetSettings().renderer_limit);
}

bool RendererPool::IsSingleProcess() const {
  return browser_.GetSettings().process_model == ProcessModel::kSingleProcess;
}

}  // namespace bulkhead::browser
