#include "browser_process/ui/sdl/sdl_library.h"

#include <dlfcn.h>

#include "browser_process/process_model/child_launcher.h"

namespace bulkhead::browser {

std::expected<SdlLibrary, std::string> SdlLibrary::Load() {
  void* handle = dlopen("libSDL3.so.0", RTLD_LAZY | RTLD_LOCAL);
  if (!handle) return std::unexpected(IncompleteInstallation(dlerror()));
  SdlLibrary library{};
  bool complete = true;
  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(handle, name));
    complete = complete && function;
  };
#define BULKHEAD_BIND(name) bind(library.name, "SDL_" #name);
  BULKHEAD_SDL_FUNCTIONS(BULKHEAD_BIND)
#undef BULKHEAD_BIND
  if (!complete) return std::unexpected("libSDL3.so.0 is older than 3.2");
  return library;
}

int SdlLibrary::DisplaySocketOf(SDL_Window* window) const {
  const auto ask = [&](const char* property, const char* library, const char* function) {
    void* display = GetPointerProperty(GetWindowProperties(window), property, nullptr);
    void* handle = display ? dlopen(library, RTLD_LAZY | RTLD_NOLOAD) : nullptr;
    return handle ? reinterpret_cast<int (*)(void*)>(dlsym(handle, function))(display) : -1;
  };
  const int x11 = ask(SDL_PROP_WINDOW_X11_DISPLAY_POINTER, "libX11.so.6", "XConnectionNumber");
  return x11 >= 0 ? x11 : ask(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, "libwayland-client.so.0", "wl_display_get_fd");
}

}  // namespace bulkhead::browser
