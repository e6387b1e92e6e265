#pragma once

#include <string>

#include "browser_process/devtools/inspected_page.h"

// The Network domain's events. They tell of a document's own request, and of no other.
namespace bulkhead::browser::devtools {

// `redirect` is the response that has led to this request, if any has.
void ReportRequest(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead* redirect);
void ReportResponse(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead& head);
void ReportRequestEnd(const InspectedFrame& frame, const Navigation& navigation, const std::string& error);

}  // namespace bulkhead::browser::devtools
