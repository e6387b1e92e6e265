#include "browser_process/navigation/error_page.h"

#include <algorithm>
#include <format>

#include "base/http/unsafe_sites.h"
#include "browser_process/navigation/markup_text.h"

namespace bulkhead::browser {
namespace {

struct Explanation {
  std::string_view error_start;
  std::string_view heading;
  std::string_view advice;
};

constexpr std::string_view kUnreachable = "This site cannot be reached";
constexpr Explanation kExplanations[] = {
    {kUnsafeSiteError, "Unsafe site", "This address is on the list of unsafe sites. Nothing has been sent to it."},
    {"net::ERR_NAME_NOT_RESOLVED", kUnreachable, "No server of this name could be found. Check the spelling."},
    {"net::ERR_CONNECTION_REFUSED", kUnreachable, "The server refused the connection."},
    {"net::ERR_CONNECTION", kUnreachable, "The connection to the server was lost."},
    {"net::ERR_TIMED_OUT", kUnreachable, "The server took too long to answer."},
    {"net::ERR_INTERNET_DISCONNECTED", "No connection", "The browser is offline."},
    {"net::ERR_CERT", "This connection is not private", "The server's certificate does not prove who it is."},
    {"net::ERR_SSL", "This connection is not private", "No secure connection could be made to the server."},
    {"net::ERR_FILE_NOT_FOUND", "This file was not found", "It may have been moved or deleted."},
    {"net::ERR_TOO_MANY_REDIRECTS", "This page is not working", "The server redirected too many times."},
    {"", "This page cannot be shown", "Loading it has failed."},
};

}  // namespace

bool HasErrorPage(std::string_view error) {
  return !error.starts_with("net::ERR_ABORTED") && !error.starts_with("net::ERR_UNKNOWN_URL_SCHEME");
}

std::string ErrorPageFor(const Url& url, std::string_view error) {
  constexpr size_t kMaxShownLength = 200;
  const Explanation& explanation = *std::ranges::find_if(
      kExplanations, [error](const Explanation& each) { return error.starts_with(each.error_start); });
  const bool is_warning = error == kUnsafeSiteError;
  const std::string place = AsMarkupText((url.IsHttp() ? url.Host() : url.Href()).substr(0, kMaxShownLength));
  return std::format(
      "<!doctype html><title>{}</title><body style='max-width:36em;margin:15vh auto 0;padding:0 2em;"
      "font:16px/1.5 sans-serif;overflow-wrap:anywhere;{}'><h1 style='font-size:1.5em'>{}</h1><p><b>{}</b><p>{}"
      "<p style='font-size:.8em;opacity:.7'>{}</p>{}",
      is_warning ? explanation.heading : place, is_warning ? "color:white;background:firebrick" : "color:#202124",
      explanation.heading, place, explanation.advice, AsMarkupText(error.substr(error.starts_with("net::") ? 5 : 0)),
      is_warning ? "" : "<button onclick='location.reload()' style='font:inherit;padding:.3em 1.2em'>Reload</button>");
}

}  // namespace bulkhead::browser
