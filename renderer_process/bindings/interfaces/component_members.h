#pragma once
#include "renderer_process/bindings/interfaces/interfaces.h"

// Rows that other interfaces take from shadow trees, custom elements and style sheets. Pass them to Special().
namespace bulkhead::bindings {

InterfaceTable ComponentInterfaces();
InterfaceTable DeviceInterfaces();
InterfaceTable InteractiveInterfaces();
InterfaceTable InternalsInterfaces();
InterfaceTable ObserverInterfaces();
InterfaceTable StyleSheetInterfaces();
InterfaceTable RangeInterfaces();
InterfaceTable TransferInterfaces();
InterfaceTable XmlInterfaces();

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

}  // namespace bulkhead::bindings
