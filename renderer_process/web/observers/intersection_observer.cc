#include "renderer_process/web/observers/intersection_observer.h"

#include <algorithm>

#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/css/values/numeric.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {
namespace {

layout::DomRectReadOnly* ReadOnlyRect(const RectF& rect) {
  return Make<layout::DomRectReadOnly>(rect.x, rect.y, rect.width, rect.height);
}

// https://w3c.github.io/IntersectionObserver/#parse-a-margin
std::optional<css::Sides<css::Length>> ParseRootMargin(std::string text) {
  const css::TokenList tokens(std::move(text));
  std::vector<css::Length> sides;
  for (css::TokenStream stream = tokens.Stream(); !stream.AtEnd();) {
    const css::Token& token = stream.Next();
    const bool is_percentage = token.type == css::TokenType::kPercentage;
    const bool is_px =
        token.type == css::TokenType::kDimension && EqualsIgnoringAsciiCase(token.value, std::string_view("px"));
    if (sides.size() == 4 || !(is_px || is_percentage)) return std::nullopt;
    sides.push_back((is_px ? css::Length::Px : css::Length::Percent)(static_cast<float>(token.number)));
  }
  if (sides.empty()) sides.emplace_back();
  while (sides.size() < 4) sides.push_back(sides[sides.size() == 3 ? 1 : 0]);
  return css::Sides<css::Length>{sides[0], sides[1], sides[2], sides[3]};
}

double VisibleRatio(const layout::Intersection& geometry) {
  if (!geometry.overlap) return 0;
  const double area = double{geometry.target.width} * geometry.target.height;
  return area > 0 ? double{geometry.overlap->width} * geometry.overlap->height / area : 1;
}

}  // namespace

IntersectionObserverEntry::IntersectionObserverEntry(dom::Element& target, const layout::Intersection& geometry,
                                                     double ratio, bool is_intersecting, double time)
    : target_(&target),
      root_bounds_(ReadOnlyRect(geometry.root)),
      target_rect_(ReadOnlyRect(geometry.target)),
      overlap_(ReadOnlyRect(geometry.overlap.value_or(RectF()))),
      ratio_(ratio),
      time_(time),
      is_intersecting_(is_intersecting) {}

void IntersectionObserverEntry::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(target_);
  visitor->Trace(root_bounds_);
  visitor->Trace(target_rect_);
  visitor->Trace(overlap_);
}

DomResult<IntersectionObserver*> IntersectionObserver::Create(ScriptRealm& realm, IntersectionCallback& callback,
                                                              IntersectionObserverInit init) {
  if (init.root && !init.root->IsElement() && !init.root->IsDocument()) {
    return Fail(DomError::kTypeError, "The root must be an element or a document.");
  }
  const std::optional<css::Sides<css::Length>> margin = ParseRootMargin(std::move(init.root_margin));
  if (!margin) return Fail(DomError::kSyntax, "rootMargin must be specified in pixels or percent.");
  if (!std::ranges::all_of(init.thresholds, [](double value) { return value >= 0 && value <= 1; })) {
    return Fail(DomError::kRangeError, "Threshold values must be numbers between 0 and 1.");
  }
  auto* observer = Make<IntersectionObserver>(realm.GetDocument(), callback);
  observer->root_ = init.root;
  observer->root_margin_ = *margin;
  observer->thresholds_ = init.thresholds.empty() ? std::vector<double>{0} : std::move(init.thresholds);
  std::ranges::sort(observer->thresholds_);
  LayoutObservers::Of(realm.GetDocument()).Add(*observer);
  return observer;
}

IntersectionObserver::IntersectionObserver(dom::Document& document, IntersectionCallback& callback)
    : document_(&document), callback_(&callback) {}

void IntersectionObserver::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(callback_);
  visitor->Trace(root_);
  targets_.Trace(visitor);
  TraceAll(visitor, queued_);
}

std::string IntersectionObserver::RootMargin() const {
  const auto& [top, right, bottom, left] = root_margin_;
  return css::Serialize(top) + ' ' + css::Serialize(right) + ' ' + css::Serialize(bottom) + ' ' + css::Serialize(left);
}

void IntersectionObserver::Observe(dom::Element& target) {
  if (!targets_.Find(target)) targets_.Add(target, -1, *this, *document_);
}

// As in Chromium, what has not been delivered yet is dropped too.
void IntersectionObserver::Disconnect() {
  targets_.Clear(*this);
  queued_.clear();
}

RootedVector<IntersectionObserverEntry> IntersectionObserver::TakeRecords() {
  RootedVector<IntersectionObserverEntry> entries;
  entries.Items().swap(queued_);
  return entries;
}

bool IntersectionObserver::Update(double time) {
  for (auto& entry : targets_.Living()) {
    dom::Element* target = entry.target.Get();
    if (!target) continue;
    const layout::Intersection geometry =
        layout::MeasureIntersection(*target, dom::As<dom::Element>(Root()), root_margin_);
    const double ratio = VisibleRatio(geometry);
    const ptrdiff_t reached = geometry.overlap ? std::ranges::upper_bound(thresholds_, ratio) - thresholds_.begin() : 0;
    if (std::exchange(entry.state, reached) == reached) continue;
    queued_.emplace_back(Make<IntersectionObserverEntry>(*target, geometry, ratio, reached > 0, time));
  }
  return !queued_.empty();
}

void IntersectionObserver::Notify() {
  if (!queued_.empty()) callback_->Invoke(this, TakeRecords(), *this);
}

}  // namespace bulkhead::web
