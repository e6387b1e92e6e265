// https://chromedevtools.github.io/devtools-protocol/tot/Page/

#include "base/base64.h"
#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser::devtools {
namespace {

constexpr std::string_view kNoSuchFrame = "Frame with the given id was not found.";
// All of a page's scripts travel with each commit, in one message.
constexpr size_t kMaxNewDocumentScriptsSize = size_t{12} << 20;

void SetLifecycleEvents(Session& session, Call call, bool enabled) {
  session.enabled.erase(Events::kLifecycle);
  if (enabled) {
    session.enabled.insert(Events::kLifecycle);
    session.Page().ReplayLifecycle(session);
  }
  call.Reply();
}

void GetFrameTree(Session& session, Call call) {
  call.Reply({{"frameTree", json::object{{"frame", session.Page().DescribeFrame()}}}});
}

void NavigatePage(Session& session, Call call, const std::string& text, const std::optional<std::string>& frame_id) {
  if (frame_id && frame_id != session.Page().Id()) return call.Fail(kNoSuchFrame);
  std::optional<Url> url = Url::Parse(text);
  if (!url || url->Href().size() > Url::kMaxLength) return call.Fail("Cannot navigate to invalid URL");
  session.Page().Navigate(std::move(*url), std::move(call));
}

void ReloadPage(Session& session, Call call) {
  session.Page().Frame().Reload();
  call.Reply();
}

void SetDocumentContent(Session& session, Call call, const std::string& frame_id, const std::string& html) {
  if (frame_id != session.Page().Id()) return call.Fail(kNoSuchFrame);
  session.Page().Frame().SetContent(html, [call = std::move(call)](const auto& result) mutable {
    result ? call.Reply() : call.Fail(result.error().message);
  });
}

void StopLoading(Session& session, Call call) {
  session.Page().Frame().StopLoading();
  call.Reply();
}

void ClosePage(Session& session, Call call) {
  call.Reply();
  session.GetServer().GetBrowser().CloseTab(session.Page().GetTab());
}

void CrashPage(Session& session, Call call) {
  if (RendererHost* renderer = session.Page().Frame().Renderer()) renderer->Crash();
  call.Fail("Target crashed");
}

void AddNewDocumentScript(Session& session, Call call, const std::string& source,
                          const std::optional<std::string>& world_name) {
  InspectedPage& page = session.Page();
  if (page.Frame().Inspection().ByteSizeLong() + source.size() > kMaxNewDocumentScriptsSize) {
    return call.Fail("A page's scripts for new documents may have 12 MiB in all");
  }
  auto& scripts = session.new_document_scripts;
  const int id = scripts.empty() ? 1 : scripts.rbegin()->first + 1;
  scripts[id] = {world_name.value_or("").empty() ? 0 : page.WorldNamed(*world_name), source};
  page.UpdateInspection();
  call.Reply({{"identifier", std::to_string(id)}});
}

void RemoveNewDocumentScript(Session& session, Call call, const std::string& id) {
  if (!std::erase_if(session.new_document_scripts,
                     [&id](const auto& entry) { return std::to_string(entry.first) == id; })) {
    return call.Fail("Script not found");
  }
  session.Page().UpdateInspection();
  call.Reply();
}

void CreateIsolatedWorld(Session& session, Call call, const std::string& frame_id,
                         const std::optional<std::string>& name) {
  InspectedPage& page = session.Page();
  if (frame_id != page.Id()) return call.Fail(kNoSuchFrame);
  call.Reply({{"executionContextId", page.EnsureContext(page.WorldNamed(name.value_or(""))).id}});
}

std::optional<Rect> ReadClip(const json::object& clip) {
  std::array<double, 5> numbers = {};
  for (size_t i = 0; const char* name : {"x", "y", "width", "height", "scale"}) {
    double& number = numbers[i++];
    if (!ReadParam(clip.if_contains(name), number) || std::abs(number) > 1e7) return std::nullopt;
  }
  const auto pixels = [&numbers](size_t i) { return static_cast<int>(std::lround(numbers[i])); };
  const Rect rect = {pixels(0), pixels(1), pixels(2), pixels(3)};
  return rect.IsEmpty() || numbers[4] != 1 ? std::nullopt : std::optional(rect);
}

void CaptureScreenshot(Session& session, Call call, const std::optional<std::string>& format,
                       const std::optional<json::object>& clip, std::optional<bool> beyond_viewport) {
  if (format.value_or("png") != "png") return call.Fail("Only the png format is supported", kInvalidParams);
  const ScreenshotArea area = {.clip = clip.and_then(ReadClip), .whole_page = !clip && beyond_viewport.value_or(false)};
  if (clip && !area.clip) return call.Fail("A clip needs a width and height above 0, and a scale of 1", kInvalidParams);
  session.Page().Frame().CaptureScreenshot(area, [call = std::move(call)](const auto& png) mutable {
    png ? call.ReplyWithJson(R"({"data":")" + Base64Encode(*png) + "\"}")
        : call.Fail("Unable to capture screenshot: " + png.error().message);
  });
}

}  // namespace

Domain PageDomain() {
  return {
      PageMethod("Page.enable", EnableEvents<Events::kPage>),
      PageMethod("Page.disable", DisableEvents<Events::kPage>),
      PageMethod("Page.setLifecycleEventsEnabled", SetLifecycleEvents, {"enabled"}),
      PageMethod("Page.getFrameTree", GetFrameTree),
      PageMethod("Page.navigate", NavigatePage, {"url", "frameId"}),
      PageMethod("Page.reload", ReloadPage),
      PageMethod("Page.setDocumentContent", SetDocumentContent, {"frameId", "html"}),
      PageMethod("Page.stopLoading", StopLoading),
      PageMethod("Page.close", ClosePage),
      PageMethod("Page.crash", CrashPage),
      PageMethod("Page.addScriptToEvaluateOnNewDocument", AddNewDocumentScript, {"source", "worldName"}),
      PageMethod("Page.removeScriptToEvaluateOnNewDocument", RemoveNewDocumentScript, {"identifier"}),
      PageMethod("Page.createIsolatedWorld", CreateIsolatedWorld, {"frameId", "worldName"}),
      PageMethod("Page.captureScreenshot", CaptureScreenshot, {"format", "clip", "captureBeyondViewport"}),
  };
}

}  // namespace bulkhead::browser::devtools
