// https://drafts.csswg.org/cssom/
#include <utility>

#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

using css::StyleDeclaration;

css::PropertyId PropertyOf(const CallInfo& info) {
  return static_cast<css::PropertyId>(IsolateData::From(info.GetIsolate()).MemberOf(info).spec.number);
}

void GetCssProperty(const CallInfo& info) {
  SetResult(CallSite(info), info.GetReturnValue(),
            Unwrap<StyleDeclaration>(info.GetIsolate(), info.This()).Get(PropertyOf(info)));
}

void SetCssProperty(const CallInfo& info) {
  CallSite site(info);
  DomString value;
  if (!FromV8(site, info[0], value)) return;
  SetResult(site, info.GetReturnValue(),
            Unwrap<StyleDeclaration>(site.Isolate(), info.This()).Set(PropertyOf(info), value));
}

// `marginTop`, `margin-top` and all the others come from the table of properties.
void AddCssProperties(TemplateBuilder& builder) {
  for (const css::PropertyAttribute& attribute : css::PropertyAttributes()) {
    builder.Add({.kind = MemberSpec::Kind::kAttribute,
                 .name = attribute.name.c_str(),
                 .call = GetCssProperty,
                 .set = SetCssProperty,
                 .number = std::to_underlying(attribute.property),
                 .flags = kNullIsEmpty});
  }
}

StyleDeclaration& ComputedStyleOf(web::Window&, dom::Element& element, std::optional<Nullable<DomString>> pseudo) {
  return css::GetComputedStyle(element, std::move(pseudo));
}

// clang-format off
constexpr Interface kCssomInterfaces[] = {
    {"CSSStyleDeclaration", kNoParent, kClass<StyleDeclaration>, {
        Attribute<&StyleDeclaration::CssText, &StyleDeclaration::SetCssText>("cssText"),
        Readonly<&StyleDeclaration::Length>("length"),
        Readonly<&StyleDeclaration::ParentRule>("parentRule"),
        Method<&StyleDeclaration::Item>("item"),
        Method<&StyleDeclaration::GetPropertyValue>("getPropertyValue"),
        Method<&StyleDeclaration::GetPropertyPriority>("getPropertyPriority"),
        Method<&StyleDeclaration::SetProperty>("setProperty", kNullIsEmpty),
        Method<&StyleDeclaration::RemoveProperty>("removeProperty"),
        IndexedGetter<&StyleDeclaration::Length, &StyleDeclaration::Item>(),
        Special(AddCssProperties),
    }},
    {"CSS", kNoParent, kParentClass, {
        Static<css::Supports>("supports"),
        Static<css::Escape>("escape"),
    }, InterfaceKind::kNamespace},
};
// clang-format on

}  // namespace

InterfaceTable CssomInterfaces() { return kCssomInterfaces; }

void AddInlineStyle(TemplateBuilder& builder) { builder.Add(Forwarding<css::InlineStyle>("style", "cssText")); }

void AddWindowCssom(TemplateBuilder& builder) { builder.Add(Method<ComputedStyleOf>("getComputedStyle")); }

}  // namespace bulkhead::bindings
