#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/url/origin.h"
#include "browser_process/process_model/process_policy.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

class Browser;
class FrameHost;
class RendererHost;
class Tab;

// The tabs whose frames can reach each other by script: one that the user opened, and its popups. Each renderer that
// has shown one of those frames keeps a copy of all their trees, and this class keeps the copies true.
// https://html.spec.whatwg.org/multipage/document-sequences.html#browsing-context-group
class FrameGroup {
 public:
  FrameGroup(Browser& browser, GroupId id) : browser_(browser), id_(id) {}

  GroupId Id() const { return id_; }
  bool HasMember(RendererId renderer) const { return members_.contains(renderer); }

  void AddTab(Tab& tab) { tabs_.push_back(&tab); }
  void RemoveTab(Tab& tab) { std::erase(tabs_, &tab); }
  // Whether the origin has an agent cluster to itself. Its first document decides for all, since they must share one.
  // https://html.spec.whatwg.org/multipage/document-sequences.html#historical-agent-cluster-key-map
  bool KeepKeying(const Origin& origin, bool wanted) {
    return origin.IsOpaque() || is_origin_keyed_.try_emplace(origin.Key(), wanted).first->second;
  }

  // Sends the trees to a renderer that does not have them yet.
  void Join(RendererHost& renderer);

  // `source` made the change itself, and is not told.
  void AnnounceNew(const FrameHost& frame, const RendererHost& source);
  void AnnounceUpdate(const proto::FrameFacts& facts, const RendererHost* source);
  void AnnounceRemoval(FrameId frame);

 private:
  void Broadcast(const proto::BrowserToRenderer& message, const RendererHost* source);

  Browser& browser_;
  const GroupId id_;
  std::vector<Tab*> tabs_;
  std::set<RendererId> members_;
  std::map<std::string, bool> is_origin_keyed_;
};

}  // namespace bulkhead::browser
