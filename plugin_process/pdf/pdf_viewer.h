#pragma once

#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "plugin_process/host/plugin.h"
#include "plugin_process/pdf/pdf_document.h"

namespace bulkhead::plugin {

// A PDF's pages in a column, which scrolls and zooms. Its lengths are device pixels.
class PdfViewer final : public Instance {
 public:
  static Opened Open(std::string bytes, std::string_view fragment);

  PdfViewer(std::unique_ptr<PdfDocument> document, std::string_view fragment);

  std::string Title() const override { return document_->Title(); }
  void SetView(Size size, float scale) override;
  bool HandleInput(const proto::InputEvent& event) override;
  void Paint(FrameBuilder& frame) override;

 private:
  // A long document that is zoomed in is taller than an int or a float can measure.
  using Position = BasicPoint<double>;
  using Area = BasicRect<double>;
  // A page, and the corner of a part of it.
  using TileCache = std::map<std::tuple<size_t, int, int>, std::shared_ptr<const Tile>>;

  // Places the pages anew, and keeps the part of the document that is at `anchor` in the view there.
  void LayOut(Position anchor);
  void ZoomBy(float factor, Position anchor);
  void ScrollTo(Position offset);
  size_t PageAt(double y) const;
  void HandleMouse(const proto::MouseInput& mouse, bool has_control);
  void HandleKey(const std::string& key, uint32_t modifiers);
  // Empty if there is nothing to scroll.
  Rect ScrollThumb() const;
  void PaintPage(FrameBuilder& frame, size_t index, TileCache& last_tiles);

  std::unique_ptr<PdfDocument> document_;
  Size view_;
  float device_scale_ = 1;
  std::optional<float> chosen_zoom_;  // Without one, pages have their true size, or shrink to fit the width.
  float zoom_ = 1;
  std::optional<size_t> first_page_;  // Until the view has been taken there.
  std::vector<Area> pages_;
  BasicSize<double> extent_;
  Position offset_;
  std::optional<double> thumb_grip_;  // Where the thumb is held, while it is dragged.
  TileCache tiles_;                   // Those of the last frame.
};

}  // namespace bulkhead::plugin
