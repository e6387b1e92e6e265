#include "browser_process/devtools/downloads_domain.h"

#include <array>

#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

void SetDownloadBehavior(Session& session, Call call, const std::string& behavior,
                         const std::optional<std::string>& context_name, const std::optional<std::string>& path,
                         std::optional<bool> wants_events) {
  const bool allows = behavior == "allow" || behavior == "allowAndName";
  if (!allows && behavior != "deny" && behavior != "default")
    return call.Fail("Invalid parameters: behavior", kInvalidParams);
  if (allows && (path.value_or("").empty() || path->contains('\0')))
    return call.Fail("Invalid parameters: downloadPath is needed", kInvalidParams);
  const std::optional<ContextId> context = session.FindContext(context_name, call);
  if (!context) return;
  session.GetServer().GetBrowser().Downloads().SetFolder(
      *context, allows ? std::optional(DownloadFolder{*path, behavior == "allowAndName"}) : std::nullopt);
  if (wants_events) session.Switch(Events::kDownloads, *wants_events);
  call.Reply();
}

void CancelDownload(Session& session, Call call, const std::string& guid) {
  // One that has just ended is no error: the client could not have known.
  session.GetServer().GetBrowser().Downloads().Cancel(guid);
  call.Reply();
}

}  // namespace

Domain DownloadsDomain() {
  return {
      AnyMethod("Browser.setDownloadBehavior", SetDownloadBehavior,
                {"behavior", "browserContextId", "downloadPath", "eventsEnabled"}),
      PageMethod("Page.setDownloadBehavior", SetDownloadBehavior,
                 {"behavior", "browserContextId", "downloadPath", "eventsEnabled"}),
      AnyMethod("Browser.cancelDownload", CancelDownload, {"guid"}),
  };
}

void ReportDownload(const Session& session, const Download& download) {
  if (!session.enabled.contains(Events::kDownloads)) return;
  if (download.state == Download::State::kStarting) {
    return session.SendEvent("Browser.downloadWillBegin", {{"frameId", session.GetServer().IdOfFrame(download.frame)},
                                                           {"guid", download.guid},
                                                           {"url", download.url.Href()},
                                                           {"suggestedFilename", download.suggested_name}});
  }
  json::object progress = {
      {"guid", download.guid},
      {"totalBytes", std::max(download.expected_size, download.received_size)},
      {"receivedBytes", download.received_size},
      {"state", std::array{"", "inProgress", "completed", "canceled"}.at(std::to_underlying(download.state))}};
  if (!download.path.empty()) progress["filePath"] = AsJsonText(download.path);
  session.SendEvent("Browser.downloadProgress", progress);
}

}  // namespace bulkhead::browser::devtools
