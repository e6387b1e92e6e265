#include "renderer_process/css/properties/background_shorthand.h"

#include <algorithm>
#include <array>

#include "renderer_process/css/properties/effect_grammar.h"

namespace bulkhead::css {
namespace {

// In the order of the shorthands' rows. A mask has its mode in place of the attachment, and each layer's operator in
// place of the colour.
enum LayerPart : uint8_t {
  kImagePart,
  kXPart,
  kYPart,
  kLayerSizePart,
  kRepeatPart,
  kAttachmentPart,
  kOriginPart,
  kClipPart,
  kColorPart,
};
using LayerText = std::array<std::string_view, kColorPart + 1>;
constexpr LayerText kInitialLayerText = {"none", "0%", "0%", "auto", "repeat", "scroll", "padding-box", "border-box"};
constexpr LayerText kInitialMaskText = {"none",         "0%",         "0%",         "auto", "repeat",
                                        "match-source", "border-box", "border-box", "add"};

std::string_view AxisText(TokenStream span) { return span.AtEnd() ? "center" : span.Source(); }

// The parts that a layer leaves out stay empty. The colour goes straight to `expansion`.
std::optional<LayerText> ConsumeBackgroundLayer(TokenStream& stream, Expansion& expansion, bool is_mask) {
  LayerText layer;
  const auto takes = [&](LayerPart part, const auto& grammar) {
    if (layer[part].empty()) {
      layer[part] = expansion.Span(grammar, stream).value_or(TokenStream()).Source();
      return !layer[part].empty();
    }
    return false;
  };
  do {
    if (const auto position = layer[kXPart].empty() ? ConsumePosition(stream, expansion.Context()) : std::nullopt) {
      layer[kXPart] = AxisText(position->x_span);
      layer[kYPart] = AxisText(position->y_span);
      if (stream.TakeDelim('/') && !takes(kLayerSizePart, grammar::kBackgroundSize)) return std::nullopt;
    } else if (!takes(kImagePart, grammar::kImageOrNone) && !takes(kRepeatPart, grammar::kBackgroundRepeat) &&
               !(is_mask ? takes(kAttachmentPart, grammar::kKeyword<MaskMode>)
                         : takes(kAttachmentPart, grammar::kKeyword<BackgroundAttachment>)) &&
               !takes(kOriginPart, grammar::kKeyword<BackgroundBox, BackgroundBox::kText>) &&
               !takes(kClipPart, grammar::kKeyword<BackgroundBox>) &&
               !(is_mask ? takes(kColorPart, grammar::kKeyword<MaskComposite>)
                         : !expansion.Has(kColorPart) && expansion.Consume(kColorPart, stream))) {
      return std::nullopt;
    }
  } while (!stream.AtEnd() && !stream.Peek().IsDelim(','));
  if (layer[kClipPart].empty()) layer[kClipPart] = layer[kOriginPart];
  return layer;
}

bool ExpandLayers(TokenStream& stream, Expansion& expansion, bool is_mask) {
  std::vector<LayerText> layers;
  do {
    // Only the last layer may have the colour.
    const auto layer = expansion.Has(kColorPart) ? std::nullopt : ConsumeBackgroundLayer(stream, expansion, is_mask);
    if (!layer) return false;
    layers.push_back(*layer);
  } while (stream.TakeDelim(','));

  const LayerText& initial = is_mask ? kInitialMaskText : kInitialLayerText;
  for (size_t part = 0; part < initial.size() && !initial[part].empty(); ++part) {
    if (layers.size() == 1 && layers[0][part].empty()) continue;
    std::string list;
    for (const LayerText& layer : layers) AppendPart(list, layer[part].empty() ? initial[part] : layer[part], ", ");
    expansion.SetText(part, std::move(list));
  }
  return true;
}

std::string JoinLayers(std::span<const std::string> values) {
  std::vector<std::string> layers(SplitLayers(values[kImagePart]).size());
  for (size_t part = 0; part < values.size(); ++part) {
    const std::vector<std::string> items = SplitLayers(values[part]);
    for (size_t i = 0; i < layers.size() && !values[part].empty(); ++i) {
      AppendPart(layers[i], items[i % items.size()], part == kLayerSizePart ? " / " : " ");
    }
  }
  std::string text;
  for (const std::string& layer : layers) AppendPart(text, layer, ", ");
  return text;
}

}  // namespace

std::vector<std::string> SplitLayers(const std::string& list) {
  const TokenList tokens(list);
  std::vector<std::string> layers;
  for (const TokenStream& layer : tokens.Stream().SplitAtCommas()) layers.emplace_back(layer.Source());
  return layers;
}

bool ExpandBackground(TokenStream& stream, Expansion& expansion) { return ExpandLayers(stream, expansion, false); }

std::string JoinBackground(std::span<const std::string> values) {
  std::string text = JoinLayers(values.first(kColorPart));
  if (!values[kColorPart].empty()) AppendPart(text, values[kColorPart]);
  return text;
}

bool ExpandMask(TokenStream& stream, Expansion& expansion) { return ExpandLayers(stream, expansion, true); }

std::string JoinMask(std::span<const std::string> values) { return JoinLayers(values); }

bool ExpandBackgroundPosition(TokenStream& stream, Expansion& expansion) {
  std::string xs;
  std::string ys;
  do {
    const std::optional<ParsedPosition> position = ConsumePosition(stream, expansion.Context());
    if (!position) return false;
    AppendPart(xs, AxisText(position->x_span), ", ");
    AppendPart(ys, AxisText(position->y_span), ", ");
  } while (stream.TakeDelim(','));
  expansion.SetText(0, std::move(xs));
  expansion.SetText(1, std::move(ys));
  return true;
}

std::string JoinBackgroundPosition(std::span<const std::string> values) {
  const std::vector<std::string> xs = SplitLayers(values[0]);
  const std::vector<std::string> ys = SplitLayers(values[1]);
  std::string text;
  for (size_t i = 0; i < std::max(xs.size(), ys.size()); ++i) {
    AppendPart(text, xs[i % xs.size()] + " " + ys[i % ys.size()], ", ");
  }
  return text;
}

}  // namespace bulkhead::css
