#include "renderer_process/web/frames/browsing_context.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

BrowsingContext::BrowsingContext(uint32_t id, BrowsingContext* parent) : id_(id), parent_(parent) {
  if (parent) parent->children_.emplace_back(this);
}

void BrowsingContext::Trace(Visitor* visitor) const {
  Navigable::Trace(visitor);
  visitor->Trace(window_);
  visitor->Trace(parent_);
  visitor->Trace(opener_);
  visitor->Trace(owner_);
  visitor->Trace(foreign_location_);
  TraceAll(visitor, children_);
}

dom::Document* BrowsingContext::LocalDocument() const {
  return window_ && !IsDiscarded() ? &window_->GetDocument() : nullptr;
}

void BrowsingContext::SetLocalWindow(Window* window) { window_ = window; }
void BrowsingContext::SetOwner(dom::Element& owner) { owner_ = &owner; }

void BrowsingContext::Discard() {
  if (parent_) std::erase(parent_->children_, this);
  id_ = 0;
  parent_ = nullptr;
  opener_ = nullptr;
  owner_ = nullptr;
}

ScriptObject& BrowsingContext::ForeignLocation() {
  if (!foreign_location_) foreign_location_ = Make<dom::EventTarget>();
  return *foreign_location_;
}

BrowsingContext& BrowsingContext::Top() { return parent_ ? parent_->Top() : *this; }

BrowsingContext* BrowsingContext::ChildNamed(DomStringView name) const {
  for (const Member<BrowsingContext>& child : children_) {
    if (!name.empty() && child->name_.View() == name) return child.Get();
  }
  return nullptr;
}

// The browser limits how deep a tree is.
BrowsingContext* BrowsingContext::FindNamed(DomStringView name) {
  if (name_.View() == name && !IsClosed()) return this;
  for (const Member<BrowsingContext>& child : children_) {
    if (BrowsingContext* found = child->FindNamed(name)) return found;
  }
  return nullptr;
}

}  // namespace bulkhead::web
