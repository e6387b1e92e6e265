#pragma once

#include "browser_process/devtools/method.h"
#include "browser_process/downloads/download_manager.h"

// The part of the Browser domain that is about downloads.
// https://chromedevtools.github.io/devtools-protocol/tot/Browser/#method-setDownloadBehavior
namespace bulkhead::browser::devtools {

Domain DownloadsDomain();

// If the session has asked for such events.
void ReportDownload(const Session& session, const Download& download);

}  // namespace bulkhead::browser::devtools
