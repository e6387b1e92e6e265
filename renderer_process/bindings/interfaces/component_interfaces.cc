// Custom elements, shadow roots and slots.

#include "renderer_process/bindings/custom_elements/script_registry.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/html/markup_insertion.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, ElementDefinitionOptions& out) {
  return Dictionary(site, value).Read("extends", out.extends).Ok();
}

bool FromV8(CallSite& site, Value value, dom::ShadowRootMode& out) {
  return EnumFromV8(site, value, {"open", "closed"}, out);
}

bool FromV8(CallSite& site, Value value, dom::SlotAssignmentMode& out) {
  return EnumFromV8(site, value, {"named", "manual"}, out);
}

bool FromV8(CallSite& site, Value value, dom::ShadowRootInit& out) {
  return Dictionary(site, value)
      .Read("clonable", out.clonable)
      .Read("delegatesFocus", out.delegates_focus)
      .Require("mode", out.mode)
      .Read("serializable", out.serializable)
      .Read("slotAssignment", out.slot_assignment)
      .Ok();
}

bool FromV8(CallSite& site, Value value, html::GetHtmlOptions& out) {
  return Dictionary(site, value)
      .Read("serializableShadowRoots", out.serializable_shadow_roots)
      .Read("shadowRoots", out.shadow_roots)
      .Ok();
}

struct AssignedNodesOptions {
  bool flatten = false;
};

bool FromV8(CallSite& site, Value value, AssignedNodesOptions& out) {
  return Dictionary(site, value).Read("flatten", out.flatten).Ok();
}

namespace {

using dom::ShadowRoot;

dom::CustomElementRegistry& RegistryOf(web::Window& window) { return ScriptRegistry::Of(window.GetDocument()); }

ShadowRoot* OpenShadowRoot(dom::Element& host) {
  ShadowRoot* root = host.GetShadowRoot();
  return root && !root->IsClosed() ? root : nullptr;
}

dom::Element* OpenAssignedSlot(dom::Node& node) {
  dom::Element* slot = dom::SlotAssignment::SlotOf(node);
  return slot && !dom::ContainingShadowRoot(*slot)->IsClosed() ? slot : nullptr;
}

// As in Chromium. Editors inside components count on it.
dom::Selection* SelectionOfShadowRoot(ShadowRoot& root) { return dom::Selection::Of(root.NodeDocument()); }

std::string_view ModeOf(ShadowRoot& root) { return root.IsClosed() ? "closed" : "open"; }

std::string_view SlotAssignmentOf(ShadowRoot& root) {
  return root.Options().slot_assignment == dom::SlotAssignmentMode::kManual ? "manual" : "named";
}

template <bool dom::ShadowRootInit::* kOption>
bool OptionOf(ShadowRoot& root) {
  return root.Options().*kOption;
}

template <bool kElementsOnly>
std::vector<dom::Node*> AssignedTo(dom::Element& slot, const AssignedNodesOptions& options) {
  std::vector<dom::Node*> nodes = dom::SlotAssignment::AssignedNodes(slot, options.flatten);
  if (kElementsOnly) std::erase_if(nodes, [](const dom::Node* node) { return !node->IsElement(); });
  return nodes;
}

DomResult<void> AssignToSlot(dom::Element& slot, const std::vector<dom::Node*>& nodes) {
  for (const dom::Node* node : nodes) {
    if (!node->IsElement() && !node->IsText())
      return Fail(DomError::kTypeError, "Only elements and text can be assigned.");
  }
  dom::SlotAssignment::AssignManually(slot, nodes);
  return {};
}

constexpr MemberSpec kMarkupMembers[] = {
    Attribute<html::SerializeChildren, html::SetInnerHtml>("innerHTML"),
    Method<html::GetHtml>("getHTML"),
    Method<html::SetHtmlUnsafe>("setHTMLUnsafe"),
};

constexpr MemberSpec kShadowHostMembers[] = {
    Method<ShadowRoot::Attach>("attachShadow"),
    Readonly<OpenShadowRoot>("shadowRoot"),
    ReflectTokens("part", "part"),
    Includes(kMarkupMembers),
    Special(AddSlottable),
};

// clang-format off
constexpr Interface kComponentInterfaces[] = {
    {"CustomElementRegistry", kNoParent, kClass<ScriptRegistry>, {
        Method<&ScriptRegistry::Define>("define"),
        Method<&ScriptRegistry::Get>("get"),
        Method<&ScriptRegistry::GetName>("getName"),
        Method<&ScriptRegistry::WhenDefined>("whenDefined"),
        Method<&ScriptRegistry::UpgradeTree>("upgrade"),
    }},
    {"ShadowRoot", "DocumentFragment", kClass<ShadowRoot>, {
        Readonly<ModeOf>("mode"),
        Readonly<SlotAssignmentOf>("slotAssignment"),
        Readonly<OptionOf<&dom::ShadowRootInit::clonable>>("clonable"),
        Readonly<OptionOf<&dom::ShadowRootInit::delegates_focus>>("delegatesFocus"),
        Readonly<OptionOf<&dom::ShadowRootInit::serializable>>("serializable"),
        Readonly<&ShadowRoot::Host>("host"),
        Readonly<dom::FocusedElementIn>("activeElement"),
        Method<SelectionOfShadowRoot>("getSelection"),
        Method<layout::ElementFromPoint>("elementFromPoint"),
        Method<layout::ElementsFromPoint>("elementsFromPoint"),
        EventHandler("onslotchange"),
        Includes(kMarkupMembers),
        Special(AddStyleSheets),
    }},
    {"HTMLSlotElement", "HTMLElement", kParentClass, {
        Reflect("name"),
        Method<AssignedTo<false>>("assignedNodes"),
        Method<AssignedTo<true>>("assignedElements"),
        Variadic<AssignToSlot>("assign"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable ComponentInterfaces() { return kComponentInterfaces; }

void AddCustomElements(TemplateBuilder& builder) { builder.Add(Readonly<RegistryOf>("customElements")); }
void AddShadowHost(TemplateBuilder& builder) { builder.Add(Includes(kShadowHostMembers)); }
void AddSlottable(TemplateBuilder& builder) { builder.Add(Readonly<OpenAssignedSlot>("assignedSlot")); }

}  // namespace bulkhead::bindings
