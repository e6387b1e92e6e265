#pragma once

#include "renderer_process/web/fetch/request.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// https://fetch.spec.whatwg.org/#fetch-method
DomResult<Promise*> Fetch(GlobalScope& global, ScriptRealm& realm, const RequestInfo& input, RequestInit init);

}  // namespace bulkhead::web
