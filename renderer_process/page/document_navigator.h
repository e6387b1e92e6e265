#pragma once

#include <optional>
#include <string>

#include "ipc/socket_pair.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/frames/frame_controller.h"

namespace bulkhead::page {

class ActiveDocument;
class Frame;

// One document's dealings with frames, its own and others. Most of them are the browser's to decide.
class DocumentNavigator final : public web::FrameController {
 public:
  explicit DocumentNavigator(ActiveDocument& document) : document_(document) {}

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
  void Navigate(dom::NavigationParams params);
  // Replaces this document with what a javascript: URL has given.
  void ShowScriptResult(std::string markup);
  // Of those that would replace this document, and that its own renderer has asked for.
  bool IsNavigating() const { return is_navigating_; }
  // It grows with each of those, and with each document.open().
  uint32_t Replacements() const { return replacements_; }
  void WillOpenDocument() { ++replacements_; }
  void DidAbandonNavigation();
  void CancelNavigation();

  proto::CreateFrame RequestForFrame(const DomString& name, bool will_navigate) const;

  void ReceiveMessage(const proto::WindowMessage& message, ipc::Descriptors descriptors);

  web::BrowsingContext* OpenWindow(dom::NavigationParams params, bool navigates,
                                   const web::WindowFeatures& features) override;
  void CloseWindow(web::BrowsingContext& frame) override;
  void PostToRemote(web::BrowsingContext& frame, const std::optional<Origin>& origin,
                    web::SerializedValue& message) override;
  bool IsHidden() const override;
  bool HasFocus() const override;
  void Rename(const DomString& name) override;
  void DisownOpener() override;
  void StopLoading() override;
  void SetScrollManual(bool is_manual) override;
  void TraverseHistory(int32_t delta) override;
  void UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) override;

 private:
  // Null if the name asks for a new window.
  Frame* ChooseFrame(const DomString& name) const;
  void NavigateFrame(Frame& target, dom::NavigationParams params);
  // With no `target` it is for a new tab, which has no opener.
  void AskBrowserToNavigate(Frame* target, dom::NavigationParams params, bool is_script_result = false);
  proto::Initiator AsInitiator(std::optional<ReferrerPolicy> policy, const Url& url) const;

  ActiveDocument& document_;
  // The page is not idle, and virtual time waits, while the browser works on a navigation that it asked for.
  std::optional<scheduler::PendingWork> pending_navigation_;
  bool is_navigating_ = false;
  uint32_t replacements_ = 0;
};

}  // namespace bulkhead::page
