#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <functional>
#include <vector>

#include "browser_process/internal_pages/message.h"

// The browser's half of each internal page. It acts on the page's message, which is empty the first time, and then
// describes what the page should show. pages/types.d.ts has the shapes.
namespace bulkhead::browser {

class FrameHost;
struct Download;
struct Place;

using DescriptionCallback = std::function<void(const boost::json::object&)>;

void ServeNewTab(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply);
void ServeProcesses(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply);
void ServeHistory(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply);
void ServeBookmarks(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply);
void ServeDownloads(FrameHost& frame, const InternalMessage& message, const DescriptionCallback& reply);

boost::json::array DescribePlaces(const std::vector<Place>& places);
boost::json::object DescribeDownload(const Download& download);

}  // namespace bulkhead::browser
