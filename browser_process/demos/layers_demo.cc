// --demo=layers. The tab is on a display with no window, and all that is reported is read from the pictures that the
// GPU process draws for it.

#include <format>

#include "base/base64.h"
#include "browser_process/demos/demo_stage.h"
#include "browser_process/demos/demos.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/screenshot.h"
#include "browser_process/terminal.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kLayersPage =
#include "browser_process/demos/layers_page.html.inc"
    ;

class LayersDemo final : TabObserver {
 public:
  explicit LayersDemo(const Settings& settings) : browser_(settings), tab_(browser_.OpenTab()) {
    tab_.AddObserver(*this);
  }

  bool Run() {
    Go("");
    if (!WaitUntil([this] { return is_loaded_; }) || !Frame().Renderer()) return false;
    const SurfaceRef surface = {Frame().Renderer()->Id(), Frame().Id(), {}, 0};
    browser_.Gpu().Connect(*Frame().Renderer());
    browser_.Gpu().Show(surface.surface, {surface}, [this](const std::optional<ShownFrame>& shown) {
      if (shown) Look(*shown);
    });
    if (!WaitUntil([this] { return seen_.frames > 0; })) return false;
    PrintLine("A red box crosses the page in half a second.");
    return Cross("left") && Cross("transform") && Hang(surface);
  }

 private:
  struct Seen {
    int frames = 0;
    uint64_t rastered_tiles = 0;
    ptrdiff_t box_x = 0;
    int ruler_end = 0;
  };

  void OnLoadFinished(const LoadOutcome&) override { is_loaded_ = true; }
  void OnConsoleMessage(std::string_view text) override { message_ = text; }

  FrameHost& Frame() { return tab_.MainFrame(); }
  // No element has such a name, so the page does not scroll.
  void Go(const std::string& step) {
    message_.clear();
    Frame().Navigate({.url = *Url::Parse("data:text/html;base64," + Base64Encode(kLayersPage) + "#!" + step)});
  }

  void Look(const ShownFrame& shown) {
    const std::span<const uint32_t> row = shown.pixels.first(shown.size.width);
    seen_ = {seen_.frames + 1, shown.rastered_tiles, std::ranges::find(row, 0xffff0000) - row.begin()};
    for (int y = 0; y < shown.size.height; ++y) {
      if (shown.pixels[static_cast<size_t>(y) * shown.size.width] == 0xff0000ff) seen_.ruler_end = y + 1;
    }
  }

  bool Cross(const std::string& property) {
    const Seen before = seen_;
    Go(property);
    if (!WaitUntil([this] { return message_ == "moved" && seen_.box_x == 0; })) return false;
    return PrintLine(std::format("  by {:<11}{:>3} frames, {:>3} tiles repainted", property + ":",
                                 seen_.frames - before.frames, seen_.rastered_tiles - before.rastered_tiles));
  }

  bool ShowLayers() {
    const auto layers = std::make_shared<std::optional<std::string>>();
    DumpLayers(Frame(), {}, [layers](const auto& text) { *layers = text.value_or(""); });
    return WaitUntil([&] { return layers->has_value(); }) && PrintLine('\n' + **layers);
  }

  bool Hang(const SurfaceRef& surface) {
    PrintLine("\nNow the box moves by transform, and the main thread runs for (;;);");
    Go("hang");
    if (!WaitUntil([this] { return message_ == "hanging"; }) || !WaitUntil([this] { return seen_.box_x > 0; }))
      return false;
    const Seen before = seen_;
    if (!WaitFor(std::chrono::seconds(1)) || !WaitUntil([&] { return seen_.box_x != before.box_x; })) return false;
    PrintLine(std::format("  In 1 s the compositor thread makes {} frames, and moves the box from x={} to x={}.",
                          seen_.frames - before.frames, before.box_x, seen_.box_x));
    browser_.Gpu().Scroll(surface, {0, 50});
    if (!WaitUntil([&] { return seen_.ruler_end != before.ruler_end; }) || !Frame().Renderer()) return false;
    PrintLine(std::format("  Asked to scroll, it moves the page up by {} pixels.", before.ruler_end - seen_.ruler_end));
    PrintLine("\nThe script is stopped, and the main thread lists the layers.");
    Frame().Renderer()->InterruptScript();
    return ShowLayers();
  }

  bool is_loaded_ = false;
  std::string message_;
  Seen seen_;
  Browser browser_;
  Tab& tab_;
};

}  // namespace

bool RunLayersDemo(const Settings& wanted) {
  Settings settings = wanted;
  settings.viewport = Settings().viewport;
  settings.device_scale_factor = 1;
  settings.shows_layer_borders = false;
  settings.virtual_time_budget_ms.reset();
  return LayersDemo(settings).Run();
}

}  // namespace bulkhead::browser
