#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "base/url/url.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/values/viewport.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::dom {
class Document;
class Element;
class Node;
}  // namespace bulkhead::dom

namespace bulkhead::text {
struct WebFace;
}

namespace bulkhead::css {

class StyleScope;
class TextCache;
struct AtRule;

// The measures of a style's first font that the units ex, ch and lh need, in pixels.
struct FontUnits {
  float x_height = 0;
  float zero_advance = 0;
  float normal_line_height = 0;
};

// The properties for which getComputedStyle() reports what layout used.
// https://drafts.csswg.org/cssom/#resolved-values
struct UsedBox {
  SizeF border_box;
  SizeF gutter = {};  // What scroll bars take from the content box.
  Sides<float> margin;
  Sides<float> padding;
  Sides<float> inset;      // Read only for a positioned box.
  bool is_inline = false;  // Width and height do not apply to it.

  SharedList<UsedTracks> tracks = {};  // A grid's columns and rows.
};

// Style's way up to layout.
class StyleClient {
 public:
  // StyleOf() now gives another object for `element` or one of its pseudo-elements. `stage` may be kNone. It is
  // kBoxTree when the element first gets a style, and then its descendants are not reported.
  virtual void StyleChanged(dom::Element& element, Stage stage) = 0;
  // An image or a font has loaded. `stage` is kLayout for a font, generated content or a list marker, otherwise kPaint.
  virtual void StyleImageLoaded(Stage stage) = 0;
  // Reads only the font properties of `style`, which is still being made: it must not set `cached_font`.
  virtual FontUnits FontUnitsOf(const ComputedStyle& style) = 0;
  // Brings layout up to date. Absent if the element has no box.
  virtual std::optional<UsedBox> UsedBoxOf(dom::Element& element) = 0;
  // Runs layout if any style depends on it, through a query container.
  virtual void SettleContainers() {}

 protected:
  ~StyleClient() = default;
};

// A document's style sheets, and the computed styles of its elements.
class StyleEngine final : public GcObject {
 public:
  static StyleEngine& From(dom::Document& document);

  explicit StyleEngine(dom::Document& document);
  ~StyleEngine() override;
  void Trace(Visitor* visitor) const override;

  // Layout's engine, which lives as long as the document.
  void SetClient(StyleClient* client);
  StyleClient* Client() const;
  void SetViewport(SizeF size);
  SizeF Viewport() const;
  // Whether the media type is `print` instead of `screen`.
  void SetPrinting(bool is_print);
  // Until this is called, scroll bars take no room and are not painted.
  void SetShowsScrollbars(bool shows);
  // How many of the device's pixels a CSS pixel is across.
  void SetDeviceScale(float scale);
  void SetMedia(const MediaSettings& media);
  float DeviceScale() const;

  // Gives a connected <style> its sheet, in place of any that it had. Sheets apply in their owners' tree order.
  // `media` is the attribute. `done(ok)` is called, perhaps at once, when all imports have arrived, but never
  // once the sheet has been removed or replaced.
  using SheetCallback = std::move_only_function<void(bool ok)>;
  void SetInlineSheet(dom::Element& owner, const DomString& text, DomStringView media, SheetCallback done);
  // The same for a <link rel=stylesheet>. The engine fetches it, checks its type and decodes it.
  void SetLinkedSheet(dom::Node& owner, const Url& url, DomStringView media, SheetCallback done);
  void SetSheetMedia(dom::Node& owner, DomStringView media);
  void RemoveSheet(dom::Node& owner);

  StyleScope& DocumentScope();
  // For the document or a shadow root, whose list of active sheets may now be another.
  void SheetsChanged(dom::Node& root);

  // The @font-face, @keyframes and @property rules that apply, in order, as of the last UpdateStyle(). Those of
  // shadow trees come last. The version changes whenever the list does.
  std::span<const std::shared_ptr<const AtRule>> AtRules() const;
  uint64_t AtRulesVersion() const;

  // Layout reports the content box of each query container. True if styles may now be different.
  bool SetContainerSize(dom::Element& container, SizeF size);

  // Recomputes the styles that changes since the last call can have affected. Cheap when there are none.
  // It starts to fetch the images that those styles use, and they delay the load event.
  void UpdateStyle();
  // The load event is about to fire.
  void DocumentLoaded();

  // Whether a media query list, as in matchMedia() or <source media>, holds now.
  bool MatchesMedia(DomStringView query_list) const;

  // Updates style, and gives the element's or pseudo-element's even if it is not rendered. Null outside the document.
  StylePtr ComputedStyleOf(dom::Element& element, PseudoElement pseudo);

  // The style that an element would have as a child of `parent`, as in the copy that SVG's <use> shows. Styles must be
  // up to date.
  StylePtr StyleUnder(dom::Element& element, const ComputedStyle* parent, PseudoElement pseudo = PseudoElement::kNone);

  // Hands the @font-face rules to the FontFaceSet, without restyling.
  void UpdateFontRules();
  const text::WebFonts& GetWebFonts() const;
  void SetWebFaces(std::vector<std::shared_ptr<const text::WebFace>> faces);

  TextCache& Texts();

 private:
  struct Parts;

  Member<dom::Document> document_;
  std::unique_ptr<Parts> parts_;
};

// The style as of the last UpdateStyle(). Null inside a `display: none` element and outside the document, and for a
// pseudo-element that is not generated: ::before and ::after need content, ::marker a list item, ::placeholder an
// <input> or <textarea> with that attribute.
const ComputedStyle* StyleOf(const dom::Element& element, PseudoElement pseudo = PseudoElement::kNone);

}  // namespace bulkhead::css
