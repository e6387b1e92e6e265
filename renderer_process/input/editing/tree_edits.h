#pragma once

#include "renderer_process/dom/element.h"
#include "renderer_process/dom/ranges/range.h"

// The small changes to the tree that the edits of `contenteditable` are made of. They use the DOM's checked methods,
// so one that script has made impossible does nothing.
namespace bulkhead::input {

// A point that keeps its place while the tree changes. It lives on the stack.
class LivePoint {
 public:
  explicit LivePoint(const dom::BoundaryPoint& point) : range_(&dom::Range::Between(point, point)) {}
  LivePoint(const LivePoint&) = delete;
  LivePoint& operator=(const LivePoint&) = delete;
  ~LivePoint();

  dom::BoundaryPoint Get() const { return range_->Start(); }
  dom::Node& GetNode() const { return range_->StartContainer(); }

 private:
  dom::Range* range_;
};

dom::Element& NewHtmlElement(const dom::Node& neighbor, const Atom& name);
// Without its children or its id.
dom::Node& EmptyCopyOf(const dom::Node& element);
void InsertBeside(dom::Node& node, dom::Node& sibling, bool is_after);
// From `first`, which may be null, up to but without `limit`.
void MoveSiblings(dom::Node* first, const dom::Node* limit, dom::Node& parent, dom::Node* before = nullptr);
void Unwrap(dom::Node& element);

// Cuts in two what lies between the point and `ancestor`. Returns the child of that which then follows the point.
dom::Node* SplitUpTo(const dom::BoundaryPoint& point, dom::Node& ancestor);
// Cuts `ancestor` and all between, so that it holds only `node`.
void Isolate(dom::Node& node, dom::Node& ancestor);

// Whether it has any text, or something else that shows. A <br> does not count.
bool HasContent(dom::Node& node);
// A <br> gives an empty paragraph its height.
void HoldLineOpen(dom::Node& paragraph);

}  // namespace bulkhead::input
