#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>

#include "base/ids.h"
#include "base/url/site.h"

// Which renderer a document goes to. This is the whole decision: a pure function of plain facts.
namespace bulkhead::browser {

enum class ProcessModel : uint8_t {
  kPerSiteInstance,  // The default: a process for each site within a group of tabs that can reach each other.
  kPerSite,          // A process for each site, across all tabs.
  kPerTab,           // A process for each group of tabs, whatever their sites.
  kSingleProcess,    // No other process at all. The renderer is a thread of the browser.
};

// Tabs that can reach each other by script. A tab that the user opens starts a new one.
// https://html.spec.whatwg.org/multipage/document-sequences.html#browsing-context-group
enum class GroupId : uint32_t {};

struct Placement {
  ContextId context;
  GroupId group;
  std::optional<Site> site;  // Absent for a blank page that no site has made.
  // The renderer that has supplied the document, as it does a srcdoc. The two must share, whatever the model.
  std::optional<RendererId> maker = {};
};

struct RendererFacts {
  RendererId id;
  ContextId context;
  std::set<GroupId> groups;  // Those of its frames.
  std::set<Site> lock;       // Every site that has been committed in it.
};

// Absent if the document needs a new renderer. From `limit` renderers on, tabs share them as far as is safe: the limit
// never puts two sites together.
std::optional<RendererId> ChooseRenderer(ProcessModel model, const Placement& wanted,
                                         std::span<const RendererFacts> renderers, std::optional<size_t> limit = {});

}  // namespace bulkhead::browser
