#pragma once

#include <string_view>

#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {

// As Chromium's: US Letter, with margins of 1 cm.
proto::PrintSettings DefaultPrintSettings();

// Reads a list such as "1-5, 8, 11-". Returns false if it is not one.
bool ReadPageRanges(std::string_view text, proto::PrintSettings& settings);

// The renderer makes the PDF, so frames from other renderers are grey boxes in it.
void PrintToPdf(FrameHost& frame, const proto::PrintSettings& settings, FrameHost::ResultCallback callback);

}  // namespace bulkhead::browser
