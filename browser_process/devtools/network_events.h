#pragma once

#include <string>

#include "browser_process/devtools/inspected_page.h"
#include "proto/browser_network.pb.h"

// The Network and Fetch domains' events.
namespace bulkhead::browser::devtools {

// Returns false if it is not a valid header.
bool AddCheckedHeader(std::string_view name, std::string_view value,
                      google::protobuf::RepeatedPtrField<proto::Header>& headers);

// What the network service has seen of a frame's HTTP requests.
void ReportTraffic(const InspectedFrame& frame, const proto::TrafficEvent& event);

// The browser itself tells of a navigation that needs no network, and of the end of any.
void ReportLocalRequest(const InspectedFrame& frame, const Navigation& navigation);
void ReportLocalResponse(const InspectedFrame& frame, const Navigation& navigation, const proto::ResponseHead& head);
void ReportRequestEnd(const InspectedFrame& frame, const Navigation& navigation, const std::string& error);

}  // namespace bulkhead::browser::devtools
