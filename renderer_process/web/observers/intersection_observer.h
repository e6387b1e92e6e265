#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/layout/dom_rect.h"
#include "renderer_process/layout/observed_geometry.h"
#include "renderer_process/web/observers/observed_targets.h"

// https://w3c.github.io/IntersectionObserver/
namespace bulkhead::web {

class ScriptRealm;

struct IntersectionObserverInit {
  dom::Node* root = nullptr;
  std::string root_margin = {};
  std::vector<double> thresholds = {};
};

class IntersectionObserverEntry final : public ScriptObject {
 public:
  IntersectionObserverEntry(dom::Element& target, const layout::Intersection& geometry, double ratio,
                            bool is_intersecting, double time);

  std::string_view InterfaceName() const override { return "IntersectionObserverEntry"; }
  void Trace(Visitor* visitor) const override;

  double Time() const { return time_; }
  layout::DomRectReadOnly& RootBounds() const { return *root_bounds_; }
  layout::DomRectReadOnly& BoundingClientRect() const { return *target_rect_; }
  layout::DomRectReadOnly& IntersectionRect() const { return *overlap_; }
  bool IsIntersecting() const { return is_intersecting_; }
  double Ratio() const { return ratio_; }
  dom::Element& Target() const { return *target_; }

 private:
  Member<dom::Element> target_;
  Member<layout::DomRectReadOnly> root_bounds_;
  Member<layout::DomRectReadOnly> target_rect_;
  Member<layout::DomRectReadOnly> overlap_;
  double ratio_;
  double time_;
  bool is_intersecting_;
};

// Without a root it measures against the viewport of the target's own frame.
class IntersectionObserver final : public ScriptObject {
 public:
  using IntersectionCallback = Callback<void(const RootedVector<IntersectionObserverEntry>&, IntersectionObserver&)>;

  static DomResult<IntersectionObserver*> Create(ScriptRealm& realm, IntersectionCallback& callback,
                                                 IntersectionObserverInit init);

  IntersectionObserver(dom::Document& document, IntersectionCallback& callback);

  std::string_view InterfaceName() const override { return "IntersectionObserver"; }
  void Trace(Visitor* visitor) const override;

  dom::Node* Root() const { return root_.Get(); }
  std::string RootMargin() const;
  const std::vector<double>& Thresholds() const { return thresholds_; }

  void Observe(dom::Element& target);
  void Unobserve(dom::Element& target) { targets_.Remove(target, *this); }
  void Disconnect();
  RootedVector<IntersectionObserverEntry> TakeRecords();

  // Queues an entry for each target that has crossed a threshold, and returns whether any is waiting.
  bool Update(double time);
  void Notify();

 private:
  Member<dom::Document> document_;
  Member<IntersectionCallback> callback_;
  Member<dom::Node> root_;
  css::Sides<css::Length> root_margin_;
  std::vector<double> thresholds_;
  ObservedTargets<ptrdiff_t> targets_;  // With how many thresholds each had reached, or -1 at first.
  std::vector<Member<IntersectionObserverEntry>> queued_;
};

}  // namespace bulkhead::web
