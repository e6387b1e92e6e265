// ARIAMixin, for Element and ElementInternals. https://w3c.github.io/aria/#ARIAMixin
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/element_references.h"
#include "renderer_process/html/custom/element_internals.h"

namespace bulkhead::bindings {
namespace {

// clang-format off
constexpr const char* kAriaMembers[] = {
    "role", "ariaActiveDescendantElement", "ariaAtomic", "ariaAutoComplete", "ariaBrailleLabel",
    "ariaBrailleRoleDescription", "ariaBusy", "ariaChecked", "ariaColCount", "ariaColIndex", "ariaColIndexText",
    "ariaColSpan", "ariaControlsElements", "ariaCurrent", "ariaDescribedByElements", "ariaDescription",
    "ariaDetailsElements", "ariaDisabled", "ariaErrorMessageElements", "ariaExpanded", "ariaFlowToElements",
    "ariaHasPopup", "ariaHidden", "ariaInvalid", "ariaKeyShortcuts", "ariaLabel", "ariaLabelledByElements", "ariaLevel",
    "ariaLive", "ariaModal", "ariaMultiLine", "ariaMultiSelectable", "ariaOrientation", "ariaOwnsElements",
    "ariaPlaceholder", "ariaPosInSet", "ariaPressed", "ariaReadOnly", "ariaRelevant", "ariaRequired",
    "ariaRoleDescription", "ariaRowCount", "ariaRowIndex", "ariaRowIndexText", "ariaRowSpan", "ariaSelected",
    "ariaSetSize", "ariaSort", "ariaValueMax", "ariaValueMin", "ariaValueNow", "ariaValueText",
};
// clang-format on

// One use of such a member. Its name gives both its attribute and its type.
struct AriaAccess {
  explicit AriaAccess(const CallInfo& info) {
    InstalledMember& member = IsolateData::From(info.GetIsolate()).MemberOf(info);
    const std::string_view name = member.spec.name;
    suffix = name.substr(std::min(name.find("Element"), name.size()));
    if (member.atom.empty()) {
      const std::string stem(name.substr(0, name.size() - suffix.size()));
      member.atom = Atom::FromUtf8(stem == "role" ? stem : "aria-" + stem.substr(4)).ToAsciiLower();
    }
    attribute = member.atom;
    auto* internals = TryUnwrapAs<html::ElementInternals>(info.GetIsolate(), info.This());
    viewer = internals ? &internals->Target() : &Unwrap<dom::Element>(info.GetIsolate(), info.This());
    holder = internals ? &internals->AriaDefaults() : viewer;
  }

  std::string_view suffix;
  Atom attribute;
  dom::Element* viewer;
  dom::Element* holder;
};

void GetAriaMember(const CallInfo& info) {
  const CallSite site(info);
  const auto [suffix, attribute, viewer, holder] = AriaAccess(info);
  if (suffix.empty()) return SetResult(site, info.GetReturnValue(), holder->GetAttributeNs({}, attribute));
  if (suffix == "Element")
    return SetResult(site, info.GetReturnValue(), dom::ReferencedElement(*holder, attribute, *viewer));
  SetResult(site, info.GetReturnValue(), dom::ReferencedElements(*holder, attribute, *viewer));
}

void SetAriaMember(const CallInfo& info) {
  const dom::ReactionScope reactions;
  CallSite site(info);
  const auto [suffix, attribute, viewer, holder] = AriaAccess(info);
  if (info[0]->IsNullOrUndefined()) return holder->RemoveAttributeValue(attribute);
  if (suffix.empty()) {
    if (DomString text; FromV8(site, info[0], text)) holder->SetAttributeValue(attribute, std::move(text));
  } else if (suffix == "Element") {
    if (dom::Element* one = nullptr; FromV8(site, info[0], one)) dom::SetReferencedElement(*holder, attribute, one);
  } else if (std::vector<dom::Element*> all; FromV8(site, info[0], all)) {
    dom::SetReferencedElements(*holder, attribute, all);
  }
}

}  // namespace

void AddAriaMembers(TemplateBuilder& builder) {
  for (const char* name : kAriaMembers)
    builder.Add({.kind = MemberSpec::Kind::kAttribute, .name = name, .call = GetAriaMember, .set = SetAriaMember});
}

}  // namespace bulkhead::bindings
