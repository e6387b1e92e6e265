// https://drafts.csswg.org/css-scrollbars-1/

#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css::grammar {

// https://drafts.csswg.org/css-overflow-3/#scrollbar-gutter-property
constexpr Grammar<ScrollbarGutter> kScrollbarGutter = {
    [](TokenStream& stream, ValueContext&) -> std::optional<ScrollbarGutter> {
      if (stream.TakeIdent("auto")) return ScrollbarGutter::kAuto;
      const bool starts_with_edges = stream.TakeIdent("both-edges");
      if (!stream.TakeIdent("stable")) return std::nullopt;
      return starts_with_edges || stream.TakeIdent("both-edges") ? ScrollbarGutter::kStableBothEdges
                                                                 : ScrollbarGutter::kStable;
    },
    [](const ScrollbarGutter& gutter, const ComputedStyle&) -> std::string {
      if (gutter == ScrollbarGutter::kAuto) return "auto";
      return gutter == ScrollbarGutter::kStable ? "stable" : "stable both-edges";
    }};

constexpr Grammar<SharedList<StyleColor>> kScrollbarColor = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<SharedList<StyleColor>> {
      if (stream.TakeIdent("auto")) return SharedList<StyleColor>();
      const std::optional<StyleColor> thumb = kColor.parse(stream, context);
      const std::optional<StyleColor> track = thumb ? kColor.parse(stream, context) : std::nullopt;
      if (!track) return std::nullopt;
      return SharedList<StyleColor>(std::vector{*thumb, *track});
    },
    [](const SharedList<StyleColor>& colors, const ComputedStyle& style) {
      std::string text = colors.empty() ? "auto" : "";
      for (const StyleColor& color : colors) AppendPart(text, kColor.serialize(color, style));
      return text;
    }};

}  // namespace bulkhead::css::grammar
