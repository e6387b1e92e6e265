#pragma once

#include <expected>
#include <string>

#include "network_service/http/transfer.h"

// https://www.rfc-editor.org/rfc/rfc6455#section-4.1
namespace bulkhead::network {

std::string NewWebSocketKey();
std::string WriteHandshake(const HttpRequest& request, std::string_view key);

// `text` is the server's head, without its empty line. What comes back has only the chosen subprotocol and the
// cookies. Every refusal reads alike to the page, which must not learn what a server that is no WebSocket's has said.
std::expected<HttpResponseHead, std::string> ReadHandshake(std::string_view text, const HttpRequest& request,
                                                           std::string_view key);

}  // namespace bulkhead::network
