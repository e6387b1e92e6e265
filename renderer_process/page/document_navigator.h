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

// One document's dealings with frames, its own and others. What stays within a document is done here, and the rest is
// the browser's to decide.
class DocumentNavigator final : public web::FrameController {
 public:
  explicit DocumentNavigator(ActiveDocument& document) : document_(document) {}

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate
  void Navigate(dom::NavigationParams params);
  void DidAbandonNavigation() { pending_navigation_.reset(); }
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
  void NavigateToFragment(const Url& url, dom::HistoryHandling handling);
  // The browser has moved to another of this document's history entries.
  void Traverse(const proto::FrameCommand::SameDocumentNavigation& entry);
  void ScrollToFragment();

  proto::CreateFrame RequestForFrame(const DomString& name, bool will_navigate) const;
  void RenameFrame(web::BrowsingContext& frame, const DomString& name);
  void ReceiveMessage(const proto::WindowMessage& message, ipc::Descriptors descriptors);

  web::BrowsingContext* OpenWindow(dom::NavigationParams params, bool navigates) override;
  void CloseWindow(web::BrowsingContext& frame) override;
  void PostToRemote(web::BrowsingContext& frame, const std::optional<Origin>& origin,
                    web::SerializedValue& message) override;
  bool IsHidden() const override;
  bool HasFocus() const override;
  void Rename(const DomString& name) override;
  void DisownOpener() override;
  void StopLoading() override;
  void TraverseHistory(int32_t delta) override;
  void UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling) override;

 private:
  // Null if the name asks for a new window.
  Frame* ChooseFrame(const DomString& name, bool no_opener) const;
  void NavigateFrame(Frame& target, dom::NavigationParams params);
  // With no `target` it is for a new tab, which has no opener.
  void AskBrowserToNavigate(Frame* target, dom::NavigationParams params);
  proto::Initiator AsInitiator(std::optional<ReferrerPolicy> policy, const Url& url) const;
  void SetUrlAndState(const Url& url, std::string state);
  void DidNavigateWithinDocument(const Url& old_url);

  ActiveDocument& document_;
  // The page is not idle, and virtual time waits, while the browser works on a navigation that it asked for.
  std::optional<scheduler::PendingWork> pending_navigation_;
};

}  // namespace bulkhead::page
