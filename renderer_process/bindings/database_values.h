#pragma once

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/web/indexed_db/value_access.h"

namespace bulkhead::bindings {

// Lets IndexedDB read and make V8's values on this thread.
void InstallDatabaseValues();

bool FromV8(CallSite& site, Value value, web::idb::Direction& out);

}  // namespace bulkhead::bindings
