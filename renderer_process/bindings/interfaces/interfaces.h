// Each file in this folder has one table of interfaces.
#pragma once

#include <span>

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

using InterfaceTable = std::span<const Interface>;

InterfaceTable ConsoleInterfaces();
InterfaceTable CssomInterfaces();
InterfaceTable EncodingInterfaces();
InterfaceTable EventTargetInterfaces();
InterfaceTable FetchInterfaces();
InterfaceTable GeometryInterfaces();
InterfaceTable IteratorInterfaces();
InterfaceTable MessagingInterfaces();
InterfaceTable PerformanceInterfaces();
InterfaceTable UrlInterfaces();
InterfaceTable WindowInterfaces();
InterfaceTable XhrInterfaces();

// clang-format off
inline constexpr InterfaceTable (*kInterfaceTables[])() = {
    ConsoleInterfaces,
    CssomInterfaces,
    EncodingInterfaces,
    EventTargetInterfaces,
    FetchInterfaces,
    GeometryInterfaces,
    IteratorInterfaces,
    MessagingInterfaces,
    PerformanceInterfaces,
    UrlInterfaces,
    WindowInterfaces,
    XhrInterfaces,
};
// clang-format on

// Rows that the DOM's interfaces take from other standards. Pass them to Special().
void AddElementCssomView(TemplateBuilder& builder);      // Element: getBoundingClientRect(), scrollTop, ...
void AddHtmlElementCssomView(TemplateBuilder& builder);  // HTMLElement: offsetWidth, ...
void AddDocumentCssomView(TemplateBuilder& builder);     // Document: elementFromPoint(), ...
void AddInlineStyle(TemplateBuilder& builder);           // HTMLElement, SVGElement, MathMLElement: style
void AddDocumentView(TemplateBuilder& builder);          // Document: defaultView, location

// And those that Window takes.
void AddGlobalScopeMembers(TemplateBuilder& builder);
void AddFetch(TemplateBuilder& builder);
void AddWindowCssom(TemplateBuilder& builder);
void AddWindowCssomView(TemplateBuilder& builder);

}  // namespace bulkhead::bindings
