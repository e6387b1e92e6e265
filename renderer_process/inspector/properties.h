#pragma once

#include "renderer_process/inspector/remote_object.h"

namespace bulkhead::inspector {

struct PropertyQuery {
  bool own_only;
  bool accessors_only;
  bool skip_indices;
};

// The result of Runtime.getProperties. It calls no getter, and does not look inside a proxy.
json::object ListProperties(ObjectTable& objects, bindings::Realm& realm, v8::Local<v8::Object> object,
                            const PropertyQuery& query, const WrapOptions& wrap);

}  // namespace bulkhead::inspector
