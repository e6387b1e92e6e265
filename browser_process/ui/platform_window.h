#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/geometry.h"
#include "proto/input.pb.h"

namespace bulkhead::browser {

// A window of the desktop, which knows nothing of pages. Its events come through this thread's UI pump, so it costs
// nothing while there are none. Positions and sizes are in the screen's own pixels.
class PlatformWindow {
 public:
  class Delegate {
   public:
    virtual void OnInput(proto::InputEvent event) = 0;
    // Its size or its scale has changed.
    virtual void OnResized() = 0;
    virtual void OnFocusChanged(bool has_focus) = 0;
    virtual void OnFileDropped(const std::string& path) = 0;
    virtual void OnCloseRequested() = 0;

   protected:
    ~Delegate() = default;
  };

  // `size` is in CSS pixels, and shrinks to fit the screen. Without a `scale` the desktop's holds.
  static std::expected<std::unique_ptr<PlatformWindow>, std::string> Open(Size size, std::optional<float> scale);
  virtual ~PlatformWindow() = default;

  virtual void SetDelegate(Delegate* delegate) = 0;
  virtual Size PixelSize() const = 0;
  // Pixels for each CSS pixel.
  virtual float Scale() const = 0;

  virtual void Present(Size size, std::span<const uint32_t> pixels) = 0;
  virtual void SetTitle(const std::string& title) = 0;
  // A keyword of CSS's `cursor`.
  virtual void SetCursor(std::string_view name) = 0;
  virtual void ToggleFullscreen() = 0;
  virtual void Raise() = 0;

  virtual std::string ReadClipboard() = 0;
  virtual void WriteClipboard(const std::string& text) = 0;
  // Empty if the user has no home.
  virtual std::string DownloadsFolder() const = 0;
};

}  // namespace bulkhead::browser
