#pragma once

#include <optional>
#include <string>

#include "renderer_process/web/script_realm.h"

namespace bulkhead::web::idb {

// A value as a proto::StoredValue, with its blobs' bytes. Absent once it has thrown.
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeforstorage
std::optional<std::string> SerializeForStorage(ScriptRealm& realm, ScriptValue& value);

// Null if the bytes make no sense. A key that was generated is in no stored value, and is put in at `injected_path`.
ScriptValue* ReadStoredValue(ScriptRealm& realm, std::string_view bytes, std::string_view injected_path = {},
                             std::string_view primary_key = {});

}  // namespace bulkhead::web::idb
