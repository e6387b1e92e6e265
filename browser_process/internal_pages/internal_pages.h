#pragma once

#include <functional>
#include <string>
#include <string_view>

// The browser's own pages, such as bulkhead://history. Each is one HTML file that shows what the browser describes to
// it in JSON, and sends back what the user asks for.
namespace bulkhead::browser {

class FrameHost;

// `name` is the host of a bulkhead: URL.
bool IsInternalPage(std::string_view name);

// The page comes with its first description inside it, so it is whole when it has loaded.
void MakeInternalPage(FrameHost& frame, std::string_view name, std::function<void(const std::string&)> callback);

// Does what the frame's page asks, if that page may, and then describes it again. The caller has checked who sent it.
void HandleInternalMessage(FrameHost& frame, std::string_view json);

// Joins a page's parts, with the style and the script that all share.
std::string AssemblePage(std::string_view markup, std::string_view style, std::string_view script);

}  // namespace bulkhead::browser
