#include "renderer_process/page/child_frames.h"

#include <algorithm>

#include "base/url/site.h"
#include "renderer_process/html/elements/html_plugin_element.h"
#include "renderer_process/html/elements/markup_element.h"
#include "renderer_process/layout/frame_geometry.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

dom::Navigable* ChildFrames::Create(dom::Element& owner, const dom::ChildFrameSettings& settings, bool will_navigate) {
  proto::CreateFrame request = parent_.Navigator().RequestForFrame(settings.name.value_or(DomString()), will_navigate);
  request.set_sandbox(settings.sandbox);
  request.set_is_for_plugin_element(settings.is_for_plugin_element);
  Frame* frame = parent_.GetFrame().Tree().Create(request, &owner);
  if (!frame) {
    parent_.Reporter().ConsoleMessage("A frame was left empty: a tab may have 1,000 frames, nested 32 deep.");
    return nullptr;
  }
  children_.try_emplace(frame->Id());
  return &frame->Context();
}

void ChildFrames::Update(dom::Navigable& child, const dom::ChildFrameSettings& settings) {
  proto::ChildChange change;
  change.set_sandbox(settings.sandbox);
  Send(child.Id(), std::move(change));
}

// https://html.spec.whatwg.org/multipage/document-sequences.html#destroy-a-child-navigable
void ChildFrames::Destroy(dom::Navigable& child) {
  const uint32_t id = child.Id();
  parent_.GetFrame().Tree().Remove(id);
  if (auto record = children_.extract(id)) EndLoadDelay(record.mapped());
  proto::ChildChange change;
  change.set_removed(true);
  Send(id, std::move(change));
}

uint32_t ChildFrames::WillLoadAgain(const ActiveDocument& child) {
  const uint32_t id = child.GetFrame().Id();
  const uint32_t sequence = BeginLoadDelay(children_[id]);
  proto::ChildChange change;
  change.mutable_reloading()->set_document_id(child.Reporter().DocumentId());
  change.mutable_reloading()->set_owner_sequence(sequence);
  Send(id, std::move(change));
  return sequence;
}

bool ChildFrames::AwaitsLoadOf(uint32_t id, uint32_t sequence) const {
  const auto found = children_.find(id);
  return found != children_.end() && found->second.sequence == sequence &&
         !dom::Is<html::HtmlPluginElement>(parent_.GetFrame().Tree().Find(id)->Context().Owner());
}

uint32_t ChildFrames::WillNavigate(dom::Navigable& frame, const Url& url) {
  Child& child = children_[frame.Id()];
  // A document in another renderer cannot ask for its size when it needs it, so that goes ahead.
  if (url.IsHttp() && Site::Of(url) != Site::Of(parent_.PrincipalUrl())) SendSize(frame.Id(), child);
  return BeginLoadDelay(child);
}

void ChildFrames::OnLoaded(const proto::FrameCommand::ChildLoaded& loaded) {
  const auto found = children_.find(loaded.frame_id());
  if (found != children_.end() && found->second.sequence == loaded.owner_sequence())
    DidLoad(loaded.frame_id(), loaded.fires_load_event(), loaded.has_resource());
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#iframe-load-event-steps
void ChildFrames::DidLoad(uint32_t id, bool fires_load_event, bool has_resource) {
  // The parent's own event comes in a later task, and not at all yet if a listener navigates again.
  EndLoadDelay(children_.at(id));
  const Frame* frame = parent_.GetFrame().Tree().Find(id);
  if (!frame) return;
  dom::Element* owner = frame->Context().Owner();
  if (auto* plugin = dom::As<html::HtmlPluginElement>(owner)) return plugin->DidFinishLoading(has_resource);
  if (fires_load_event) owner->FireEvent("load"_name);
}

uint32_t ChildFrames::BeginLoadDelay(Child& child) {
  if (!child.loading) {
    child.loading.emplace();
    parent_.Document().BeginLoadDelay();
  }
  return ++child.sequence;
}

void ChildFrames::EndLoadDelay(Child& child) {
  if (!child.loading) return;
  child.loading.reset();
  parent_.Document().EndLoadDelay();
}

void ChildFrames::UpdateSizes() {
  for (auto& [id, child] : children_) {
    const Frame* frame = parent_.GetFrame().Tree().Find(id);
    if (!frame) continue;
    // A local document asks when it needs to know, so only one that listens is worth a layout now.
    ActiveDocument* document = frame->Document();
    if (!document || html::HtmlPluginElement::IsPluginDocument(document->Document())) SendSize(id, child);
    if (document && document->Window().HasEventListeners("resize"_name)) document->Viewport();
    if (document) document->Children().UpdateSizes();
  }
}

void ChildFrames::DidFocus() const {
  if (is_following_focus_ || (children_.empty() && !parent_.GetFrame().Context().Parent())) return;
  proto::DocumentEvent event;
  event.set_took_focus(true);
  parent_.Reporter().Send(std::move(event));
}

void ChildFrames::ShowFocus(uint32_t child_id) {
  const Frame* child = children_.contains(child_id) ? parent_.GetFrame().Tree().Find(child_id) : nullptr;
  auto* element = dom::As<html::MarkupElement>(child ? child->Context().Owner() : parent_.Document().FocusedElement());
  is_following_focus_ = true;
  if (element) child ? element->Focus() : element->Blur();
  is_following_focus_ = false;
}

void ChildFrames::SendSize(uint32_t id, Child& child) {
  const Size size = layout::SizeInsideFrame(*parent_.GetFrame().Tree().Find(id)->Context().Owner());
  if (std::exchange(child.sent_size, size) == size) return;
  proto::ChildChange change;
  change.mutable_size()->set_width(size.width);
  change.mutable_size()->set_height(size.height);
  Send(id, std::move(change));
}

void ChildFrames::Send(uint32_t id, proto::ChildChange change) const {
  change.set_frame_id(id);
  proto::DocumentEvent event;
  *event.mutable_child_changed() = std::move(change);
  parent_.Reporter().Send(std::move(event));
}

}  // namespace bulkhead::page
