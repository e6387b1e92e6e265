#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bulkhead::browser::devtools {

class Server;

// The JSON under /json. https://chromedevtools.github.io/devtools-protocol/#endpoints
std::optional<std::string> AnswerHttpRequest(Server& server, std::string_view path, bool is_put);

}  // namespace bulkhead::browser::devtools
