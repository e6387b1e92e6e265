#include "plugin_process/pdf/pdf_viewer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

#include "base/key_modifiers.h"

namespace bulkhead::plugin {
namespace {

constexpr uint32_t kDeskColor = 0xFF525659;
constexpr uint32_t kPaperColor = 0xFFFFFFFF;
constexpr uint32_t kThumbColor = 0xFF9AA0A6;
// In CSS pixels. The scroll bar lies in the margin.
constexpr double kMargin = 12;
constexpr double kShortestThumb = 24;
constexpr double kLineStep = 40;

constexpr float kMinZoom = 0.1f;
constexpr float kMaxZoom = 8;
constexpr float kZoomStep = 1.25f;
// Poppler reads the whole page for each tile, so they are as large as can be.
constexpr int kTileSide = proto::MAX_TILE_SIZE;

// As in "#page=3&zoom=150". https://www.rfc-editor.org/rfc/rfc8118#section-3
std::optional<unsigned> OpenParameter(std::string_view fragment, std::string_view prefix) {
  for (const auto part : std::views::split(fragment, '&')) {
    const std::string_view text(part);
    unsigned value = 0;
    if (text.starts_with(prefix)) std::from_chars(text.data() + prefix.size(), text.data() + text.size(), value);
    if (value > 0) return value;
  }
  return std::nullopt;
}

}  // namespace

Opened PdfViewer::Open(std::string bytes, std::string_view fragment) {
  return PdfDocument::Open(std::move(bytes)).transform([fragment](std::unique_ptr<PdfDocument> document) {
    return std::make_unique<PdfViewer>(std::move(document), fragment);
  });
}

PdfViewer::PdfViewer(std::unique_ptr<PdfDocument> document, std::string_view fragment)
    : document_(std::move(document)) {
  if (const auto page = OpenParameter(fragment, "page=")) {
    first_page_ = std::min<size_t>(*page, document_->PageSizes().size()) - 1;
  }
  if (const auto percent = OpenParameter(fragment, "zoom=")) chosen_zoom_ = static_cast<float>(*percent) / 100;
}

void PdfViewer::SetView(Size size, float scale) {
  view_ = size;
  device_scale_ = scale;
  LayOut({});
  if (first_page_) ScrollTo({0, pages_[*first_page_].y - std::round(kMargin * scale)});
}

void PdfViewer::LayOut(Position anchor) {
  const Position point = offset_ + anchor;
  const size_t anchored = PageAt(point.y);
  const std::optional<Area> before = pages_.empty() ? std::nullopt : std::optional(pages_[anchored]);

  const std::vector<SizeF>& sizes = document_->PageSizes();
  const double margin = std::round(kMargin * device_scale_);
  const float widest = std::ranges::max(sizes, {}, &SizeF::width).width * device_scale_;
  const float fitting = std::min(1.0f, static_cast<float>(view_.width - 2 * margin) / widest);
  zoom_ = std::clamp(chosen_zoom_.value_or(fitting), kMinZoom, kMaxZoom);
  extent_ = {std::max<double>(view_.width, std::round(widest * zoom_) + 2 * margin), margin};
  pages_.clear();
  tiles_.clear();
  for (const SizeF& size : sizes) {
    const double width = std::max(1.0f, std::round(size.width * device_scale_ * zoom_));
    const double height = std::max(1.0f, std::round(size.height * device_scale_ * zoom_));
    pages_.push_back({std::floor((extent_.width - width) / 2), extent_.height, width, height});
    extent_.height += height + margin;
  }

  if (!before || point == Position{}) return ScrollTo({});
  const Area& after = pages_[anchored];
  const double growth = after.height / before->height;
  ScrollTo(Position{after.x + (point.x - before->x) * growth, after.y + (point.y - before->y) * growth} - anchor);
}

void PdfViewer::ZoomBy(float factor, Position anchor) {
  chosen_zoom_ = zoom_ * factor;
  LayOut(anchor);
}

void PdfViewer::ScrollTo(Position offset) {
  const auto within = [](double wanted, double room) { return std::round(std::fmax(0, std::fmin(wanted, room))); };
  offset_ = {within(offset.x, extent_.width - view_.width), within(offset.y, extent_.height - view_.height)};
}

size_t PdfViewer::PageAt(double y) const {
  const auto next = std::ranges::upper_bound(pages_, y, {}, &Area::y);
  return next == pages_.begin() ? 0 : next - pages_.begin() - 1;
}

bool PdfViewer::HandleInput(const proto::InputEvent& event) {
  const std::pair before(offset_, zoom_);
  if (event.has_mouse()) HandleMouse(event.mouse(), event.modifiers() & kControlKey);
  if (event.has_key() && event.key().type() == proto::KeyInput::DOWN) HandleKey(event.key().key(), event.modifiers());
  if (before == std::pair(offset_, zoom_)) return false;
  first_page_.reset();
  return true;
}

void PdfViewer::HandleMouse(const proto::MouseInput& mouse, bool has_control) {
  const Position point = {mouse.x() * device_scale_, mouse.y() * device_scale_};
  if (mouse.type() == proto::MouseInput::WHEEL) {
    if (!has_control)
      return ScrollTo(offset_ + Position{mouse.delta_x() * device_scale_, mouse.delta_y() * device_scale_});
    if (mouse.delta_y() != 0) ZoomBy(mouse.delta_y() < 0 ? kZoomStep : 1 / kZoomStep, point);
    return;
  }
  const Rect thumb = ScrollThumb();
  if (mouse.type() == proto::MouseInput::PRESS && mouse.button() == 0 && point.x >= thumb.x) {
    thumb_grip_ = point.y >= thumb.y && point.y < thumb.Bottom() ? point.y - thumb.y : thumb.height / 2.0;
  } else if (mouse.type() != proto::MouseInput::MOVE) {
    thumb_grip_.reset();
  }
  if (!thumb_grip_ || thumb.IsEmpty() || thumb.height >= view_.height) return;
  ScrollTo({offset_.x, (point.y - *thumb_grip_) / (view_.height - thumb.height) * (extent_.height - view_.height)});
}

void PdfViewer::HandleKey(const std::string& key, uint32_t modifiers) {
  if (modifiers & kControlKey) {
    const Position centre = {view_.width / 2.0, view_.height / 2.0};
    if (key == "+" || key == "=") ZoomBy(kZoomStep, centre);
    if (key == "-") ZoomBy(1 / kZoomStep, centre);
    if (key == "0") {
      chosen_zoom_.reset();
      LayOut(centre);
    }
    return;
  }
  const double line = kLineStep * device_scale_;
  const double screen = view_.height * 0.875;
  const std::map<std::string_view, Position> steps = {{"ArrowDown", {0, line}},
                                                      {"ArrowUp", {0, -line}},
                                                      {"ArrowRight", {line, 0}},
                                                      {"ArrowLeft", {-line, 0}},
                                                      {"PageDown", {0, screen}},
                                                      {"PageUp", {0, -screen}},
                                                      {"End", {0, extent_.height}},
                                                      {"Home", {0, -extent_.height}},
                                                      {" ", {0, modifiers & kShiftKey ? -screen : screen}}};
  if (const auto step = steps.find(key); step != steps.end()) ScrollTo(offset_ + step->second);
}

Rect PdfViewer::ScrollThumb() const {
  if (extent_.height <= view_.height) return {};
  const double length = std::max(kShortestThumb * device_scale_, view_.height / extent_.height * view_.height);
  const double top = offset_.y / (extent_.height - view_.height) * (view_.height - length);
  const auto width = static_cast<int>((kMargin - 2) * device_scale_);
  return {view_.width - width, static_cast<int>(top), width, static_cast<int>(length)};
}

void PdfViewer::Paint(FrameBuilder& frame) {
  frame.Fill(Rect::At({}, view_), kDeskColor);
  TileCache last_tiles = std::exchange(tiles_, {});
  for (size_t index = PageAt(offset_.y); index < pages_.size() && pages_[index].y < offset_.y + view_.height; ++index) {
    PaintPage(frame, index, last_tiles);
  }
  frame.Fill(ScrollThumb(), kThumbColor);
}

void PdfViewer::PaintPage(FrameBuilder& frame, size_t index, TileCache& last_tiles) {
  const Area area = pages_[index].Translated(-offset_);
  const Point corner = {static_cast<int>(area.x), static_cast<int>(area.y)};
  const Rect page = {0, 0, static_cast<int>(area.width), static_cast<int>(area.height)};
  frame.Fill(page.Translated(corner), kPaperColor);
  const Rect seen = page.Intersection(Rect::At(-corner, view_));
  for (int y = seen.y / kTileSide * kTileSide; y < seen.Bottom(); y += kTileSide) {
    for (int x = seen.x / kTileSide * kTileSide; x < seen.Right(); x += kTileSide) {
      std::shared_ptr<const Tile> tile = last_tiles[{index, x, y}];
      if (!tile)
        tile = document_->Render(index, zoom_ * device_scale_, page.Intersection({x, y, kTileSide, kTileSide}));
      if (!tile) continue;
      tiles_[{index, x, y}] = tile;
      frame.Draw(std::move(tile), corner + Point{x, y});
    }
  }
}

}  // namespace bulkhead::plugin
