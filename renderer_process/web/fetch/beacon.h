#pragma once

#include <optional>
#include <string>

#include "renderer_process/web/fetch/body_owner.h"

namespace bulkhead::web {

// A POST that goes out even if the page is closing. False if too much is on its way already.
// https://w3c.github.io/beacon/#sec-processing-model
DomResult<bool> SendBeacon(GlobalScope& global, const std::string& url, std::optional<Nullable<BodyOrStreamInit>> data);

}  // namespace bulkhead::web
