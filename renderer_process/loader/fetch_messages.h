#pragma once

#include <cstdint>

#include "ipc/socket_pair.h"
#include "proto/renderer_network.pb.h"
#include "renderer_process/loader/fetcher.h"

// Between the renderer's requests and responses and the protocol's.
namespace bulkhead::loader {

// Returns the descriptors to send with the message.
ipc::Descriptors WriteStartFetch(uint64_t id, const Request& request, proto::StartFetch& message);

NetworkTiming ReadNetworkTiming(const proto::NetworkTiming& timing);
Response ReadResponseHead(const proto::ResponseHead& head);

}  // namespace bulkhead::loader
