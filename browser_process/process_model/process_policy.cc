#include "browser_process/process_model/process_policy.h"

#include <algorithm>
#include <string_view>

#include "base/check.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kNewTabSite = "bulkhead://newtab";

bool Suits(ProcessModel model, const Placement& wanted, const RendererFacts& renderer) {
  if (renderer.context != wanted.context) return false;
  const bool has_group = renderer.groups.contains(wanted.group);
  const bool has_site = wanted.site && !wanted.site->IsOpaque() && renderer.lock.contains(*wanted.site);
  // A renderer that has shown nothing but one blank page is free to take any site.
  const bool is_free = renderer.lock.empty();
  // The browser obeys its own pages, so they never share with anything else. All New Tab pages share with each other.
  const bool wants_internal = wanted.site && wanted.site->IsInternal();
  if (model != ProcessModel::kSingleProcess &&
      (wants_internal || std::ranges::any_of(renderer.lock, &Site::IsInternal))) {
    return has_site && (has_group || model == ProcessModel::kPerSite || wanted.site->Serialize() == kNewTabSite);
  }
  switch (model) {
    case ProcessModel::kPerSiteInstance: return has_group && (has_site || is_free);
    case ProcessModel::kPerSite: return has_site || (has_group && is_free);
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
  // Frames that can reach each other must share, and after that a site's own renderer beats a free one.
  const auto rank = [&wanted](const RendererFacts& renderer) {
    return renderer.lock.empty() ? 0 : renderer.groups.contains(wanted.group) ? 2 : 1;
  };
  for (const RendererFacts& renderer : renderers) {
    if (renderer.id == wanted.maker) return renderer.id;
    if (Suits(model, wanted, renderer) && (!best || rank(renderer) > rank(*best))) best = &renderer;
  }
  return best ? std::optional(best->id) : std::nullopt;
}

}  // namespace bulkhead::browser
