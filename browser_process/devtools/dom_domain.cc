// The DOM and Accessibility domains, which are mostly the renderer's.
// https://chromedevtools.github.io/devtools-protocol/tot/DOM/

#include <boost/json/serialize.hpp>
#include <filesystem>

#include "base/base64.h"
#include "base/files.h"
#include "base/http/mime_sniffing.h"
#include "browser_process/devtools/inspected_tab.h"
#include "browser_process/devtools/renderer_method.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

// They travel to the renderer in one message.
constexpr uintmax_t kMaxUploadSize = uintmax_t{256} << 20;

std::string NameOwnerOf(const FrameHost& frame) {
  return json::serialize(json::object{{"ownerOf", std::to_underlying(frame.Id())}});
}

void GetFrameOwner(Session& session, Call call, const std::string& frame_id) {
  const InspectedFrame* frame = session.Page().GetInspectedTab().FindFrame(frame_id);
  if (!frame || !frame->Host().Parent()) return call.Fail("Frame with the given id was not found.");
  frame->Host().Parent()->SendInspectorCommand("DOM.getFrameOwner", NameOwnerOf(frame->Host()), 0,
                                               AnswerFromRenderer(session.GetServer(), std::move(call)));
}

// A renderer scrolls its own frames. Those around them get their orders first, and so before any later input.
void ScrollIntoView(Session& session, Call call, const json::object& params) {
  for (const InspectedPage* page = &session.Page(); page->Parent(); page = page->Parent()) {
    page->Frame().Parent()->SendInspectorCommand("DOM.scrollIntoViewIfNeeded", NameOwnerOf(page->Frame()), 0,
                                                 [](const auto&) {});
  }
  ForwardToRenderer(session, std::move(call), "DOM.scrollIntoViewIfNeeded", params);
}

std::expected<json::array, std::string> ReadUploads(const json::array& paths) {
  namespace fs = std::filesystem;
  json::array files;
  uintmax_t total = 0;
  for (const json::value& value : paths) {
    if (!value.is_string()) return std::unexpected("each must be a path");
    const fs::path path(std::string(value.get_string()));
    std::error_code error;
    total += fs::file_size(path, error);
    if (error) return std::unexpected(path.native() + ": " + error.message());
    if (total > kMaxUploadSize) return std::unexpected("they may have 256 MiB in all");
    const std::expected<std::string, std::string> bytes = ReadFile(path);
    if (!bytes) return std::unexpected(path.native() + ": " + bytes.error());
    const auto modified = std::chrono::file_clock::to_sys(fs::last_write_time(path, error)).time_since_epoch();
    files.push_back(json::object{{"name", path.filename().native()},
                                 {"type", MimeTypeOfFile(path.native(), *bytes)},
                                 {"lastModified", duration_cast<std::chrono::milliseconds>(modified).count()},
                                 {"bytes", Base64Encode(*bytes)}});
  }
  return files;
}

// A renderer cannot open files, so it gets their contents.
void SetInputFiles(Session& session, Call call, const json::object& params) {
  json::array paths;
  if (!ReadParam(params.if_contains("files"), paths))
    return call.Fail("Invalid parameters: files is missing or of the wrong type", kInvalidParams);
  Server& server = session.GetServer();
  server.GetBrowser().Files().Run([paths] { return ReadUploads(paths); },
                                  session.Page().Frame().WhileAlive(
                                      [&server, link = session.GetLink(), id = session.Id(), params = params,
                                       call = std::move(call)](std::expected<json::array, std::string> files) mutable {
                                        Session* asker = server.FindSession(link.get(), id);
                                        if (!asker) return;
                                        if (!files)
                                          return call.Fail("Invalid parameters: files: " + AsJsonText(files.error()),
                                                           kInvalidParams);
                                        params["files"] = std::move(*files);
                                        ForwardToRenderer(*asker, std::move(call), "DOM.setFileInputFiles", params);
                                      }));
}

}  // namespace

Domain DomDomain() {
  return {
      PageMethod("DOM.getFrameOwner", GetFrameOwner, {"frameId"}),
      RendererMethod("DOM.describeNode"),
      RendererMethod("DOM.getDocument"),
      RendererMethod("DOM.requestNode"),
      RendererMethod("DOM.querySelector"),
      RendererMethod("DOM.querySelectorAll"),
      RendererMethod("DOM.getOuterHTML"),
      RendererMethod("DOM.getAttributes"),
      RendererMethod("DOM.focus"),
      RendererMethod("DOM.resolveNode", "executionContextId"),
      RendererMethod("DOM.getContentQuads"),
      RendererMethod("DOM.getBoxModel"),
      {"DOM.scrollIntoViewIfNeeded", true, ScrollIntoView},
      {"DOM.setFileInputFiles", true, SetInputFiles},
      RendererMethod("Page.getLayoutMetrics"),
      RendererMethod("Accessibility.queryAXTree"),
      RendererMethod("Accessibility.getFullAXTree"),
  };
}

}  // namespace bulkhead::browser::devtools
