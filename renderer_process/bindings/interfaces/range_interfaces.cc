// Ranges, the selection, and the two ways to walk a tree.

#include <v8-function.h>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/ranges/traversal.h"
#include "renderer_process/html/scripts/contextual_fragment.h"
#include "renderer_process/input/caret_position.h"
#include "renderer_process/input/editing/script_commands.h"
#include "renderer_process/layout/range_geometry.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

// A function, or an object with acceptNode(). Its exception goes on to whoever took the step.
class ScriptNodeFilter final : public dom::NodeFilter {
 public:
  ScriptNodeFilter(v8::Isolate* isolate, v8::Local<v8::Object> object) : object_(isolate, object) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(object_); }

  v8::Local<v8::Object> Object() const { return object_.Get(v8::Isolate::GetCurrent()); }

  std::optional<uint16_t> Judge(dom::Node& node) override {
    CallSite site(v8::Isolate::GetCurrent());
    Realm& realm = Realm::OfCallback(site.Isolate(), Object());
    if (realm.IsDetached()) {
      site.Throw({DomError::kInvalidState, "The filter's window is gone."});
      return {};
    }
    const v8::Context::Scope entered(realm.Context());
    Value function = Object();
    if (!function->IsFunction() &&
        !Object()->Get(site.Context(), IsolateData::Current().Name("acceptNode")).ToLocal(&function))
      return {};
    if (!function->IsFunction()) {
      site.ThrowTypeError("The filter has no acceptNode() method.");
      return {};
    }
    Value value = ToV8(site, node);
    const Value receiver = Object()->IsFunction() ? Value(v8::Undefined(site.Isolate())) : Value(Object());
    uint16_t verdict = 0;
    if (value.IsEmpty() || !function.As<v8::Function>()->Call(site.Context(), receiver, 1, &value).ToLocal(&value) ||
        !FromV8(site, value, verdict))
      return {};
    return verdict;
  }

 private:
  v8::TracedReference<v8::Object> object_;
};

}  // namespace

struct StaticRangeInit {
  dom::Node* start_container = nullptr;
  uint32_t start_offset = 0;
  dom::Node* end_container = nullptr;
  uint32_t end_offset = 0;
};

bool FromV8(CallSite& site, Value value, input::CaretPositionOptions& out) {
  return Dictionary(site, value).Read("shadowRoots", out.shadow_roots).Ok();
}

bool FromV8(CallSite& site, Value value, StaticRangeInit& out) {
  return Dictionary(site, value)
      .Require("endContainer", out.end_container)
      .Require("endOffset", out.end_offset)
      .Require("startContainer", out.start_container)
      .Require("startOffset", out.start_offset)
      .Ok();
}

bool ObjectFromV8(CallSite& site, Value value, dom::NodeFilter*& out) {
  if (!value->IsObject()) return site.ThrowNotOfType("NodeFilter");
  out = Make<ScriptNodeFilter>(site.Isolate(), value.As<v8::Object>());
  return true;
}

namespace {

using dom::AbstractRange;
using dom::NodeIterator;
using dom::Range;
using dom::Selection;
using dom::Traverser;
using dom::TreeWalker;

Range& NewRange(web::ScriptRealm& realm) { return Range::Create(realm.GetDocument()); }

DomResult<AbstractRange*> NewStaticRange(const StaticRangeInit& init) {
  for (const dom::Node* node : {init.start_container, init.end_container}) {
    if (node->IsDocumentType() || node->Type() == dom::NodeType::kAttribute)
      return Fail(DomError::kInvalidNodeType, "This kind of node cannot hold a boundary point.");
  }
  return Make<AbstractRange>(dom::BoundaryPoint{init.start_container, init.start_offset},
                             dom::BoundaryPoint{init.end_container, init.end_offset});
}

DomResult<dom::DocumentFragment*> ContextualFragment(Range& range, DomString markup) {
  return html::ParseRunnableFragment(range.StartContainer(), markup);
}

// The standard keeps detach() for old pages, and has it do nothing.
void Detach(ScriptObject&) {}

template <typename T>
T& NewTraverser(dom::Document&, dom::Node& root, std::optional<uint32_t> what_to_show,
                std::optional<dom::NodeFilter*> filter) {
  T& traverser = *Make<T>(root, what_to_show.value_or(UINT32_MAX), filter.value_or(nullptr));
  if (std::is_same_v<T, NodeIterator>) root.NodeDocument().AddFollower(traverser);
  return traverser;
}

Value FilterOf(Traverser& traverser) {
  const auto* filter = static_cast<ScriptNodeFilter*>(traverser.Filter());
  return filter ? Value(filter->Object()) : Value(v8::Null(v8::Isolate::GetCurrent()));
}

Selection* SelectionOfWindow(web::Window& window) { return Selection::Of(window.GetDocument()); }

// SHOW_ALL does not fit a row's number.
void AddShowAll(TemplateBuilder& builder) {
  builder.Template()->Set(builder.Data().Name("SHOW_ALL"),
                          v8::Integer::NewFromUnsigned(builder.Data().Isolate(), UINT32_MAX), v8::ReadOnly);
}

constexpr MemberSpec kTraverserMembers[] = {
    Readonly<&Traverser::Root>("root"),
    Readonly<&Traverser::WhatToShow>("whatToShow"),
    Readonly<FilterOf>("filter"),
};

constexpr MemberSpec kDocumentRangeMembers[] = {
    Method<Range::Create>("createRange"),
    Method<Selection::Of>("getSelection"),
    Method<input::CaretPosition::FromPoint>("caretPositionFromPoint"),
    Method<NewTraverser<TreeWalker>>("createTreeWalker"),
    Method<NewTraverser<NodeIterator>>("createNodeIterator"),
};

// A method of Selection, after which the focus follows.
template <auto kMethod>
struct ThenFocus;
template <typename Result, typename... Parameters, Result (Selection::*kMethod)(Parameters...)>
struct ThenFocus<kMethod> {
  static DomResult<void> Call(Selection& selection, Parameters... parameters) {
    DomResult<void> result;
    if constexpr (std::is_void_v<Result>) {
      (selection.*kMethod)(parameters...);
    } else {
      result = (selection.*kMethod)(parameters...);
    }
    if (result) input::FocusSelectedHost(selection);
    return result;
  }
};

// clang-format off
constexpr Interface kRangeInterfaces[] = {
    {"AbstractRange", kNoParent, kClass<AbstractRange>, {
        Readonly<&AbstractRange::StartContainer>("startContainer"),
        Readonly<&AbstractRange::StartOffset>("startOffset"),
        Readonly<&AbstractRange::EndContainer>("endContainer"),
        Readonly<&AbstractRange::EndOffset>("endOffset"),
        Readonly<&AbstractRange::IsCollapsed>("collapsed"),
    }},
    {"StaticRange", "AbstractRange", kParentClass, {Constructor<NewStaticRange>()}},
    {"Range", "AbstractRange", kClass<Range>, {
        Constructor<NewRange>(),
        Constant("START_TO_START", 0),
        Constant("START_TO_END", 1),
        Constant("END_TO_END", 2),
        Constant("END_TO_START", 3),
        Readonly<&Range::CommonAncestor>("commonAncestorContainer"),
        Method<&Range::SetStart>("setStart"),
        Method<&Range::SetEnd>("setEnd"),
        Method<&Range::SetBeside<true, false>>("setStartBefore"),
        Method<&Range::SetBeside<true, true>>("setStartAfter"),
        Method<&Range::SetBeside<false, false>>("setEndBefore"),
        Method<&Range::SetBeside<false, true>>("setEndAfter"),
        Method<&Range::Collapse>("collapse"),
        Method<&Range::SelectNode>("selectNode"),
        Method<&Range::SelectNodeContents>("selectNodeContents"),
        Method<&Range::CompareBoundaryPoints>("compareBoundaryPoints"),
        Method<&Range::DeleteContents>("deleteContents"),
        Method<&Range::ExtractContents>("extractContents"),
        Method<&Range::CloneContents>("cloneContents"),
        Method<&Range::InsertNode>("insertNode"),
        Method<&Range::SurroundContents>("surroundContents"),
        Method<&Range::CloneRange>("cloneRange"),
        Method<Detach>("detach"),
        Method<&Range::IsPointInRange>("isPointInRange"),
        Method<&Range::ComparePoint>("comparePoint"),
        Method<&Range::IntersectsNode>("intersectsNode"),
        Method<&Range::ToString>("toString"),
        Method<ContextualFragment>("createContextualFragment"),
        Method<layout::RangeClientRects>("getClientRects"),
        Method<layout::RangeBoundingRect>("getBoundingClientRect"),
    }},
    {"Selection", kNoParent, kClass<Selection>, {
        Readonly<&Selection::AnchorNode>("anchorNode"),
        Readonly<&Selection::AnchorOffset>("anchorOffset"),
        Readonly<&Selection::FocusNode>("focusNode"),
        Readonly<&Selection::FocusOffset>("focusOffset"),
        Readonly<&Selection::AnchorNode>("baseNode"),
        Readonly<&Selection::AnchorOffset>("baseOffset"),
        Readonly<&Selection::FocusNode>("extentNode"),
        Readonly<&Selection::FocusOffset>("extentOffset"),
        Readonly<&Selection::IsCollapsed>("isCollapsed"),
        Readonly<&Selection::RangeCount>("rangeCount"),
        Readonly<&Selection::Type>("type"),
        Readonly<&Selection::Direction>("direction"),
        Method<&Selection::RangeAt>("getRangeAt"),
        Method<ThenFocus<&Selection::AddRange>::Call>("addRange"),
        Method<&Selection::RemoveRange>("removeRange"),
        Method<&Selection::RemoveAllRanges>("removeAllRanges"),
        Method<&Selection::RemoveAllRanges>("empty"),
        Method<ThenFocus<&Selection::Collapse>::Call>("collapse"),
        Method<ThenFocus<&Selection::Collapse>::Call>("setPosition"),
        Method<&Selection::CollapseToStart>("collapseToStart"),
        Method<&Selection::CollapseToEnd>("collapseToEnd"),
        Method<ThenFocus<&Selection::Extend>::Call>("extend"),
        Method<ThenFocus<&Selection::SetBaseAndExtent>::Call>("setBaseAndExtent"),
        Method<ThenFocus<&Selection::SelectAllChildren>::Call>("selectAllChildren"),
        Method<&Selection::DeleteFromDocument>("deleteFromDocument"),
        Method<&Selection::ContainsNode>("containsNode"),
        Method<input::ModifySelection>("modify"),
        Method<input::SelectionText>("toString"),
    }},
    {"CaretPosition", kNoParent, kClass<input::CaretPosition>, {
        Readonly<&input::CaretPosition::OffsetNode>("offsetNode"),
        Readonly<&input::CaretPosition::Offset>("offset"),
        Method<&input::CaretPosition::GetClientRect>("getClientRect"),
    }},
    {"NodeFilter", kNoParent, kParentClass, {
        Constant("FILTER_ACCEPT", dom::NodeFilter::kAccept),
        Constant("FILTER_REJECT", dom::NodeFilter::kReject),
        Constant("FILTER_SKIP", dom::NodeFilter::kSkip),
        Special(AddShowAll),
        Constant("SHOW_ELEMENT", 0x1),
        Constant("SHOW_ATTRIBUTE", 0x2),
        Constant("SHOW_TEXT", 0x4),
        Constant("SHOW_CDATA_SECTION", 0x8),
        Constant("SHOW_ENTITY_REFERENCE", 0x10),
        Constant("SHOW_ENTITY", 0x20),
        Constant("SHOW_PROCESSING_INSTRUCTION", 0x40),
        Constant("SHOW_COMMENT", 0x80),
        Constant("SHOW_DOCUMENT", 0x100),
        Constant("SHOW_DOCUMENT_TYPE", 0x200),
        Constant("SHOW_DOCUMENT_FRAGMENT", 0x400),
        Constant("SHOW_NOTATION", 0x800),
    }},
    {"TreeWalker", kNoParent, kClass<TreeWalker>, {
        Includes(kTraverserMembers),
        Attribute<&Traverser::Current, &Traverser::SetCurrent>("currentNode"),
        Method<&TreeWalker::ParentNode>("parentNode"),
        Method<&TreeWalker::FirstChild>("firstChild"),
        Method<&TreeWalker::LastChild>("lastChild"),
        Method<&TreeWalker::PreviousSibling>("previousSibling"),
        Method<&TreeWalker::NextSibling>("nextSibling"),
        Method<&TreeWalker::PreviousNode>("previousNode"),
        Method<&TreeWalker::NextNode>("nextNode"),
    }},
    {"NodeIterator", kNoParent, kClass<NodeIterator>, {
        Includes(kTraverserMembers),
        Readonly<&Traverser::Current>("referenceNode"),
        Readonly<&NodeIterator::IsBeforeCurrent>("pointerBeforeReferenceNode"),
        Method<&NodeIterator::NextNode>("nextNode"),
        Method<&NodeIterator::PreviousNode>("previousNode"),
        Method<Detach>("detach"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable RangeInterfaces() { return kRangeInterfaces; }

void AddDocumentRanges(TemplateBuilder& builder) { builder.Add(Includes(kDocumentRangeMembers)); }
void AddWindowSelection(TemplateBuilder& builder) { builder.Add(Method<SelectionOfWindow>("getSelection")); }

}  // namespace bulkhead::bindings
