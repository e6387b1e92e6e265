#pragma once

#include <curl/curl.h>

#include "base/time.h"
#include "proto/traffic.pb.h"

namespace bulkhead::network {

// The certificate is known only while the transfer is under way.
proto::Connection ConnectionOf(CURL* handle, TimeTicks start);

}  // namespace bulkhead::network
