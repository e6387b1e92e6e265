#include "renderer_process/web/observers/layout_observers.h"

#include <bit>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/web/media_query_list.h"
#include "renderer_process/web/observers/intersection_observer.h"
#include "renderer_process/web/observers/resize_observer.h"
#include "renderer_process/web/script_realm.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {
namespace {

template <typename T>
void AddWeakly(std::vector<WeakMember<T>>& list, T& item) {
  if (std::has_single_bit(list.size())) std::erase(list, nullptr);
  list.emplace_back(&item);
}

// A callback may add to the list.
template <typename T>
RootedVector<T> SnapshotOf(const std::vector<WeakMember<T>>& list) {
  RootedVector<T> living;
  for (const WeakMember<T>& item : list) {
    if (item) living.push_back(item.Get());
  }
  return living;
}

LayoutObservers* FindLayoutObservers(const Window& window) {
  return static_cast<LayoutObservers*>(window.GetDocument().Part(dom::DocumentSlot::kLayoutObservers));
}

}  // namespace

LayoutObservers& LayoutObservers::Of(dom::Document& document) {
  constexpr dom::DocumentSlot kSlot = dom::DocumentSlot::kLayoutObservers;
  if (!document.Part(kSlot)) document.SetPart(kSlot, Make<LayoutObservers>());
  return static_cast<LayoutObservers&>(*document.Part(kSlot));
}

void LayoutObservers::Trace(Visitor* visitor) const {
  TraceAll(visitor, resize_observers_);
  TraceAll(visitor, intersection_observers_);
  for (const WeakMember<MediaQueryList>& list : media_lists_) {
    list && list->HasEventListeners("change"_name) ? visitor->TraceStrongly(list) : visitor->Trace(list);
  }
}

void LayoutObservers::Add(ResizeObserver& observer) { AddWeakly(resize_observers_, observer); }

void LayoutObservers::Add(IntersectionObserver& observer) { AddWeakly(intersection_observers_, observer); }

void LayoutObservers::Add(MediaQueryList& list) { AddWeakly(media_lists_, list); }

void LayoutObservers::Attach(dom::Element& target, GcObject& observer, dom::Document& document) {
  target.EnsureRareData().layout_observers.emplace_back(&observer);
  if (document.Host()) document.Host()->ScheduleFrame();
}

void LayoutObservers::Detach(dom::Element& target, GcObject& observer) {
  std::erase(target.EnsureRareData().layout_observers, &observer);
}

// A callback may resize things again. Each round reports only elements deeper than the last one's, so the rounds end.
void LayoutObservers::DeliverResizes(Window& window) {
  bool skipped_any = false;
  for (size_t depth = 0; depth != SIZE_MAX;) {
    const RootedVector<ResizeObserver> observers = SnapshotOf(resize_observers_);
    skipped_any = false;
    for (const Member<ResizeObserver>& observer : observers) skipped_any |= observer->Gather(depth);
    depth = SIZE_MAX;
    for (const Member<ResizeObserver>& observer : observers) depth = std::min(depth, observer->Broadcast());
  }
  if (!skipped_any || window.IsDetached()) return;
  const UncaughtError error = {.message = "ResizeObserver loop completed with undelivered notifications.",
                               .url = window.GetUrl().Href()};
  window.FireError(error, window.Realms().front()->Null());
  if (dom::DocumentHost* host = window.GetDocument().Host()) host->ScheduleFrame();
}

// https://w3c.github.io/IntersectionObserver/#update-intersection-observations-algo
void LayoutObservers::UpdateIntersections(Window& window, double time) {
  RootedVector<IntersectionObserver> observers = SnapshotOf(intersection_observers_);
  bool has_entries = false;
  for (const Member<IntersectionObserver>& observer : observers) has_entries |= observer->Update(time);
  if (!has_entries || std::exchange(intersection_task_is_queued_, true)) return;
  window.Tasks().Post(scheduler::TaskSource::kIntersectionObserver, [self = Persistent<LayoutObservers>(this)] {
    self->intersection_task_is_queued_ = false;
    for (const Member<IntersectionObserver>& observer : SnapshotOf(self->intersection_observers_)) observer->Notify();
  });
}

void ReportMediaChanges(Window& window) {
  const LayoutObservers* observers = FindLayoutObservers(window);
  if (!observers) return;
  for (const Member<MediaQueryList>& list : SnapshotOf(observers->media_lists_)) list->ReportChange();
}

void UpdateLayoutObservers(Window& window, TimeTicks frame_time) {
  LayoutObservers* observers = FindLayoutObservers(window);
  if (!observers) return;
  observers->DeliverResizes(window);
  observers->UpdateIntersections(window, window.RelativeTime(frame_time));
}

}  // namespace bulkhead::web
