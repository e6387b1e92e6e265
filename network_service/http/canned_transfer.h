#pragma once

#include "network_service/http/transfer.h"

namespace bulkhead::network {

struct CannedResponse {
  HttpResponseHead head;
  std::string body;
};

// Delivers a response that is already at hand as if it came from a server.
std::unique_ptr<Transfer> StartCannedTransfer(CannedResponse response, TransferClient& client);

}  // namespace bulkhead::network
