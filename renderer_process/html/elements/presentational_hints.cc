#include "renderer_process/html/elements/presentational_hints.h"

#include <algorithm>
#include <array>
#include <format>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

std::string PixelsText(uint32_t pixels) { return std::to_string(pixels) + "px"; }

// Page text goes into CSS only as a string, so that it cannot add declarations of its own.
std::string CssString(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool needs_escape = c == '"' || c == '\\' || (c >= 0 && c < ' ');
    needs_escape ? quoted += std::format("\\{:x} ", int{c}) : quoted += c;
  }
  return quoted + '"';
}

// Each function reads attributes of `element_` and adds the declarations that they stand for.
class HintCollector {
 public:
  HintCollector(const dom::Element& element, std::vector<dom::PresentationalHint>& hints)
      : element_(element), hints_(hints) {}

  void CollectHtml() {
    switch (element_.LocalName().Known()) {
      case "body"_name: return Body();
      case "font"_name: return Font();
      case "hr"_name: return HorizontalRule();
      case "table"_name: return Table();
      case "td"_name:
      case "th"_name: return Cell();
      case "tbody"_name:
      case "tfoot"_name:
      case "thead"_name:
      case "tr"_name: Length("height"_name, {"height"}); return TablePart();
      case "col"_name:
      case "colgroup"_name: Length("width"_name, {"width"}); return TablePart();
      case "caption"_name:
        return Keyword("align"_name) == "bottom" ? Add("caption-side", "bottom") : TextAlign(/*aligns_blocks=*/true);
      case "div"_name:
      case "p"_name: return TextAlign(/*aligns_blocks=*/true);
      case "input"_name:
        if (Keyword("type"_name) != "image") return;
        [[fallthrough]];
      case "img"_name:
      case "object"_name: ImageBorder(); return Embedded();
      case "iframe"_name:
        if (element_.Has("frameborder"_name) && Number("frameborder"_name).value_or(0) == 0) Add("border-width", "0");
        return Embedded();
      case "embed"_name:
      case "video"_name: return Embedded();
      case "marquee"_name: Color("bgcolor"_name, "background-color"); return Embedded();
      case "br"_name:
        return Choice("clear"_name, "clear", {{"left", "left"}, {"right", "right"}, {"all", "both"}, {"both", "both"}});
      case "ol"_name:
      case "ul"_name:
      case "li"_name: return ListType();
      case "pre"_name: return element_.Has("wrap"_name) ? Add("white-space", "pre-wrap") : void();
      case "textarea"_name: return Choice("wrap"_name, "white-space", {{"off", "pre"}});
      case "a"_name: return LinkColor();
      default: return TextAlign(/*aligns_blocks=*/false);
    }
  }

 private:
  using Choices = std::initializer_list<std::pair<std::string_view, const char*>>;

  void Add(std::string_view property, std::string value) { hints_.push_back({property, std::move(value)}); }

  std::string Keyword(KnownName name) const {
    const DomString* value = element_.FindAttribute(name);
    return value ? ToAsciiLower(TrimAsciiWhitespace(*value)).ToUtf8() : std::string();
  }
  std::optional<uint32_t> Number(KnownName name) const {
    return ParseNonNegativeInteger(element_.AttributeValue(name));
  }

  void Choice(KnownName name, std::string_view property, Choices choices) {
    if (!element_.Has(name)) return;
    const std::string keyword = Keyword(name);
    for (const auto& [candidate, value] : choices) {
      if (candidate == keyword) return Add(property, value);
    }
  }

  void Length(KnownName name, std::initializer_list<std::string_view> properties, bool allows_zero = true) {
    const DomString* value = element_.FindAttribute(name);
    const std::optional<Dimension> length = value ? ParseDimension(*value) : std::nullopt;
    if (!length || (length->value == 0 && !allows_zero)) return;
    for (const std::string_view property : properties) {
      Add(property, std::format("{}{}", length->value, length->is_percentage ? "%" : "px"));
    }
  }

  void Color(KnownName name, std::string_view property) {
    const DomString* value = element_.FindAttribute(name);
    if (const auto color = value ? ParseLegacyColor(*value) : std::nullopt)
      Add(property, std::format("#{:06x}", *color));
  }

  void Background() {
    Color("bgcolor"_name, "background-color");
    const DomString source = element_.AttributeValue("background"_name);
    const std::optional<Url> url = source.empty() ? std::nullopt : element_.NodeDocument().ParseUrl(source);
    if (url) Add("background-image", "url(" + CssString(url->Href()) + ")");
  }

  void TextAlign(bool aligns_blocks) {
    const char* center = aligns_blocks ? "-webkit-center" : "center";
    Choice("align"_name, "text-align",
           {{"left", aligns_blocks ? "-webkit-left" : "left"},
            {"right", aligns_blocks ? "-webkit-right" : "right"},
            {"center", center},
            {"middle", center},
            {"absmiddle", "center"},
            {"justify", "justify"}});
  }

  void Body() {
    Background();
    Color("text"_name, "color");
    for (const KnownName name : {"topmargin"_name, "marginheight"_name}) Length(name, {"margin-top", "margin-bottom"});
    for (const KnownName name : {"leftmargin"_name, "marginwidth"_name}) Length(name, {"margin-left", "margin-right"});
  }

  void LinkColor() {
    const dom::Element* body = element_.Has("href"_name) ? element_.NodeDocument().Body() : nullptr;
    if (body) HintCollector(*body, hints_).Color("link"_name, "color");
  }

  void Font() {
    Color("color"_name, "color");
    FontFace();
    // https://html.spec.whatwg.org/#rules-for-parsing-a-legacy-font-size
    constexpr std::array kSizes = {"x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"};
    const std::string size = Keyword("size"_name);
    if (const std::optional<int32_t> number = ParseInteger(DomStringView::Latin1(size))) {
      Add("font-size", kSizes[std::clamp<int64_t>(int64_t{*number} + (IsAsciiDigit(size.front()) ? 0 : 3), 1, 7) - 1]);
    }
  }

  void FontFace() {
    constexpr auto kGeneric =
        std::to_array<std::string_view>({"serif", "sans-serif", "monospace", "cursive", "fantasy"});
    const std::string face = element_.AttributeValue("face"_name).ToUtf8();
    std::string families;
    for (std::string_view family : Split(face, ',')) {
      family = Trim(family, " \t\n\f\r\"'");
      if (family.empty()) continue;
      if (!families.empty()) families += ',';
      families += std::ranges::contains(kGeneric, ToAsciiLower(family)) ? std::string(family) : CssString(family);
    }
    if (!families.empty()) Add("font-family", std::move(families));
  }

  void HorizontalRule() {
    Length("width"_name, {"width"});
    Choice("align"_name, "margin-left", {{"left", "0"}});
    Choice("align"_name, "margin-right", {{"right", "0"}});
    if (element_.Has("color"_name) || element_.Has("noshade"_name)) {
      Add("border-style", "solid");
      for (const std::string_view property : {"border-color", "background-color"}) {
        Add(property, "gray");
        Color("color"_name, property);
      }
    }
    // The size includes both borders.
    if (const std::optional<uint32_t> size = Number("size"_name)) {
      *size <= 1 ? Add("border-bottom-width", "0") : Add("height", PixelsText(*size - 2));
    }
  }

  void ListType() {
    // These alone are told apart by case.
    const DomString type = element_.AttributeValue("type"_name);
    const bool upper = !type.empty() && IsAsciiUpper(type[0]);
    if (!element_.IsHtml("ul"_name)) {
      Choice("type"_name, "list-style-type",
             {{"1", "decimal"},
              {"a", upper ? "upper-alpha" : "lower-alpha"},
              {"i", upper ? "upper-roman" : "lower-roman"}});
    }
    if (!element_.IsHtml("ol"_name)) {
      Choice("type"_name, "list-style-type",
             {{"none", "none"}, {"disc", "disc"}, {"circle", "circle"}, {"square", "square"}});
    }
  }

  void ImageBorder() {
    if (!element_.Has("border"_name)) return;
    Add("border-width", PixelsText(Number("border"_name).value_or(0)));
    Add("border-style", "solid");
  }

  // https://html.spec.whatwg.org/#attributes-for-embedded-content-and-images
  void Embedded() {
    Length("width"_name, {"width"});
    Length("height"_name, {"height"});
    Length("hspace"_name, {"margin-left", "margin-right"});
    Length("vspace"_name, {"margin-top", "margin-bottom"});
    Choice("align"_name, "float", {{"left", "left"}, {"right", "right"}});
    Choice("align"_name, "vertical-align",
           {{"left", "top"},
            {"right", "top"},
            {"top", "top"},
            {"texttop", "text-top"},
            {"absmiddle", "middle"},
            {"abscenter", "middle"},
            {"center", "middle"},
            {"middle", "-webkit-baseline-middle"},
            {"absbottom", "bottom"},
            {"bottom", "baseline"},
            {"baseline", "baseline"}});

    if (!element_.IsHtml("img"_name) && !element_.IsHtml("video"_name)) return;
    const std::optional<Dimension> width = ParseDimension(element_.AttributeValue("width"_name));
    const std::optional<Dimension> height = ParseDimension(element_.AttributeValue("height"_name));
    if (width && height && !width->is_percentage && !height->is_percentage) {
      Add("aspect-ratio", std::format("auto {} / {}", width->value, height->value));
    }
  }

  // A border attribute that is no number, as in <table border>, means 1.
  uint32_t TableBorderWidth() const { return element_.Has("border"_name) ? Number("border"_name).value_or(1) : 0; }

  // The border-style of cells that the table's `rules` asks for, or null.
  const char* RulesStyle() const {
    const std::string rules = Keyword("rules"_name);
    if (rules == "none" || rules == "groups") return "none";
    if (rules == "rows") return "solid none";
    if (rules == "cols") return "none solid";
    return rules == "all" ? "solid" : nullptr;
  }

  // https://html.spec.whatwg.org/#tables-2
  void Table() {
    Background();
    Length("width"_name, {"width"}, /*allows_zero=*/false);
    Length("height"_name, {"height"});
    if (const std::optional<uint32_t> spacing = Number("cellspacing"_name)) Add("border-spacing", PixelsText(*spacing));
    Choice("align"_name, "float", {{"left", "left"}, {"right", "right"}});
    for (const std::string_view side : {"margin-left", "margin-right"})
      Choice("align"_name, side, {{"center", "auto"}});

    Color("bordercolor"_name, "border-color");
    if (element_.Has("border"_name)) Add("border-width", PixelsText(TableBorderWidth()));
    if (RulesStyle()) {
      Add("border-collapse", "collapse");
      Add("border-style", "hidden");
    }
    if (TableBorderWidth() > 0) Add("border-style", element_.Has("bordercolor"_name) ? "solid" : "outset");
    if (!element_.Has("frame"_name)) return;
    if (!element_.Has("border"_name)) Add("border-width", "1px");
    Choice("frame"_name, "border-style",
           {{"void", "hidden"},
            {"above", "solid hidden hidden"},
            {"below", "hidden hidden solid"},
            {"hsides", "solid hidden"},
            {"vsides", "hidden solid"},
            {"lhs", "hidden hidden hidden solid"},
            {"rhs", "hidden solid hidden hidden"},
            {"box", "solid"},
            {"border", "solid"}});
  }

  void TablePart() {
    Background();
    TextAlign(/*aligns_blocks=*/true);
    Choice("valign"_name, "vertical-align",
           {{"top", "top"}, {"middle", "middle"}, {"bottom", "bottom"}, {"baseline", "baseline"}});
  }

  void Cell() {
    const dom::Element* table = element_.ParentElement();
    while (table && !table->IsHtml("table"_name)) table = table->ParentElement();
    if (table && table->HasAttributes()) HintCollector(*table, hints_).CellsOfTable();
    if (!element_.HasAttributes()) return;

    TablePart();
    Length("width"_name, {"width"}, /*allows_zero=*/false);
    Length("height"_name, {"height"}, /*allows_zero=*/false);
    const std::optional<Dimension> width = ParseDimension(element_.AttributeValue("width"_name));
    const bool width_wins =
        width && !width->is_percentage && width->value > 0 && element_.NodeDocument().InQuirksMode();
    if (element_.Has("nowrap"_name) && !width_wins) Add("white-space", "nowrap");
  }

  void CellsOfTable() {
    if (const std::optional<uint32_t> padding = Number("cellpadding"_name)) Add("padding", PixelsText(*padding));
    const char* style = RulesStyle();
    if (!style && TableBorderWidth() > 0) style = element_.Has("bordercolor"_name) ? "solid" : "inset";
    if (!style) return;
    Add("border-width", "1px");
    Add("border-style", style);
    Add("border-color", "inherit");
  }

  const dom::Element& element_;
  std::vector<dom::PresentationalHint>& hints_;
};

}  // namespace

void AddPresentationalHints(const dom::Element& element, std::vector<dom::PresentationalHint>& hints) {
  const bool is_cell = element.IsHtml("td"_name) || element.IsHtml("th"_name);
  if (!element.HasAttributes() && !is_cell) return;
  if (element.IsHtml()) HintCollector(element, hints).CollectHtml();
}

bool MayBePresentational(const Atom& name) {
  switch (name.Known()) {
    case "align"_name:
    case "background"_name:
    case "bgcolor"_name:
    case "border"_name:
    case "bordercolor"_name:
    case "cellpadding"_name:
    case "cellspacing"_name:
    case "clear"_name:
    case "color"_name:
    case "face"_name:
    case "frame"_name:
    case "frameborder"_name:
    case "height"_name:
    case "href"_name:
    case "hspace"_name:
    case "leftmargin"_name:
    case "marginheight"_name:
    case "marginwidth"_name:
    case "noshade"_name:
    case "nowrap"_name:
    case "rules"_name:
    case "size"_name:
    case "text"_name:
    case "topmargin"_name:
    case "type"_name:
    case "valign"_name:
    case "vspace"_name:
    case "width"_name:
    case "wrap"_name: return true;
    default: return false;
  }
}

}  // namespace bulkhead::html
