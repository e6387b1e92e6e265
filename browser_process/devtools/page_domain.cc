// https://chromedevtools.github.io/devtools-protocol/tot/Page/

#include <boost/json/serialize.hpp>

#include "base/ascii.h"
#include "base/base64.h"
#include "browser_process/devtools/inspected_tab.h"
#include "browser_process/devtools/server.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/before_unload.h"
#include "browser_process/tabs/screenshot.h"

namespace bulkhead::browser::devtools {
namespace {

constexpr std::string_view kNoSuchFrame = "Frame with the given id was not found.";
// All of a page's scripts travel with each commit, in one message.
constexpr size_t kMaxNewDocumentScriptsSize = size_t{12} << 20;

void SetLifecycleEvents(Session& session, Call call, bool enabled) {
  session.enabled.erase(Events::kLifecycle);
  if (enabled) {
    session.enabled.insert(Events::kLifecycle);
    for (const InspectedFrame* frame : session.Page().Frames()) frame->ReplayLifecycle(session);
  }
  call.Reply();
}

// The browser limits how deep a tree is.
json::object DescribeFrameTree(const InspectedFrame& frame) {
  json::object tree = {{"frame", frame.Describe()}};
  json::array children;
  for (const std::unique_ptr<FrameHost>& host : frame.Host().Children()) {
    const InspectedFrame& child = frame.Page().GetInspectedTab().FrameOf(*host);
    if (&child.Page() == &frame.Page()) children.push_back(DescribeFrameTree(child));
  }
  if (!children.empty()) tree["childFrames"] = std::move(children);
  return tree;
}

void GetFrameTree(Session& session, Call call) {
  call.Reply({{"frameTree", DescribeFrameTree(session.Page().Root())}});
}

void AskToUnload(InspectedTab& tab, std::move_only_function<void(bool)> then) {
  tab.Dialogs().DismissAll();
  browser::AskToUnload(tab.GetTab(), [&tab] { return !tab.Dialogs().IsEmpty(); }, std::move(then));
}

void NavigatePage(Session& session, Call call, const std::string& text, const std::optional<std::string>& frame_id,
                  const std::optional<std::string>& referrer, const std::optional<std::string>& referrer_policy) {
  InspectedTab& tab = session.Page().GetInspectedTab();
  InspectedFrame* frame = frame_id ? tab.FindFrame(*frame_id) : &session.Page().Root();
  if (!frame) return call.Fail(kNoSuchFrame);
  std::optional<Url> url = Url::Parse(text);
  if (!url || url->Href().size() > Url::kMaxLength) return call.Fail("Cannot navigate to invalid URL");
  // "unsafeUrl" is the protocol's word for "unsafe-url".
  std::string policy;
  for (const char c : referrer_policy.value_or(""))
    policy.append(IsAsciiUpper(c) ? "-" : "").push_back(ToAsciiLower(c));
  NavigationRequest request = {.url = *url,
                               .referrer = Url::Parse(referrer.value_or("")),
                               .referrer_policy = ParseReferrerPolicy(policy).value_or(ReferrerPolicy{})};
  if (frame->Host().Parent() ||
      (url->Fragment() && url->HrefWithoutFragment() == frame->Host().GetUrl().HrefWithoutFragment())) {
    return tab.Navigate(*frame, std::move(request), std::move(call));
  }
  AskToUnload(tab, [&tab, frame, request = std::move(request), call = std::move(call)](bool goes_on) mutable {
    goes_on ? tab.Navigate(*frame, std::move(request), std::move(call))
            : call.Reply({{"frameId", frame->Id()}, {"errorText", "net::ERR_ABORTED"}});
  });
}

void ReloadPage(Session& session, Call call) {
  AskToUnload(session.Page().GetInspectedTab(), [&tab = session.Page().GetTab()](bool goes_on) {
    if (goes_on) tab.MainFrame().Reload();
  });
  call.Reply();
}

// An entry here is a step of the whole tab, which is described by its main frame.
void GetNavigationHistory(Session& session, Call call) {
  Tab& tab = session.Page().GetTab();
  json::array entries;
  for (const int step : tab.History().Steps()) {
    const SessionHistory::Entry* entry = tab.History().EntryAt(tab.MainFrame().Id(), step);
    if (!entry) continue;
    const std::string& url = entry->request.url.Href();
    entries.push_back(json::object{{"id", step},
                                   {"url", url},
                                   {"userTypedURL", url},
                                   {"title", AsJsonText(entry->title)},
                                   {"transitionType", entry->request.initiator ? "link" : "typed"}});
  }
  call.Reply({{"currentIndex", tab.History().CurrentIndex()}, {"entries", entries}});
}

void NavigateToHistoryEntry(Session& session, Call call, int id) {
  Tab& tab = session.Page().GetTab();
  const std::vector<int> steps = tab.History().Steps();
  const auto found = std::ranges::find(steps, id);
  if (found == steps.end()) return call.Fail("No entry with passed id");
  call.Reply();
  tab.TraverseHistory(found - steps.begin() - static_cast<int64_t>(tab.History().CurrentIndex()), /*is_by_page=*/false);
}

void SetDocumentContent(Session& session, Call call, const std::string& frame_id, const std::string& html) {
  const InspectedFrame* frame = session.Page().GetInspectedTab().FindFrame(frame_id);
  if (!frame) return call.Fail(kNoSuchFrame);
  frame->Host().SetContent(html, [call = std::move(call)](const auto& result) mutable {
    result ? call.Reply() : call.Fail(result.error().message);
  });
}

void StopLoading(Session& session, Call call) {
  session.Page().Frame().StopLoading();
  call.Reply();
}

void ClosePage(Session& session, Call call) {
  call.Reply();
  AskToUnload(session.Page().GetInspectedTab(), [&tab = session.Page().GetTab()](bool goes_on) {
    if (goes_on) tab.MainFrame().GetBrowser().CloseTab(tab);
  });
}

void HandleDialog(Session& session, Call call, bool accepts, const std::optional<std::string>& text) {
  DialogQueue& dialogs = session.Page().GetInspectedTab().Dialogs();
  if (dialogs.IsEmpty()) return call.Fail("No dialog is showing", kInvalidParams);
  if (text.value_or("").size() > ipc::kMaxMessageSize / 2)
    return call.Fail("Invalid parameters: promptText may have 8 MiB", kInvalidParams);
  dialogs.AnswerFirst(accepts, text);
  call.Reply();
}

void InterceptFileChooser(Session& session, Call call, bool enabled) {
  session.inspection.set_intercepts_file_chooser(enabled);
  session.ApplySettings(std::move(call));
}

void SetBypassCsp(Session& session, Call call, bool enabled) {
  session.inspection.set_bypasses_csp(enabled);
  session.ApplySettings(std::move(call));
}

// Every page is in front already.
void BringToFront(Session&, Call call) { call.Reply(); }

void CrashPage(Session& session, Call call) {
  if (RendererHost* renderer = session.Page().Frame().Renderer()) renderer->Crash();
  call.Fail("Target crashed");
}

void AddNewDocumentScript(Session& session, Call call, const std::string& source,
                          const std::optional<std::string>& world_name, std::optional<bool> runs_now) {
  InspectedPage& page = session.Page();
  if (page.Frame().Inspection().ByteSizeLong() + source.size() > kMaxNewDocumentScriptsSize) {
    return call.Fail("A page's scripts for new documents may have 12 MiB in all");
  }
  auto& scripts = session.new_document_scripts;
  const int id = scripts.empty() ? 1 : scripts.rbegin()->first + 1;
  scripts[id] = {world_name.value_or("").empty() ? 0 : page.GetInspectedTab().WorldNamed(*world_name), source};
  page.UpdateInspection();
  for (const InspectedFrame* frame : runs_now.value_or(false) ? page.Frames() : std::vector<InspectedFrame*>()) {
    frame->Host().SendInspectorCommand("Runtime.evaluate",
                                       json::serialize(json::object{{"expression", source + "\n;0"}}),
                                       scripts[id].world, [](const auto&) {});
  }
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
  InspectedTab& tab = session.Page().GetInspectedTab();
  InspectedFrame* frame = tab.FindFrame(frame_id);
  if (!frame || &frame->Page() != &session.Page()) return call.Fail(kNoSuchFrame);
  call.Reply({{"executionContextId", frame->EnsureContext(tab.WorldNamed(name.value_or(""))).id}});
}

std::optional<ScreenshotArea> ReadClip(const json::object& clip) {
  std::array<double, 5> numbers = {};
  for (size_t i = 0; const char* name : {"x", "y", "width", "height", "scale"}) {
    double& number = numbers[i++];
    if (!ReadParam(clip.if_contains(name), number) || std::abs(number) > 1e7) return std::nullopt;
  }
  const auto pixels = [&numbers](size_t i) { return static_cast<int>(std::lround(numbers[i])); };
  const Rect rect = {pixels(0), pixels(1), pixels(2), pixels(3)};
  if (rect.IsEmpty() || numbers[4] <= 0) return std::nullopt;
  return ScreenshotArea{.clip = rect, .zoom = static_cast<float>(numbers[4])};
}

void CapturePage(Session& session, Call call, const std::optional<std::string>& format,
                 const std::optional<json::object>& clip, std::optional<bool> beyond_viewport,
                 std::optional<int> quality) {
  proto::ImageFormat image;
  if (format.value_or("png") != "png")
    image.set_type(format == "jpeg" ? proto::ImageFormat::JPEG : proto::ImageFormat::WEBP);
  if (image.type() == proto::ImageFormat::WEBP && format != "webp")
    return call.Fail("format is png, jpeg or webp", kInvalidParams);
  if (quality.value_or(0) < 0 || quality > 100) return call.Fail("quality is from 0 to 100", kInvalidParams);
  if (quality) image.set_quality(*quality);
  image.set_has_alpha(format != "jpeg" && session.Page().GetTab().MainFrame().Inspection().has_default_background());
  const std::optional<ScreenshotArea> area =
      clip ? ReadClip(*clip) : ScreenshotArea{.whole_page = beyond_viewport.value_or(false)};
  if (!area) return call.Fail("A clip needs a width, a height and a scale above 0", kInvalidParams);
  CaptureScreenshot(
      session.Page().GetTab().MainFrame(), *area,
      [call = std::move(call)](const auto& png) mutable {
        png ? call.ReplyWithJson(R"({"data":")" + Base64Encode(*png) + "\"}")
            : call.Fail("Unable to capture screenshot: " + png.error().message);
      },
      image);
}

}  // namespace

Domain PageDomain() {
  return {
      PageMethod("Page.enable", EnableEvents<Events::kPage>),
      PageMethod("Page.disable", DisableEvents<Events::kPage>),
      PageMethod("Page.setLifecycleEventsEnabled", SetLifecycleEvents, {"enabled"}),
      PageMethod("Page.getFrameTree", GetFrameTree),
      PageMethod("Page.navigate", NavigatePage, {"url", "frameId", "referrer", "referrerPolicy"}),
      PageMethod("Page.reload", ReloadPage),
      PageMethod("Page.getNavigationHistory", GetNavigationHistory),
      PageMethod("Page.navigateToHistoryEntry", NavigateToHistoryEntry, {"entryId"}),
      PageMethod("Page.setDocumentContent", SetDocumentContent, {"frameId", "html"}),
      PageMethod("Page.stopLoading", StopLoading),
      PageMethod("Page.close", ClosePage),
      PageMethod("Page.crash", CrashPage),
      PageMethod("Page.handleJavaScriptDialog", HandleDialog, {"accept", "promptText"}),
      PageMethod("Page.setInterceptFileChooserDialog", InterceptFileChooser, {"enabled"}),
      PageMethod("Page.setBypassCSP", SetBypassCsp, {"enabled"}),
      PageMethod("Page.bringToFront", BringToFront),
      PageMethod("Page.addScriptToEvaluateOnNewDocument", AddNewDocumentScript,
                 {"source", "worldName", "runImmediately"}),
      PageMethod("Page.removeScriptToEvaluateOnNewDocument", RemoveNewDocumentScript, {"identifier"}),
      PageMethod("Page.createIsolatedWorld", CreateIsolatedWorld, {"frameId", "worldName"}),
      PageMethod("Page.captureScreenshot", CapturePage, {"format", "clip", "captureBeyondViewport", "quality"}),
  };
}

}  // namespace bulkhead::browser::devtools
