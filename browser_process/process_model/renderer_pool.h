#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/ids.h"
#include "base/message_loop.h"
#include "base/weak_ptr.h"
#include "browser_process/process_model/process_policy.h"

namespace bulkhead::browser {

class Browser;
class RendererHost;
struct Principal;

// All renderers: those that show frames, and at most one spare that is ready to.
class RendererPool {
 public:
  struct Entry {
    std::unique_ptr<RendererHost> host;
    std::optional<ContextId> context;  // Absent for the spare.
    bool is_retiring = false;
  };

  explicit RendererPool(Browser& browser);
  ~RendererPool();

  const std::map<RendererId, Entry>& All() const { return renderers_; }

  RendererHost* Find(RendererId id) const;
  // For a client of the GPU process that is not a renderer.
  RendererId NewId() { return ids_.Next(); }

  // A request is on its way, and is likely to end in `placement`. Meanwhile a renderer can start.
  void Anticipate(const Placement& placement);
  void WarmSpare();

  // The renderer for a document, with the document's site added to its lock.
  RendererHost& Assign(const Placement& placement);
  // A renderer that nothing else will share.
  RendererHost& AssignToSharedWorker(ContextId context, const Principal& principal);
  // Ends a renderer that has lost its last frame, once its documents have been unloaded or a second has passed.
  void ReleaseIfUnused(RendererHost& renderer);

  // Kills the renderer, if it still lives, and tells its frames why.
  void End(RendererId id, const std::string& reason);
  void EndAllOf(ContextId context);
  void EndForBadMessage(RendererId id, std::string_view reason);

  // Runs `callback` once every renderer has announced its process, and those that are retiring have gone.
  void WhenAllStarted(Task callback);
  void CheckAllStarted();

 private:
  std::optional<RendererId> Choose(const Placement& placement) const;
  bool IsSingleProcess() const;
  void LaunchSpare();

  Browser& browser_;
  IdGenerator<RendererId> ids_;
  std::map<RendererId, Entry> renderers_;
  std::optional<RendererId> spare_;
  std::vector<Task> start_waiters_;
  WeakPtrFactory<RendererPool> weak_factory_{this};
};

}  // namespace bulkhead::browser
