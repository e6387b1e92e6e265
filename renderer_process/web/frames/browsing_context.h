#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/web/frames/window_features.h"

namespace bulkhead::web {

class Window;

// Where a tab stands in its session history.
struct HistoryPosition {
  uint32_t index = 0;
  uint32_t length = 1;
};

// A frame as script knows it: a node of a frame tree, whose WindowProxy stays the same while windows come and go. It
// is local while its window is in this renderer, and remote otherwise. The browser keeps the real tree.
// https://html.spec.whatwg.org/multipage/document-sequences.html#browsing-context
class BrowsingContext final : public dom::Navigable {
 public:
  BrowsingContext(uint32_t id, BrowsingContext* parent);

  // What script has while the frame is remote. While it is local, the proxy stands for the Window.
  std::string_view InterfaceName() const override { return "RemoteWindow"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Id() const override { return id_; }
  dom::Document* LocalDocument() const override;
  // A frame that has been discarded keeps its last window.
  Window* LocalWindow() const { return window_.Get(); }
  void SetLocalWindow(Window* window);

  // Takes it out of the tree for good. Its children must have gone first.
  void Discard();
  bool IsDiscarded() const { return id_ == 0; }
  bool IsClosed() const { return IsDiscarded() || is_closing_; }
  void MarkClosing() { is_closing_ = true; }

  BrowsingContext* Parent() const { return parent_.Get(); }
  BrowsingContext& Top();
  // As `window.parent` and `window.top` give them: a main frame is its own parent.
  BrowsingContext* ParentForScript() { return parent_ ? parent_.Get() : TopForScript(); }
  BrowsingContext* TopForScript() { return IsDiscarded() ? nullptr : &Top(); }
  // In the order in which they were made.
  const std::vector<Member<BrowsingContext>>& Children() const { return children_; }
  BrowsingContext* ChildAt(uint32_t index) const { return index < children_.size() ? children_[index].Get() : nullptr; }
  BrowsingContext* ChildNamed(DomStringView name) const;
  // This one, or the first below it.
  BrowsingContext* FindNamed(DomStringView name);

  // Null if the parent's document is in another renderer.
  dom::Element* Owner() const { return owner_.Get(); }
  void SetOwner(dom::Element& owner);
  BrowsingContext* Opener() const { return opener_ && !opener_->IsDiscarded() ? opener_.Get() : nullptr; }
  void SetOpener(BrowsingContext* opener) { opener_ = opener; }
  const DomString& Name() const { return name_; }
  void SetName(DomString name) { name_ = std::move(name); }

  // Keeps the wrappers of the Location that other origins see.
  ScriptObject& ForeignLocation();

  // Only a main frame has these.
  bool is_popup = false;
  WindowFeatures features;
  HistoryPosition history;

 private:
  uint32_t id_;
  bool is_closing_ = false;
  DomString name_;
  Member<Window> window_;
  Member<BrowsingContext> parent_;
  Member<BrowsingContext> opener_;
  Member<dom::Element> owner_;
  Member<ScriptObject> foreign_location_;
  std::vector<Member<BrowsingContext>> children_;
};

}  // namespace bulkhead::web
