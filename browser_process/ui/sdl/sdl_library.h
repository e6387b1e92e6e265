#pragma once

#include <SDL3/SDL.h>

#include <expected>
#include <string>

// clang-format off
#define BULKHEAD_SDL_FUNCTIONS(X) \
  X(ConvertPixels) X(CreateSystemCursor) X(CreateWindow) X(DestroyWindow) X(free) X(GetClipboardText) \
  X(GetCurrentVideoDriver) X(GetDisplayContentScale) X(GetDisplayUsableBounds) X(GetError) X(GetKeyFromScancode) \
  X(GetModState) X(GetPointerProperty) X(GetPrimaryDisplay) X(GetUserFolder) X(GetWindowDisplayScale) \
  X(GetWindowFlags) X(GetWindowPixelDensity) X(GetWindowProperties) X(GetWindowSizeInPixels) X(GetWindowSurface) \
  X(Init) X(PeepEvents) X(PumpEvents) X(Quit) X(RaiseWindow) X(SetAppMetadata) X(SetClipboardText) X(SetCursor) \
  X(SetHint) X(SetTextInputArea) X(SetWindowFullscreen) X(SetWindowMinimumSize) X(SetWindowTitle) X(StartTextInput) \
  X(UpdateWindowSurface) X(UpdateWindowSurfaceRects) X(HideCursor) X(ShowCursor)
// clang-format on

namespace bulkhead::browser {

// The SDL functions that the browser calls. Linking the library would add to every headless start.
struct SdlLibrary {
  // It is never unloaded.
  static std::expected<SdlLibrary, std::string> Load();

  // The socket on which the window's events come. SDL has no call for it, so this asks the library beneath.
  int DisplaySocketOf(SDL_Window* window) const;

#define BULKHEAD_DECLARE(name) decltype(&SDL_##name) name;  // NOLINT(bugprone-macro-parentheses)
  BULKHEAD_SDL_FUNCTIONS(BULKHEAD_DECLARE)
#undef BULKHEAD_DECLARE
};

}  // namespace bulkhead::browser
