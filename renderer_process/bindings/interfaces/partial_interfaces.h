// Rows that an interface takes from a mixin, or from another standard. Pass them to Special().
#pragma once

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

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

void AddCustomElements(TemplateBuilder& builder);  // Window
void AddAriaMembers(TemplateBuilder& builder);     // Element, ElementInternals
void AddShadowHost(TemplateBuilder& builder);      // Element: attachShadow(), innerHTML, ...
void AddSlottable(TemplateBuilder& builder);       // Element, Text
void AddStyleSheets(TemplateBuilder& builder);     // Document, ShadowRoot
void AddOwnedSheet(TemplateBuilder& builder);      // <style>, <link>

void AddPopover(TemplateBuilder& builder);  // HTMLElement
void AddFormValidation(TemplateBuilder& builder);
void AddControlValidation(TemplateBuilder& builder);

void AddInputFiles(TemplateBuilder& builder);

void AddTextSelection(TemplateBuilder& builder);   // <input>, <textarea>
void AddPointerCapture(TemplateBuilder& builder);  // Element
void AddMouseEventView(TemplateBuilder& builder);  // pageX, offsetX, ...
void AddInputNumber(TemplateBuilder& builder);     // valueAsNumber, stepUp(), ...
void AddFocus(TemplateBuilder& builder);
void AddDocumentEditing(TemplateBuilder& builder);   // execCommand(), ...
void AddNavigatorDevices(TemplateBuilder& builder);  // clipboard, ...
void AddDocumentRanges(TemplateBuilder& builder);
void AddWindowSelection(TemplateBuilder& builder);
void AddXPathEvaluator(TemplateBuilder& builder);  // Document

// Window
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
