// PlatformWindow on SDL 3. It only copies pixels: the GPU process has done all the compositing.

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/ascii.h"
#include "base/key_modifiers.h"
#include "base/message_loop.h"
#include "base/ui_pump.h"
#include "base/unicode.h"
#include "base/weak_ptr.h"
#include "browser_process/ui/platform_window.h"
#include "browser_process/ui/sdl/sdl_keys.h"

namespace bulkhead::browser {
namespace {

// In CSS pixels, as in Chromium.
constexpr double kWheelStep = 120;

SDL_SystemCursor CursorNamed(std::string_view name) {
  constexpr auto kCursors = std::to_array<std::pair<SDL_SystemCursor, std::string_view>>({
      {SDL_SYSTEM_CURSOR_POINTER, "pointer"},
      {SDL_SYSTEM_CURSOR_TEXT, "text vertical-text"},
      {SDL_SYSTEM_CURSOR_WAIT, "wait"},
      {SDL_SYSTEM_CURSOR_PROGRESS, "progress"},
      {SDL_SYSTEM_CURSOR_CROSSHAIR, "crosshair cell"},
      {SDL_SYSTEM_CURSOR_MOVE, "move all-scroll grab grabbing"},
      {SDL_SYSTEM_CURSOR_NOT_ALLOWED, "not-allowed no-drop"},
      {SDL_SYSTEM_CURSOR_EW_RESIZE, "ew-resize e-resize w-resize col-resize"},
      {SDL_SYSTEM_CURSOR_NS_RESIZE, "ns-resize n-resize s-resize row-resize"},
      {SDL_SYSTEM_CURSOR_NWSE_RESIZE, "nwse-resize nw-resize se-resize"},
      {SDL_SYSTEM_CURSOR_NESW_RESIZE, "nesw-resize ne-resize sw-resize"},
  });
  for (const auto& [cursor, names] : kCursors) {
    if (std::ranges::contains(Split(names, ' '), name)) return cursor;
  }
  return SDL_SYSTEM_CURSOR_DEFAULT;
}

// A protobuf string must be valid.
std::string ValidText(const char* text) { return Utf16ToUtf8(Utf8ToUtf16(text)); }

class SdlWindow final : public PlatformWindow {
 public:
  SdlWindow(const SdlLibrary& sdl, SDL_Window* window, std::optional<float> scale)
      : sdl_(sdl), window_(window), scale_(scale), socket_(fcntl(sdl.DisplaySocketOf(window), F_DUPFD_CLOEXEC, 0)) {
    sdl_.StartTextInput(window_);
    UiPump::Current().AddEventSource(UniqueFd(socket_), [this](int) { ReadEvents(); });
    ReadEventsSoon();
  }

  ~SdlWindow() override {
    UiPump::Current().RemoveEventSource(socket_);
    sdl_.DestroyWindow(window_);
    sdl_.Quit();
  }

  void SetDelegate(Delegate* delegate) override { delegate_ = delegate; }
  float Scale() const override { return scale_.value_or(std::max(sdl_.GetWindowDisplayScale(window_), 0.5f)); }

  Size PixelSize() const override {
    Size size;
    sdl_.GetWindowSizeInPixels(window_, &size.width, &size.height);
    return size;
  }

  // Only the rows that have changed go to the display server.
  void Present(Size size, std::span<const uint32_t> pixels) override {
    SDL_Surface* surface = sdl_.GetWindowSurface(window_);
    if (!surface) return;
    const int width = std::min(size.width, surface->w);
    const auto source = [&](int row) { return &pixels[static_cast<size_t>(row) * size.width]; };
    const auto target = [&](int row) { return static_cast<char*>(surface->pixels) + row * surface->pitch; };
    const auto is_same = [&](int row) {
      return has_picture_ && std::memcmp(source(row), target(row), std::min(width * 4, surface->pitch)) == 0;
    };
    int top = 0;
    int bottom = std::min(size.height, surface->h);
    while (top < bottom && is_same(top)) ++top;
    while (top < bottom && is_same(bottom - 1)) --bottom;
    if (top == bottom) return;
    const SDL_Rect changed = {0, top, width, bottom - top};
    sdl_.ConvertPixels(width, changed.h, SDL_PIXELFORMAT_XRGB8888, source(top), size.width * 4, surface->format,
                       target(top), surface->pitch);
    sdl_.UpdateWindowSurfaceRects(window_, &changed, 1);
    has_picture_ = true;
    ReadEventsSoon();
  }

  void SetTitle(const std::string& title) override {
    if (std::exchange(title_, title) == title) return;
    sdl_.SetWindowTitle(window_, ValidText(title.c_str()).c_str());
    ReadEventsSoon();
  }

  void SetCursor(std::string_view name) override {
    if (std::exchange(cursor_name_, name) == name) return;
    name == "none" ? sdl_.HideCursor() : sdl_.ShowCursor();
    const SDL_SystemCursor kind = CursorNamed(name);
    if (!cursors_[kind]) cursors_[kind] = sdl_.CreateSystemCursor(kind);
    sdl_.SetCursor(cursors_[kind]);
    ReadEventsSoon();
  }

  void ToggleFullscreen() override {
    sdl_.SetWindowFullscreen(window_, !(sdl_.GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN));
    ReadEventsSoon();
  }

  void Raise() override {
    sdl_.RaiseWindow(window_);
    ReadEventsSoon();
  }

  std::string ReadClipboard() override {
    const std::unique_ptr<char, decltype(sdl_.free)> text(sdl_.GetClipboardText(), sdl_.free);
    ReadEventsSoon();
    return text ? text.get() : "";
  }

  void WriteClipboard(const std::string& text) override {
    sdl_.SetClipboardText(text.c_str());
    ReadEventsSoon();
  }

  std::string DownloadsFolder() const override {
    if (const char* folder = sdl_.GetUserFolder(SDL_FOLDER_DOWNLOADS)) return folder;
    const char* home = sdl_.GetUserFolder(SDL_FOLDER_HOME);
    return home ? std::string(home) + "Downloads" : "";
  }

 private:
  // While a call waits for the display server, it takes events off the socket, and those would wake nobody.
  void ReadEventsSoon(TimeDelta delay = {}) {
    if (std::exchange(will_read_, true)) return;
    MessageLoop::Current().Runner().PostDelayed(delay, weak_factory_.Guard([this] {
      will_read_ = false;
      ReadEvents();
    }));
  }

  void ReadEvents() {
    sdl_.PumpEvents();
    for (SDL_Event event; delegate_ && sdl_.PeepEvents(&event, 1, SDL_GETEVENT, SDL_EVENT_FIRST, SDL_EVENT_LAST) > 0;) {
      Dispatch(event);
    }
    // Wayland leaves it to its clients to repeat a key.
    if (is_key_held_ && sdl_.GetCurrentVideoDriver() == std::string_view("wayland"))
      ReadEventsSoon(std::chrono::milliseconds(10));
  }

  void Dispatch(const SDL_Event& event) {
    proto::InputEvent input;
    input.set_modifiers(modifiers_);
    switch (event.type) {
      case SDL_EVENT_WINDOW_CLOSE_REQUESTED: return delegate_->OnCloseRequested();
      case SDL_EVENT_DROP_FILE: return delegate_->OnFileDropped(event.drop.data);
      case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED: has_picture_ = false; [[fallthrough]];
      case SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED: return delegate_->OnResized();
      case SDL_EVENT_WINDOW_EXPOSED:
        if (has_picture_) sdl_.UpdateWindowSurface(window_);
        return ReadEventsSoon();
      case SDL_EVENT_WINDOW_FOCUS_GAINED:
      case SDL_EVENT_WINDOW_FOCUS_LOST:
        modifiers_ = ModifiersOf(sdl_.GetModState());
        return delegate_->OnFocusChanged(event.type == SDL_EVENT_WINDOW_FOCUS_GAINED);
      case SDL_EVENT_KEY_DOWN:
      case SDL_EVENT_KEY_UP: FillKey(input, event.key); break;
      case SDL_EVENT_TEXT_INPUT: input.set_inserted_text(ValidText(event.text.text)); break;
      case SDL_EVENT_TEXT_EDITING: FillComposition(*input.mutable_composition(), event.edit); break;
      case SDL_EVENT_MOUSE_MOTION: FillMouse(input, proto::MouseInput::MOVE, event.motion.x, event.motion.y); break;
      case SDL_EVENT_WINDOW_MOUSE_LEAVE: FillMouse(input, proto::MouseInput::LEAVE, -1, -1); break;
      case SDL_EVENT_MOUSE_BUTTON_DOWN:
      case SDL_EVENT_MOUSE_BUTTON_UP: FillButton(input, event.button); break;
      case SDL_EVENT_MOUSE_WHEEL: FillWheel(input, event.wheel); break;
      default: return;
    }
    delegate_->OnInput(std::move(input));
  }

  void FillKey(proto::InputEvent& input, const SDL_KeyboardEvent& event) {
    is_key_held_ = event.down;
    input.set_modifiers(modifiers_ = ModifiersOf(event.mod));
    proto::KeyInput& key = *input.mutable_key() = TranslateKey(sdl_, event);
    // The text belongs to the key, so that a page which cancels the one has cancelled the other.
    SDL_Event next;
    if (!event.down || sdl_.PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_EVENT_KEY_DOWN, SDL_EVENT_TEXT_INPUT) <= 0) return;
    if (next.type != SDL_EVENT_TEXT_INPUT || !key.text().empty()) return;
    sdl_.PeepEvents(&next, 1, SDL_GETEVENT, SDL_EVENT_TEXT_INPUT, SDL_EVENT_TEXT_INPUT);
    key.set_key(ValidText(next.text.text));
    if (!(modifiers_ & (kControlKey | kMetaKey))) key.set_text(key.key());
  }

  static void FillComposition(proto::Composition& composition, const SDL_TextEditingEvent& event) {
    composition.set_text(ValidText(event.text));
    // SDL counts characters, and the web counts UTF-16 units.
    const std::u16string units = Utf8ToUtf16(composition.text());
    const auto offset_of = [&units](int characters) {
      size_t offset = 0;
      for (; offset < units.size() && characters != 0; --characters)
        offset += (units[offset] & 0xFC00) == 0xD800 ? 2 : 1;
      return offset;
    };
    composition.set_selection_start(offset_of(event.start));
    composition.set_selection_end(offset_of(event.start + std::max(event.length, 0)));
  }

  proto::MouseInput& FillMouse(proto::InputEvent& input, proto::MouseInput::Type type, float x, float y) const {
    proto::MouseInput& mouse = *input.mutable_mouse();
    mouse.set_type(type);
    mouse.set_x(x * sdl_.GetWindowPixelDensity(window_));
    mouse.set_y(y * sdl_.GetWindowPixelDensity(window_));
    mouse.set_button(-1);
    mouse.set_buttons(buttons_);
    return mouse;
  }

  void FillButton(proto::InputEvent& input, const SDL_MouseButtonEvent& event) {
    constexpr std::array<uint32_t, 6> kBitOfButton = {0, 1, 4, 2, 8, 16};
    const uint32_t bit = event.button < kBitOfButton.size() ? kBitOfButton[event.button] : 0;
    buttons_ = event.down ? buttons_ | bit : buttons_ & ~bit;
    proto::MouseInput& mouse =
        FillMouse(input, event.down ? proto::MouseInput::PRESS : proto::MouseInput::RELEASE, event.x, event.y);
    mouse.set_button(event.button - 1);
    mouse.set_click_count(event.clicks);
    // An input method shows its candidates near the last click, which is usually in the field.
    const SDL_Rect place = {static_cast<int>(event.x), static_cast<int>(event.y), 1, 16};
    if (event.down) sdl_.SetTextInputArea(window_, &place, 0);
  }

  void FillWheel(proto::InputEvent& input, const SDL_MouseWheelEvent& event) const {
    proto::MouseInput& mouse = FillMouse(input, proto::MouseInput::WHEEL, event.mouse_x, event.mouse_y);
    const bool is_sideways = modifiers_ & kShiftKey && event.x == 0;
    mouse.set_delta_x(kWheelStep * (is_sideways ? -event.y : event.x));
    mouse.set_delta_y(is_sideways ? 0 : kWheelStep * -event.y);
  }

  const SdlLibrary sdl_;
  SDL_Window* const window_;
  const std::optional<float> scale_;
  const int socket_;  // The pump owns it.
  Delegate* delegate_ = nullptr;
  std::string title_;
  std::array<SDL_Cursor*, SDL_SYSTEM_CURSOR_COUNT> cursors_ = {};
  std::string cursor_name_;
  // As they were at the event that is being dispatched. SDL's own state is that of the last that it has read.
  uint32_t modifiers_ = 0;
  uint32_t buttons_ = 0;
  bool is_key_held_ = false;
  bool has_picture_ = false;  // The window's surface holds what is on the screen.
  bool will_read_ = false;
  WeakPtrFactory<SdlWindow> weak_factory_{this};
};

}  // namespace

std::expected<std::unique_ptr<PlatformWindow>, std::string> PlatformWindow::Open(Size size,
                                                                                 std::optional<float> scale) {
  const std::expected<SdlLibrary, std::string> sdl = SdlLibrary::Load();
  if (!sdl) return std::unexpected(sdl.error());
  sdl->SetAppMetadata("Bulkhead", BULKHEAD_VERSION, "bulkhead");
  // SDL's defaults suit games.
  for (const auto& [hint, value] : {std::pair(SDL_HINT_VIDEO_DRIVER, "x11,wayland"),
                                    {SDL_HINT_NO_SIGNAL_HANDLERS, "1"},
                                    {SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1"},
                                    {SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0"},
                                    {SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1"},
                                    {SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4"},
                                    {SDL_HINT_IME_IMPLEMENTED_UI, "composition"}}) {
    sdl->SetHint(hint, value);
  }
  if (!sdl->Init(SDL_INIT_VIDEO)) return std::unexpected(sdl->GetError());
  // SDL can hand pixels to X11 as they are, but to Wayland only through a graphics driver.
  if (sdl->GetCurrentVideoDriver() == std::string_view("x11")) sdl->SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
  const SDL_DisplayID screen = sdl->GetPrimaryDisplay();
  const float units = scale.value_or(std::max(sdl->GetDisplayContentScale(screen), 1.0f));
  SDL_Rect room = {0, 0, INT32_MAX, INT32_MAX};
  sdl->GetDisplayUsableBounds(screen, &room);
  SDL_Window* window = sdl->CreateWindow("Bulkhead", std::min(static_cast<int>(size.width * units), room.w),
                                         std::min(static_cast<int>(size.height * units), room.h),
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
  const bool can_draw = window && sdl->GetWindowSurface(window);
  if (!can_draw || sdl->DisplaySocketOf(window) < 0) {
    const std::string error = can_draw ? "it is neither X11 nor Wayland" : sdl->GetError();
    sdl->Quit();
    return std::unexpected(error);
  }
  sdl->SetWindowMinimumSize(window, static_cast<int>(320 * units), static_cast<int>(160 * units));
  return std::make_unique<SdlWindow>(*sdl, window, scale);
}

}  // namespace bulkhead::browser
