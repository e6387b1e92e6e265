#include "renderer_process/platform/svg_syntax.h"

#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "base/ascii.h"
#include "renderer_process/platform/path_geometry.h"

namespace bulkhead {
namespace {

// Each step also skips the spaces, and one comma, after what it takes.
class SvgScanner {
 public:
  explicit SvgScanner(std::string_view text) : rest_(TrimAsciiWhitespace(text)) {}

  bool AtEnd() const { return rest_.empty(); }
  char Peek() const { return rest_.empty() ? '\0' : rest_.front(); }

  bool Take(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    Skip(word.size());
    return true;
  }

  std::optional<float> Number() {
    const std::optional<float> number = BareNumber();
    if (number) Skip(0);
    return number;
  }

  std::optional<SvgLength> Length() {
    static constexpr std::pair<std::string_view, SvgLength> kUnits[] = {{"px", {1}},
                                                                        {"%", {1, SvgLength::Unit::kPercent}},
                                                                        {"em", {1, SvgLength::Unit::kEm}},
                                                                        {"ex", {0.5f, SvgLength::Unit::kEm}},
                                                                        {"rem", {16}},
                                                                        {"pt", {4.0f / 3}},
                                                                        {"pc", {16}},
                                                                        {"in", {96}},
                                                                        {"cm", {96 / 2.54f}},
                                                                        {"mm", {96 / 25.4f}},
                                                                        {"", {1}}};
    const std::optional<float> number = BareNumber();
    for (const auto& [name, unit] : kUnits) {
      if (number && Take(name)) return SvgLength{*number * unit.value, unit.unit};
    }
    return std::nullopt;
  }

 private:
  std::optional<float> BareNumber() {
    const std::string_view digits = rest_.substr(Peek() == '+');
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || !std::isfinite(static_cast<float>(number))) return std::nullopt;
    rest_.remove_prefix(end - rest_.data());
    return static_cast<float>(number);
  }

  void Skip(size_t count) {
    rest_ = TrimAsciiWhitespace(rest_.substr(count));
    if (Peek() == ',') rest_ = TrimAsciiWhitespace(rest_.substr(1));
  }

  std::string_view rest_;
};

// False if they are not all there.
bool ReadPathArguments(SvgScanner& scanner, char command, std::array<float, 7>& values) {
  constexpr std::string_view kCommands = "zhvmltsqca";
  constexpr std::array<size_t, 10> kCounts = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
  if (!kCommands.contains(command)) return false;
  for (size_t index = 0; index < kCounts[kCommands.find(command)]; ++index) {
    // An arc's two flags are single digits, which need nothing between them.
    const bool is_flag = command == 'a' && (index == 3 || index == 4);
    const std::optional<float> value = !is_flag            ? scanner.Number()
                                       : scanner.Take("0") ? 0
                                       : scanner.Take("1") ? std::optional(1.0f)
                                                           : std::nullopt;
    if (!value) return false;
    values[index] = *value;
  }
  return true;
}

std::optional<AffineTransform> TransformNamed(std::string_view name, const std::vector<float>& values) {
  const size_t count = values.size();
  if (count == 0) return std::nullopt;
  const float angle = values[0] * std::numbers::pi_v<float> / 180;
  if (name == "matrix" && count == 6)
    return AffineTransform{values[0], values[1], values[2], values[3], values[4], values[5]};
  if (name == "translate" && count <= 2) return AffineTransform::Translation(values[0], count == 2 ? values[1] : 0);
  if (name == "scale" && count <= 2) return AffineTransform{.a = values[0], .d = values.back()};
  if (name == "skewX" && count == 1) return AffineTransform{.c = std::tan(angle)};
  if (name == "skewY" && count == 1) return AffineTransform{.b = std::tan(angle)};
  if (name != "rotate" || (count != 1 && count != 3)) return std::nullopt;
  const PointF center = count == 3 ? PointF{values[1], values[2]} : PointF();
  return AffineTransform{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle), center.x, center.y} *
         AffineTransform::Translation(-center.x, -center.y);
}

}  // namespace

std::vector<float> ParseSvgNumbers(std::string_view text) {
  std::vector<float> numbers;
  for (SvgScanner scanner(text); const std::optional<float> number = scanner.Number();) numbers.push_back(*number);
  return numbers;
}

std::vector<SvgLength> ParseSvgLengths(std::string_view text) {
  std::vector<SvgLength> lengths;
  for (SvgScanner scanner(text); const std::optional<SvgLength> length = scanner.Length();) lengths.push_back(*length);
  return lengths;
}

std::optional<RectF> ParseViewBox(std::string_view text) {
  const std::vector<float> numbers = ParseSvgNumbers(text);
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) return std::nullopt;
  return RectF{numbers[0], numbers[1], numbers[2], numbers[3]};
}

Path ParsePathData(std::string_view text) {
  Path path;
  PathBuilder builder(path);
  SvgScanner scanner(text);
  char letter = '\0';
  char previous = '\0';
  PointF control;  // The last curve's, which a smooth one mirrors.
  for (std::array<float, 7> values{}; !scanner.AtEnd(); previous = ToAsciiLower(letter)) {
    // Further numbers repeat the command, but a move goes on as lines.
    if (IsAsciiAlpha(scanner.Peek())) {
      letter = scanner.Peek();
      scanner.Take({&letter, 1});
    } else if (previous == 'm' || previous == 'z') {
      letter = letter == 'M' ? 'L' : letter == 'm' ? 'l' : '\0';
    }
    const char command = ToAsciiLower(letter);
    if ((path.IsEmpty() && command != 'm') || !ReadPathArguments(scanner, command, values)) break;
    const PointF at = builder.CurrentPoint();
    const PointF origin = letter == command ? at : PointF();
    const auto point = [&](size_t index) { return origin + PointF{values[index], values[index + 1]}; };
    const auto mirrored = [&](std::string_view after) { return after.contains(previous) ? at + at - control : at; };
    switch (command) {
      case 'm': builder.MoveTo(point(0)); break;
      case 'l': builder.LineTo(point(0)); break;
      case 'h': builder.LineTo({origin.x + values[0], at.y}); break;
      case 'v': builder.LineTo({at.x, origin.y + values[0]}); break;
      case 'c': builder.CubicTo(point(0), control = point(2), point(4)); break;
      case 'q': builder.QuadraticTo(control = point(0), point(2)); break;
      case 't': builder.QuadraticTo(control = mirrored("qt"), point(0)); break;
      case 's':
        builder.CubicTo(mirrored("cs"), point(0), point(2));
        control = point(0);
        break;
      case 'a': builder.ArcTo({values[0], values[1]}, values[2], values[3] != 0, values[4] != 0, point(5)); break;
      default: builder.Close();
    }
  }
  return path;
}

AffineTransform ParseTransformList(std::string_view text) {
  AffineTransform whole;
  for (size_t open = text.find('('); open != std::string_view::npos; open = text.find('(')) {
    const size_t close = text.find(')', open);
    if (close == std::string_view::npos) return {};
    const std::optional<AffineTransform> step = TransformNamed(
        Trim(text.substr(0, open), " \t\r\n,"), ParseSvgNumbers(text.substr(open + 1, close - open - 1)));
    if (!step) return {};
    whole = whole * *step;
    text.remove_prefix(close + 1);
  }
  return whole;
}

AffineTransform FitViewBox(const RectF& view_box, std::string_view fit, SizeF viewport) {
  AffineTransform transform = {.a = viewport.width / view_box.width, .d = viewport.height / view_box.height};
  if (!fit.contains("none"))
    transform.a = transform.d =
        fit.contains("slice") ? std::max(transform.a, transform.d) : std::min(transform.a, transform.d);
  const auto share = [fit](std::string_view min, std::string_view max) {
    return fit.contains(min) ? 0 : fit.contains(max) ? 1 : 0.5f;
  };
  transform.e = (viewport.width - view_box.width * transform.a) * share("xMin", "xMax") - view_box.x * transform.a;
  transform.f = (viewport.height - view_box.height * transform.d) * share("YMin", "YMax") - view_box.y * transform.d;
  return transform;
}

}  // namespace bulkhead
