#pragma once

#include <string>

#include "base/url/url.h"
#include "proto/browser_renderer.pb.h"
#include "renderer_process/dom/navigable.h"

namespace bulkhead::page {

class ActiveDocument;

// The navigations that stay within one document. They happen at once, and the browser hears of them afterwards.
class DocumentEntries {
 public:
  explicit DocumentEntries(ActiveDocument& document) : document_(document) {}

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-fragid
  void NavigateToFragment(const Url& url, dom::HistoryHandling handling);
  // The browser has moved to another of this document's history entries.
  void Traverse(const proto::FrameCommand::SameDocumentNavigation& entry);
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#url-and-history-update-steps
  void UpdateUrlAndHistory(const Url& url, std::string state, dom::HistoryHandling handling);
  // Changes the URL and nothing else, if the document may have it.
  void TakeUrl(const Url& url);
  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
  void ScrollToFragment();

 private:
  void SetUrlAndState(const Url& url, std::string state);
  void FireEvents(const Url& old_url);

  ActiveDocument& document_;
};

}  // namespace bulkhead::page
