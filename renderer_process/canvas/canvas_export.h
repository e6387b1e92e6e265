#pragma once

// A canvas as a file. https://html.spec.whatwg.org/multipage/canvas.html#serialising-bitmaps-to-a-file

#include <optional>
#include <string>

#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::canvas {

// PNG, unless `type` is that of JPEG or WebP. `quality` is for those two, from 0 to 1.
DomResult<std::string> ToDataUrl(html::HtmlCanvasElement& canvas, const std::optional<std::string>& type,
                                 std::optional<double> quality);
DomResult<void> ToBlob(html::HtmlCanvasElement& canvas, web::ScriptRealm& realm, Callback<void(web::Blob*)>& callback,
                       const std::optional<std::string>& type, std::optional<double> quality);

}  // namespace bulkhead::canvas
