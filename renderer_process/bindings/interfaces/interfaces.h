// Each file in this folder has one table of interfaces.
#pragma once

#include <span>

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

using InterfaceTable = std::span<const Interface>;

InterfaceTable AnimationInterfaces();
InterfaceTable AudioInterfaces();
InterfaceTable CanvasInterfaces();
InterfaceTable ImageBitmapInterfaces();
InterfaceTable TimingInterfaces();
InterfaceTable CollectionInterfaces();
InterfaceTable ConsoleInterfaces();
InterfaceTable CssomInterfaces();
InterfaceTable DatabaseInterfaces();
InterfaceTable DocumentInterfaces();
InterfaceTable ElementInterfaces();
InterfaceTable EncodingInterfaces();
InterfaceTable EventInterfaces();
InterfaceTable EventTargetInterfaces();
InterfaceTable FetchInterfaces();
InterfaceTable FileInterfaces();
InterfaceTable FontInterfaces();
InterfaceTable FrameInterfaces();
InterfaceTable GeometryInterfaces();
InterfaceTable HtmlElementInterfaces();
InterfaceTable HtmlEmbeddedInterfaces();
InterfaceTable HtmlFormInterfaces();
InterfaceTable HtmlTableInterfaces();
InterfaceTable IteratorInterfaces();
InterfaceTable MessagingInterfaces();
InterfaceTable NodeInterfaces();
InterfaceTable PerformanceInterfaces();
InterfaceTable SchedulingInterfaces();
InterfaceTable SecurityInterfaces();
InterfaceTable StorageInterfaces();
InterfaceTable StreamInterfaces();
InterfaceTable SvgInterfaces();
InterfaceTable UrlInterfaces();
InterfaceTable WindowInterfaces();
InterfaceTable WorkerInterfaces();
InterfaceTable XhrInterfaces();

// clang-format off
inline constexpr InterfaceTable (*kInterfaceTables[])() = {
    AnimationInterfaces,
    AudioInterfaces,
    CanvasInterfaces, ImageBitmapInterfaces, TimingInterfaces,
    CollectionInterfaces,
    ConsoleInterfaces,
    CssomInterfaces,
    DatabaseInterfaces,
    DocumentInterfaces,
    ElementInterfaces,
    EncodingInterfaces,
    EventInterfaces,
    EventTargetInterfaces,
    FetchInterfaces,
    FileInterfaces,
    FontInterfaces,
    FrameInterfaces,
    GeometryInterfaces,
    HtmlElementInterfaces,
    HtmlEmbeddedInterfaces,
    HtmlFormInterfaces,
    HtmlTableInterfaces,
    IteratorInterfaces,
    MessagingInterfaces,
    NodeInterfaces,
    PerformanceInterfaces,
    SchedulingInterfaces,
    SecurityInterfaces,
    StorageInterfaces,
    StreamInterfaces,
    SvgInterfaces,
    UrlInterfaces,
    WindowInterfaces,
    WorkerInterfaces,
    XhrInterfaces,
};
// clang-format on

// Rows that the DOM's interfaces take from other standards. Pass them to Special().
void AddElementCssomView(TemplateBuilder& builder);      // Element: getBoundingClientRect(), scrollTop, ...
void AddHtmlElementCssomView(TemplateBuilder& builder);  // HTMLElement: offsetWidth, ...
void AddDocumentCssomView(TemplateBuilder& builder);     // Document: elementFromPoint(), ...
void AddInlineStyle(TemplateBuilder& builder);           // HTMLElement, SVGElement, MathMLElement: style
void AddDocumentView(TemplateBuilder& builder);          // Document: defaultView, location

void AddAnimatable(TemplateBuilder& builder);
void AddDocumentAnimations(TemplateBuilder& builder);
void AddDocumentFonts(TemplateBuilder& builder);  // Document: fonts
void AddCanvasDrawing(TemplateBuilder& builder);  // HTMLCanvasElement: getContext(), ...
void AddParentNode(TemplateBuilder& builder);
void AddChildNode(TemplateBuilder& builder);
void AddElementSiblings(TemplateBuilder& builder);
void AddElementQueries(TemplateBuilder& builder);

// And those that Window takes.
void AddGlobalScopeMembers(TemplateBuilder& builder);
void AddCreateImageBitmap(TemplateBuilder& builder);
void AddFetchTiming(TemplateBuilder& builder);
void AddBeacon(TemplateBuilder& builder);
void AddFetch(TemplateBuilder& builder);
void AddIdleCallbacks(TemplateBuilder& builder);
void AddIndexedDb(TemplateBuilder& builder);
void AddScheduler(TemplateBuilder& builder);
void AddWindowCssom(TemplateBuilder& builder);
void AddWindowCssomView(TemplateBuilder& builder);

}  // namespace bulkhead::bindings
