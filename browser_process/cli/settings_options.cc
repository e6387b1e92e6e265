// The flags that set up the browser itself: its viewport, graphics, processes and network.

#include <sys/prctl.h>
#include <unistd.h>

#include <charconv>
#include <filesystem>

#include "base/ascii.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/http/headers.h"
#include "base/http/host_resolver_rules.h"
#include "base/http/mime_type.h"
#include "base/http/proxy_rules.h"
#include "base/unicode.h"
#include "browser_process/cli/option_reader.h"

namespace bulkhead::browser {

Checked OptionReader::ReadWindowSize() {
  if (!Has("window-size")) return {};
  const std::string text = Value("window-size");
  const size_t separator = text.find_first_of(",x");
  const uint64_t width = ParseWholeNumber(text.substr(0, separator), kMaxViewportSide).value_or(0);
  const uint64_t height = ParseWholeNumber(text.substr(separator + 1), kMaxViewportSide).value_or(0);
  if (separator == std::string::npos || width == 0 || height == 0) {
    return WrongUsage("--window-size takes WIDTH,HEIGHT, each from 1 to 16384, not '" + text + "'");
  }
  options_.settings.viewport = {static_cast<int>(width), static_cast<int>(height)};
  return {};
}

Checked OptionReader::ReadGraphics() {
  Settings& settings = options_.settings;
  settings.shows_layer_borders = Has("show-composited-layer-borders");
  settings.hides_scrollbars = Has("hide-scrollbars") || Has("full-page");
  if (Has("use-gl")) {
    // The others are those of Chromium's that ask for no graphics card.
    const std::string kind = Value("use-gl");
    if (kind == "egl") settings.gpu_backend = GpuBackend::kGl;
    if (kind == "disabled" || kind == "swiftshader") settings.gpu_backend = GpuBackend::kSoftware;
    if (settings.gpu_backend == GpuBackend::kGlIfThereIsADevice && kind != "angle" && kind != "desktop")
      return WrongUsage("--use-gl takes egl, not '" + kind + "'");
  }
  if (Has("disable-gpu")) settings.gpu_backend = GpuBackend::kSoftware;
  if (!Has("force-device-scale-factor")) return {};
  const std::string text = Value("force-device-scale-factor");
  const std::string_view number = TrimAsciiWhitespace(text);
  const auto [end, error] = std::from_chars(number.begin(), number.end(), settings.device_scale_factor);
  if (error != std::errc() || end != number.end() || !IsDeviceScale(settings.device_scale_factor))
    return WrongUsage("--force-device-scale-factor takes a number from 0.1 to 10, not '" + text + "'");
  return {};
}

Checked OptionReader::ReadProcessModel() {
  std::string chosen;
  for (const auto& [name, model] :
       {std::pair("site-per-process", ProcessModel::kPerSiteInstance),
        std::pair("process-per-site", ProcessModel::kPerSite), std::pair("process-per-tab", ProcessModel::kPerTab),
        std::pair("single-process", ProcessModel::kSingleProcess)}) {
    if (!Has(name)) continue;
    if (!chosen.empty()) return WrongUsage("--" + chosen + " and --" + name + " are two process models: choose one");
    chosen = name;
    options_.settings.process_model = model;
  }
  if (Has("renderer-process-limit")) {
    options_.settings.renderer_limit = ParseWholeNumber(Value("renderer-process-limit"), UINT32_MAX);
    if (!options_.settings.renderer_limit.value_or(0))
      return WrongUsage("--renderer-process-limit takes a whole number above 0");
  }
  options_.settings.network_in_process = Has("network-service-in-process");
  if (Has("js-flags")) options_.settings.js_flags = Value("js-flags");
  options_.settings.sandboxed = !Has("dangerously-disable-sandbox") && !Has("single-process");
  if (options_.settings.sandboxed && prctl(PR_GET_SECCOMP) < 0) {
    if (!Has("no-sandbox")) return WrongUsage("this kernel has no seccomp; --no-sandbox permits a start without it");
    options_.settings.sandboxed = false;
  }
  return {};
}

Checked OptionReader::ReadNetwork() {
  Settings& settings = options_.settings;
  settings.user_agent =
      Has("user-agent")
          ? std::string(Trim(Value("user-agent"), " \t"))
          : "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Bulkhead/" BULKHEAD_VERSION;
  if (!IsHeaderValue(settings.user_agent)) return WrongUsage("--user-agent cannot hold a line break");
  if (Has("default-encoding")) {
    settings.default_encoding = Value("default-encoding");
    const std::optional<Encoding> encoding = Encoding::ForLabel(settings.default_encoding);
    // A page without a byte order mark is read as ASCII until its <meta> has been looked for.
    if (!encoding || encoding->IsUtf16() || encoding->Name() == "replacement") {
      return WrongUsage("--default-encoding takes a label such as utf-8, windows-1251 or shift_jis, not '" +
                        settings.default_encoding + "'");
    }
  }
  if (Has("host-resolver-rules")) {
    settings.host_resolver_rules = Value("host-resolver-rules");
    const auto rules = HostResolverRules::Parse(settings.host_resolver_rules);
    if (!rules) return WrongUsage("--host-resolver-rules: " + rules.error());
  }
  settings.ignores_certificate_errors = Has("ignore-certificate-errors");
  if (Has("no-proxy-server")) {
    settings.proxy_server = "direct://";
  } else if (Has("proxy-server")) {
    settings.proxy_server = Value("proxy-server");
    if (Has("proxy-bypass-list")) settings.proxy_bypass_list = Value("proxy-bypass-list");
    const auto rules = ProxyRules::Parse(settings.proxy_server, settings.proxy_bypass_list);
    if (!rules) return WrongUsage("--proxy-server: " + rules.error());
  }
  if (Has("unsafe-sites")) {
    constexpr size_t kMaxListSize = 15 << 20;  // It goes to the network service in one message.
    auto list = ReadFile(Value("unsafe-sites"));
    if (!list) return WrongUsage("--unsafe-sites: " + list.error());
    if (list->size() > kMaxListSize) return WrongUsage("--unsafe-sites: the list is over 15 MiB");
    settings.unsafe_sites = Utf16ToUtf8(Encoding::Utf8().Decode(*list));
  }
  if (Has("register-plugin")) {
    const std::string value = Value("register-plugin");
    const size_t equals = value.find('=');
    const std::optional<MimeType> type = MimeType::Parse(value.substr(0, equals));
    if (!type || equals == std::string::npos || access(value.c_str() + equals + 1, X_OK) != 0) {
      return WrongUsage("--register-plugin: '" + value + "' is not a MIME type, '=' and a program");
    }
    settings.plugins[type->Essence()] = value.substr(equals + 1);
  }
  if (Has("site-root")) {
    std::error_code error;
    settings.site_root = std::filesystem::canonical(Value("site-root"), error);
    if (!std::filesystem::is_directory(settings.site_root, error)) {
      return WrongUsage("--site-root: '" + Value("site-root") + "' is not a folder");
    }
  }
  return {};
}

}  // namespace bulkhead::browser
