#pragma once

#include "renderer_process/bindings/interface.h"

// Rows that other interfaces take for their part in frames. Pass them to Special().
namespace bulkhead::bindings {

void AddWindowFrameMembers(TemplateBuilder& builder);    // Window: parent, open(), postMessage(), ...
void AddFrameOwnerMembers(TemplateBuilder& builder);     // <iframe> and <frame>: contentWindow, contentDocument
void AddDocumentFrameMembers(TemplateBuilder& builder);  // Document: open(), write(), domain, ...

}  // namespace bulkhead::bindings
