#include "browser_process/internal_pages/internal_pages.h"

#include <algorithm>
#include <array>
#include <boost/json/serialize.hpp>
#include <format>

#include "browser_process/internal_pages/descriptions.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {
namespace {

constexpr std::string_view kCommonScript =
#include "browser_process/internal_pages/pages/common.js.inc"
    ;
constexpr std::string_view kPageStyle =
#include "browser_process/internal_pages/pages/page.css.inc"
    ;
constexpr std::string_view kPlacesScript =
#include "browser_process/internal_pages/pages/places.js.inc"
    ;

struct InternalPage {
  std::string_view name;
  void (*serve)(FrameHost&, const InternalMessage&, const DescriptionCallback&);
  std::string_view markup;
  std::string_view script;
};

// clang-format off
constexpr auto kInternalPages = std::to_array<InternalPage>({
    {"newtab", ServeNewTab,
#include "browser_process/internal_pages/pages/newtab.html.inc"
     ,
#include "browser_process/internal_pages/pages/newtab.js.inc"
    },
    {"processes", ServeProcesses,
#include "browser_process/internal_pages/pages/processes.html.inc"
     ,
#include "browser_process/internal_pages/pages/processes.js.inc"
    },
    {"history", ServeHistory,
#include "browser_process/internal_pages/pages/history.html.inc"
     , kPlacesScript},
    {"bookmarks", ServeBookmarks,
#include "browser_process/internal_pages/pages/bookmarks.html.inc"
     , kPlacesScript},
    {"downloads", ServeDownloads,
#include "browser_process/internal_pages/pages/downloads.html.inc"
     ,
#include "browser_process/internal_pages/pages/downloads.js.inc"
    },
});
// clang-format on

const InternalPage* FindInternalPage(std::string_view name) {
  const auto* found = std::ranges::find(kInternalPages, name, &InternalPage::name);
  return found == kInternalPages.end() ? nullptr : found;
}

// A '<' can only be inside a string, where it could otherwise end the <script>.
std::string AsScriptText(const boost::json::object& description) {
  std::string text;
  for (const char c : boost::json::serialize(description)) c == '<' ? text += "\\u003C" : text += c;
  return text;
}

}  // namespace

bool IsInternalPage(std::string_view name) { return FindInternalPage(name) != nullptr; }

std::string AssemblePage(std::string_view markup, std::string_view style, std::string_view script) {
  return std::format("<!doctype html><style>{}</style>{}<script>{}</script><script>{}</script>", style, markup,
                     kCommonScript, script);
}

void MakeInternalPage(FrameHost& frame, std::string_view name, std::function<void(const std::string&)> callback) {
  const InternalPage* page = FindInternalPage(name);
  page->serve(frame, InternalMessage(), [page, callback = std::move(callback)](const boost::json::object& description) {
    callback(std::format("{}<script>receiveFromBrowser({})</script>",
                         AssemblePage(page->markup, kPageStyle, page->script), AsScriptText(description)));
  });
}

void HandleInternalMessage(FrameHost& frame, std::string_view json) {
  const Url& url = frame.GetUrl();
  const InternalPage* page =
      frame.Renderer() && url.Scheme() == "bulkhead" ? FindInternalPage(url.Hostname()) : nullptr;
  if (!page) return;
  page->serve(frame, InternalMessage(json),
              frame.WhileAlive([&frame, document = frame.DocumentId()](const boost::json::object& description) {
                if (frame.DocumentId() == document) frame.SendInternalMessage(boost::json::serialize(description));
              }));
}

}  // namespace bulkhead::browser
