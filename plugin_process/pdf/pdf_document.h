#pragma once

#include <poppler/cpp/poppler-document.h>

#include <expected>
#include <memory>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "plugin_process/host/frame_builder.h"

namespace bulkhead::plugin {

// All that the viewer asks of Poppler.
class PdfDocument {
 public:
  // Tells Poppler where its fonts and tables are, and returns those places, for the sandbox.
  static std::vector<std::string> SetUpLibrary();
  // The error is a sentence for the reader.
  static std::expected<std::unique_ptr<PdfDocument>, std::string> Open(std::string bytes);

  explicit PdfDocument(std::string bytes);
  ~PdfDocument();

  std::string Title() const;
  // In CSS pixels, as they are to be shown. There is at least one.
  const std::vector<SizeF>& PageSizes() const { return page_sizes_; }
  // A part of a page that has been enlarged by `scale`. Null if it cannot be drawn.
  std::shared_ptr<const Tile> Render(size_t page_index, float scale, const Rect& part) const;

 private:
  const std::string bytes_;  // Poppler reads them in place.
  std::unique_ptr<poppler::document> document_;
  std::vector<SizeF> page_sizes_;
};

}  // namespace bulkhead::plugin
