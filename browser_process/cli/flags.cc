#include "browser_process/cli/flags.h"

namespace bulkhead::browser {

std::string Flag::Synopsis() const {
  std::string flag = "--" + std::string(name);
  if (value.empty()) return flag;
  return if_bare.empty() ? flag + '=' + std::string(value) : flag + "[=" + std::string(value) + ']';
}

const std::vector<FlagGroup>& AllFlags() {
  static const std::vector<FlagGroup> groups = {
      {"General",
       {
           {"help", "", "Print the flags and exit."},
           {"version", "", "Print the version and exit."},
       }},
      {"The window (there is none with a result, a program, a demo or DevTools)",
       {
           {"headless", "", "Open no window."},
           {"search-url", "URL", "Where the address bar searches, with `%s` for the words.",
            "window.md#the-address-bar"},
           {"keep-history", "", "Save the history in the profile even with no window.", "profile.md"},
       }},
      {"Results (the run ends when they are written)",
       {
           {"dump-dom", "", "Print each page's HTML once it has loaded, in the order of the arguments."},
           {"screenshot", "FILE",
            "Write a picture of the viewport, by default to `screenshot.png`. A name that ends in `.jpg` or `.webp` "
            "chooses that format, at quality 80.",
            "", "screenshot.png"},
           {"print-to-pdf", "FILE", "Write a PDF of the page, by default to `output.pdf`.", "printing.md",
            "output.pdf"},
           {"no-pdf-header-footer", "", "Accepted from Chromium's command lines. A PDF has none in any case."},
           {"output-dir", "DIR", "Write each page's results to files of its own there.", "command-line.md#many-pages"},
           {"full-page", "", "With `--screenshot`, take the whole page, with no scroll bars."},
           {"dump-layers", "", "Print each page's compositing layers, with their reasons and memory.",
            "compositing.md#layers"},
           {"list-processes", "table|json", "Print the processes once the tabs have loaded.", "command-line.md#output",
            "table"},
           {"demo", "crash|hang|chaos|models|layers|plugin", "Run a demonstration, or list them.", "tour.md", "list"},
       }},
      {"Waiting",
       {
           {"timeout", "MS",
            "Stop loading then, stop any script that is stuck, and write what there is. Without it, a load fails after "
            "30 s."},
           {"wait-until", "domcontentloaded|load|networkidle",
            "When to take the results: by default at `load`. `networkidle` is that and 500 ms with no fetch."},
           {"wait-for", "SELECTOR",
            "And then not before an element of the main frame matches. A wait that is not met in time is a failure."},
           {"virtual-time-budget", "MS",
            "Fast-forward timers by so much, and then write the results. The clock waits for fetches."},
       }},
      {"Watching it work",
       {
           {"explain", "FILE", "Print each step of the run, or write a page of HTML that steps through them.",
            "tracing.md", "-"},
           {"trace", "FILE", "Write a trace of all processes, which Perfetto opens.", "tracing.md#the-trace"},
           {"event-loop", "browser|node|node10",
            "The loop to run a program under. Like Node, the last two trust the program, and have no sandbox.",
            "event-loop.md#nodes-loop"},
           {"compare-loops", "", "Run a program under all three loops, sandboxed, and print the outputs side by side.",
            "event-loop.md#comparing-the-three"},
           {"shuffle-tasks", "SEED", "Choose among the task queues at random, as the standard allows.",
            "event-loop.md#finding-accidents-of-order"},
       }},
      {"Pages",
       {
           {"window-size", "W,H",
            "The viewport: by default 800,600, or 1200,760 in a window. Each side is from 1 to 16384."},
           {"default-encoding", "LABEL", "The encoding of pages that declare none, such as `utf-8` or `shift_jis`.",
            "command-line.md#encodings"},
           {"user-data-dir", "DIR", "Keep the profile there. Without it, only a window keeps one.", "profile.md"},
           {"register-plugin", "TYPE=PROGRAM", "Show responses of a MIME type with a plugin of your own.",
            "plugins.md"},
       }},
      {"Network",
       {
           {"user-agent", "TEXT", "The `User-Agent` header and `navigator.userAgent`."},
           {"host-resolver-rules", "RULES", "As in `MAP *.test 127.0.0.1:8080, MAP * ~NOTFOUND, EXCLUDE localhost`."},
           {"proxy-server", "PROXY",
            "As in `host:8080`, `socks5://host:1080` or `http=one:80;https=other:80`. Without it, `http_proxy`, "
            "`https_proxy` and `no_proxy` hold."},
           {"proxy-bypass-list", "HOSTS", "Hosts that are reached directly, as in `*.test;example.com:81`."},
           {"no-proxy-server", "", "Use no proxy, whatever the environment or `--proxy-server` says."},
           {"ignore-certificate-errors", "", "Accept any TLS certificate."},
           {"unsafe-sites", "FILE", "Show a warning in place of the hosts and URLs that it lists.",
            "command-line.md#unsafe-sites"},
           {"site-root", "DIR", "Serve `DIR/<host>/` as `http://<host>/`. Other hosts go to the network."},
       }},
      {"Processes",
       {
           {"site-per-process", "", "One renderer for each site in each tab. This is the default.",
            "process-models.md"},
           {"process-per-site", "", "Share one renderer among all tabs of a site.", "process-models.md"},
           {"process-per-tab", "", "Keep each tab in one renderer, whatever its sites.", "process-models.md"},
           {"single-process", "", "Run everything on threads of one process, with no sandbox.", "process-models.md"},
           {"renderer-process-limit", "N", "From N renderers on, let the tabs of one site share a renderer."},
           {"network-service-in-process", "",
            "Run the network service on a thread of the browser, outside the sandbox."},
           {"js-flags", "FLAGS", "Flags for V8, such as `--max-old-space-size=128`."},
           {"no-sandbox", "", "Permit a start where the kernel has no seccomp. Elsewhere the sandbox stays on.",
            "security.md"},
           {"dangerously-disable-sandbox", "", "Turn the sandbox off, for debuggers."},
       }},
      {"Graphics (by default, GL where there is a graphics card)",
       {
           {"force-device-scale-factor", "N", "Draw N pixels for each CSS pixel, from 0.1 to 10."},
           {"hide-scrollbars", "", "Draw no scroll bars, and keep no room for them."},
           {"use-gl", "egl|disabled", "`egl` composites with OpenGL ES, even if its driver runs on the CPU.",
            "compositing.md#back-ends"},
           {"disable-gpu", "", "Composite in software."},
           {"show-composited-layer-borders", "", "Outline layers in orange, and tiles in blue."},
       }},
      {"DevTools protocol",
       {
           {"remote-debugging-port", "PORT", "Listen on this loopback port. 0 picks a free one.", "devtools.md"},
           {"remote-debugging-pipe", "", "Read commands from descriptor 3, and write to descriptor 4.", "devtools.md"},
           {"no-startup-window", "", "Open no blank tab when no page is given."},
       }},
  };
  return groups;
}

}  // namespace bulkhead::browser
