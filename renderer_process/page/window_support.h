#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/bindings/internal_pages/global_function.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::page {

class ActiveDocument;

// What one document does for the browser's user interface, and not for the web: its icon, the link under the pointer,
// its scroll position in the history, and an internal page's line to the browser.
class WindowSupport {
 public:
  explicit WindowSupport(ActiveDocument& document) : document_(document) {}

  // Before any script runs.
  void Start(const proto::CommitNavigation& commit, bindings::Realm& realm);
  void ReceiveInternalMessage(const std::string& json) const;

  // `on_done` gets a PageIcon, or nothing. https://html.spec.whatwg.org/multipage/links.html#rel-icon
  void FetchIcon(std::function<void(std::string)> on_done);

  proto::Attention Attention() const { return attention_; }
  // https://html.spec.whatwg.org/multipage/interaction.html#update-the-visibility-state
  void SetAttention(proto::Attention attention);
  // The document is being unloaded.
  void Hide();

  void DidHandleInput(const proto::InputEvent& event, const proto::InputOutcome& outcome);

  // Tells the browser where the viewport is, if anything has scrolled. That may take a layout.
  void ReportScroll();

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#restore-scroll-position-data
  void RestoreScroll(const proto::ScrollPosition& position);
  // The page may have grown tall enough only now.
  void DidReachMilestone(bool is_last);

 private:
  void ReportHoveredLink();
  void FetchFirstOf(std::vector<Url> urls, std::function<void(std::string)> on_done);

  ActiveDocument& document_;
  std::optional<bindings::GlobalFunction> send_to_browser_;
  std::unique_ptr<loader::FetchHandle> icon_fetch_;
  proto::Attention attention_ = proto::FOCUSED;
  std::string hovered_link_;
  PointF reported_scroll_;
  uint64_t reported_scroll_count_ = 0;
  std::optional<proto::ScrollPosition> scroll_to_restore_;
};

}  // namespace bulkhead::page
