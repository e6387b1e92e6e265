#pragma once

#include "renderer_process/dom/document.h"
#include "renderer_process/inspector/protocol.h"

// The DOM and Page domains' questions about where things are. Points are in the viewport of the outermost frame that
// this renderer has around the node, which is what a client's session stands for.
namespace bulkhead::inspector {

Outcome<> GetContentQuads(dom::Node& node);
Outcome<> GetBoxModel(dom::Node& node);
Outcome<> ScrollIntoViewIfNeeded(dom::Node& node);
json::object GetLayoutMetrics(dom::Document& document);

}  // namespace bulkhead::inspector
