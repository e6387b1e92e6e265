#pragma once

#include <optional>
#include <vector>

#include "renderer_process/layout/dom_rect.h"
#include "renderer_process/layout/observed_geometry.h"
#include "renderer_process/web/observers/observed_targets.h"

// https://drafts.csswg.org/resize-observer/
namespace bulkhead::web {

class ScriptRealm;

enum class ObservedBox : uint8_t { kContentBox, kBorderBox, kDevicePixelContentBox };

struct ResizeObserverOptions {
  ObservedBox box = ObservedBox::kContentBox;
};

class ResizeObserverSize final : public ScriptObject {
 public:
  explicit ResizeObserverSize(SizeF size) : size_(size) {}

  std::string_view InterfaceName() const override { return "ResizeObserverSize"; }

  double InlineSize() const { return size_.width; }
  double BlockSize() const { return size_.height; }

 private:
  SizeF size_;
};

class ResizeObserverEntry final : public ScriptObject {
 public:
  ResizeObserverEntry(dom::Element& target, const layout::ObservedSizes& sizes) : target_(&target), sizes_(sizes) {}

  std::string_view InterfaceName() const override { return "ResizeObserverEntry"; }
  void Trace(Visitor* visitor) const override;

  dom::Element& Target() const { return *target_; }
  layout::DomRectReadOnly& ContentRect();
  SizeF SizeOf(ObservedBox box) const;
  template <ObservedBox kBox>
  std::vector<ResizeObserverSize*> Sizes() const {
    return {Make<ResizeObserverSize>(SizeOf(kBox))};
  }

 private:
  Member<dom::Element> target_;
  layout::ObservedSizes sizes_;
  Member<layout::DomRectReadOnly> content_rect_;
};

class ResizeObserver final : public ScriptObject {
 public:
  using ResizeCallback = Callback<void(const RootedVector<ResizeObserverEntry>&, ResizeObserver&)>;

  static ResizeObserver& Create(ScriptRealm& realm, ResizeCallback& callback);

  ResizeObserver(dom::Document& document, ResizeCallback& callback);

  std::string_view InterfaceName() const override { return "ResizeObserver"; }
  void Trace(Visitor* visitor) const override;

  void Observe(dom::Element& target, const ResizeObserverOptions& options);
  void Unobserve(dom::Element& target) { targets_.Remove(target, *this); }
  void Disconnect() { targets_.Clear(*this); }

  // Notes the targets below `depth` whose size has changed, and returns whether there are any others.
  bool Gather(size_t depth);
  // Reports them, and returns the least of their depths, or SIZE_MAX.
  size_t Broadcast();

 private:
  struct Observation {
    ObservedBox box;
    std::optional<SizeF> last_size = {};
  };

  Member<dom::Document> document_;
  Member<ResizeCallback> callback_;
  ObservedTargets<Observation> targets_;
  std::vector<Member<dom::Element>> active_;
};

}  // namespace bulkhead::web
