#pragma once

// https://w3c.github.io/FileAPI/#creating-revoking

#include <string>

#include "renderer_process/web/fetch/blob.h"

namespace bulkhead::web {

DomResult<std::string> CreateObjectUrl(ScriptRealm& realm, const Blob& blob);
void RevokeObjectUrl(ScriptRealm& realm, const std::string& url);

}  // namespace bulkhead::web
