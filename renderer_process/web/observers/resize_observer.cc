#include "renderer_process/web/observers/resize_observer.h"

#include <cmath>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {
namespace {

// https://drafts.csswg.org/resize-observer/#calculate-depth-for-node
size_t DepthInFlatTree(const dom::Node& node) {
  size_t depth = 0;
  for (const dom::Node* at = &node; at; at = dom::flat_tree::Parent(*at)) ++depth;
  return depth;
}

SizeF SizeOfBox(const layout::ObservedSizes& sizes, ObservedBox box) {
  const SizeF content = sizes.content_rect.GetSize();
  if (box == ObservedBox::kDevicePixelContentBox) return {std::round(content.width), std::round(content.height)};
  return box == ObservedBox::kBorderBox ? sizes.border_box : content;
}

}  // namespace

void ResizeObserverEntry::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(target_);
  visitor->Trace(content_rect_);
}

layout::DomRectReadOnly& ResizeObserverEntry::ContentRect() {
  const RectF& rect = sizes_.content_rect;
  if (!content_rect_) content_rect_ = Make<layout::DomRectReadOnly>(rect.x, rect.y, rect.width, rect.height);
  return *content_rect_;
}

SizeF ResizeObserverEntry::SizeOf(ObservedBox box) const { return SizeOfBox(sizes_, box); }

ResizeObserver& ResizeObserver::Create(ScriptRealm& realm, ResizeCallback& callback) {
  auto* observer = Make<ResizeObserver>(realm.GetDocument(), callback);
  LayoutObservers::Of(realm.GetDocument()).Add(*observer);
  return *observer;
}

ResizeObserver::ResizeObserver(dom::Document& document, ResizeCallback& callback)
    : document_(&document), callback_(&callback) {}

void ResizeObserver::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(callback_);
  targets_.Trace(visitor);
  TraceAll(visitor, active_);
}

void ResizeObserver::Observe(dom::Element& target, const ResizeObserverOptions& options) {
  const Observation* current = targets_.Find(target);
  if (!current || current->box != options.box) targets_.Add(target, {options.box}, *this, *document_);
}

bool ResizeObserver::Gather(size_t depth) {
  bool skipped_any = false;
  for (const auto& entry : targets_.Living()) {
    dom::Element* target = entry.target.Get();
    if (!target || entry.state.last_size == SizeOfBox(layout::MeasureSizes(*target), entry.state.box)) continue;
    const bool is_deep_enough = DepthInFlatTree(*target) > depth;
    if (is_deep_enough) active_.emplace_back(target);
    skipped_any |= !is_deep_enough;
  }
  return skipped_any;
}

size_t ResizeObserver::Broadcast() {
  size_t shallowest = SIZE_MAX;
  if (active_.empty()) return shallowest;
  RootedVector<ResizeObserverEntry> entries;
  for (const Member<dom::Element>& target : active_) {
    // An earlier observer's callback may have ended this observation.
    Observation* observation = targets_.Find(*target);
    if (!observation) continue;
    entries.push_back(Make<ResizeObserverEntry>(*target, layout::MeasureSizes(*target)));
    observation->last_size = entries.back()->SizeOf(observation->box);
    shallowest = std::min(shallowest, DepthInFlatTree(*target));
  }
  active_.clear();
  if (!entries.empty()) callback_->Invoke(this, entries, *this);
  return shallowest;
}

}  // namespace bulkhead::web
