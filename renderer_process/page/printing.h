#pragma once

#include <expected>
#include <string>

#include "base/geometry.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::dom {
class Document;
}

namespace bulkhead::page {

// Lays the document out for paper, with its print styles, until it is destroyed.
class PrintLayout {
 public:
  PrintLayout(dom::Document& document, const proto::PrintSettings& settings);
  ~PrintLayout();
  PrintLayout(const PrintLayout&) = delete;
  PrintLayout& operator=(const PrintLayout&) = delete;

  std::expected<std::string, std::string> ToPdf() const;

 private:
  dom::Document& document_;
  const proto::PrintSettings& settings_;
  const SizeF screen_size_;
  const PointF screen_scroll_;
  float points_per_pixel_;
};

}  // namespace bulkhead::page
