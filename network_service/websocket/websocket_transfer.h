#pragma once

#include "network_service/http/route.h"
#include "network_service/http/transfer.h"

namespace bulkhead::network {

// A WebSocket, as a transfer whose head is the handshake's and whose body is the server's messages, each in one frame.
// Masking, fragments, pings and the closing handshake stay here. libcurl only makes the connection, through proxies
// and TLS. https://www.rfc-editor.org/rfc/rfc6455
std::unique_ptr<Transfer> StartWebSocketTransfer(HttpRequest request, const Route& route, TransferClient& client);

}  // namespace bulkhead::network
