#pragma once

#include <curl/curl.h>

#include "proto/traffic.pb.h"

namespace bulkhead::network {

// The certificate is known only while the transfer is under way.
proto::Connection ConnectionOf(CURL* handle);

}  // namespace bulkhead::network
