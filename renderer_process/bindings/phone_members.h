#pragma once

#include "renderer_process/bindings/realm.h"

namespace bulkhead::bindings {

// Gives a new window's realm what pages look for to tell a phone: `ontouchstart` and its kin, and `orientation`.
// Templates are shared by all of an isolate's windows, so these cannot be in them.
void AddPhoneMembers(Realm& realm, v8::Local<v8::Context> context);

}  // namespace bulkhead::bindings
