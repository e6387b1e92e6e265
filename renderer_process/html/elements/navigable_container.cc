#include "renderer_process/html/elements/navigable_container.h"

#include <utility>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

void NavigableContainer::Trace(Visitor* visitor) const {
  NamedElement::Trace(visitor);
  visitor->Trace(content_);
}

void NavigableContainer::RemovedFromDocument() {
  NamedElement::RemovedFromDocument();
  DestroyContentFrame();
}

void NavigableContainer::CreateContentFrame(const dom::ChildFrameSettings& settings, bool will_navigate) {
  content_ = NodeDocument().Host()->CreateChildFrame(*this, settings, will_navigate);
}

void NavigableContainer::DestroyContentFrame() {
  dom::Navigable* content = ContentFrame();
  content_ = nullptr;
  if (dom::DocumentHost* host = NodeDocument().Host(); host && content) host->DestroyChildFrame(*content);
}

void NavigableContainer::Load(dom::NavigationParams params) {
  params.frame = content_.Get();
  if (params.history == dom::HistoryHandling::kPush) params.history = dom::HistoryHandling::kReplaceIfLoading;
  NodeDocument().Host()->Navigate(std::move(params));
}

}  // namespace bulkhead::html
