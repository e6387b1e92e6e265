#pragma once

#include <memory>
#include <string>

#include "network_service/http/transfer.h"

namespace bulkhead::network {

// --site-root: answers for http://<host>/ from the folder `root`/<host>/, as a static file server would.
// Returns null if there is no such folder, and the request then goes to the network.
std::unique_ptr<Transfer> StartSiteRootTransfer(const std::string& root, const HttpRequest& request,
                                                TransferClient& client);

}  // namespace bulkhead::network
