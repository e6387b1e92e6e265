#include "browser_process/cli/run_window.h"

#include <unistd.h>

#include <cstdlib>

#include "browser_process/cli/window_mailbox.h"
#include "browser_process/terminal.h"
#include "browser_process/ui/browser_window.h"

namespace bulkhead::browser {
namespace {

constexpr Size kDefaultWindowViewport = {1200, 760};

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

// https://specifications.freedesktop.org/basedir-spec/latest/
std::optional<std::string> DefaultProfileFolder() {
  if (const std::string data = Variable("XDG_DATA_HOME"); data.starts_with('/')) return data + "/bulkhead";
  if (const std::string home = Variable("HOME"); home.starts_with('/')) return home + "/.local/share/bulkhead";
  return std::nullopt;
}

// Where there is no session bus, libdbus would start one. It would be our child, and would outlast us.
void ForbidStartingDbus() {
  if (access((Variable("XDG_RUNTIME_DIR") + "/bus").c_str(), F_OK) != 0)
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 0);
}

}  // namespace

std::optional<ExitStatus> RunWindow(const Options& options) {
  if (Variable("DISPLAY").empty() && Variable("WAYLAND_DISPLAY").empty()) {
    // A program that starts us on a server expects no window. A person does.
    if (isatty(STDERR_FILENO)) {
      PrintProblem(
          "there is no display, so this runs with no window until Ctrl+C: set DISPLAY, or ask for a result "
          "such as --screenshot");
    }
    return std::nullopt;
  }
  ForbidStartingDbus();
  // Our libX11 was built for another prefix. Without these tables there are no dead keys and no input methods.
  setenv("XLOCALEDIR", "/usr/share/X11/locale", /*overwrite=*/0);
  const std::optional<std::string> folder = options.profile_folder.or_else(DefaultProfileFolder);
  auto profile = folder ? Profile::Open(*folder, PrintProblem) : nullptr;
  if (!profile) {
    if (WindowMailbox::Deliver(*folder, options.pages)) return ExitStatus::kDone;
    PrintProblem(profile.error() + (options.profile_folder ? "" : "; --user-data-dir names another"));
    return ExitStatus::kWrongUsage;
  }
  Settings settings = options.settings;
  settings.keeps_history = settings.has_mouse = true;
  Browser browser(settings, std::move(*profile));
  // All these start while the display is being opened.
  browser.Renderers().WarmSpare();
  browser.Gpu().EnsureStarted();
  browser.Files().WithFonts([](FontMatcher& fonts) { fonts.WarmUp(); });
  if (std::ranges::any_of(options.pages, &Url::IsHttp, &NavigationRequest::url)) browser.Network().EnsureStarted();

  const Size viewport = options.has_window_size ? settings.viewport : kDefaultWindowViewport;
  auto platform = PlatformWindow::Open({viewport.width, viewport.height + BrowserWindow::kToolbarHeight},
                                       options.has_scale ? std::optional(settings.device_scale_factor) : std::nullopt);
  if (!platform) {
    PrintProblem("cannot open a window (" + platform.error() +
                 "), so this runs with none: check DISPLAY, or pass --headless");
    return std::nullopt;
  }
  BrowserWindow window(browser, std::move(*platform), options.search_url,
                       options.names_pages ? options.pages : std::vector<NavigationRequest>());
  std::optional<WindowMailbox> mailbox;
  if (folder) mailbox.emplace(*folder, [&window](Url url) { window.OpenFromOutside(std::move(url)); });
  MessageLoop::Current().Run();
  return ExitStatus::kDone;
}

}  // namespace bulkhead::browser
