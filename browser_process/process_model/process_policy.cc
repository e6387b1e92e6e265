#include "browser_process/process_model/process_policy.h"

#include "base/check.h"

namespace bulkhead::browser {
namespace {

bool Suits(ProcessModel model, const Placement& wanted, const RendererFacts& renderer) {
  if (renderer.context != wanted.context) return false;
  const bool has_group = renderer.groups.contains(wanted.group);
  const bool has_site = wanted.site && !wanted.site->IsOpaque() && renderer.lock.contains(*wanted.site);
  // A blank page can go anywhere in its group, and a renderer that has shown only blank pages is free to take any site.
  const bool is_neutral = !wanted.site || renderer.lock.empty();
  switch (model) {
    case ProcessModel::kPerSiteInstance: return has_group && (has_site || is_neutral);
    case ProcessModel::kPerSite: return has_site || (has_group && is_neutral);
    case ProcessModel::kPerTab: return has_group;
    case ProcessModel::kSingleProcess: return true;
  }
  NOTREACHED();
}

}  // namespace

std::optional<RendererId> ChooseRenderer(ProcessModel model, const Placement& wanted,
                                         std::span<const RendererFacts> renderers, std::optional<size_t> limit) {
  if (limit && renderers.size() >= *limit && model == ProcessModel::kPerSiteInstance) model = ProcessModel::kPerSite;
  const RendererFacts* best = nullptr;
  for (const RendererFacts& renderer : renderers) {
    // One that has the site already is better than one that would have to take it on.
    if (Suits(model, wanted, renderer) && (!best || best->lock.empty())) best = &renderer;
  }
  return best ? std::optional(best->id) : std::nullopt;
}

}  // namespace bulkhead::browser
