#pragma once

#include <v8.h>

#include "renderer_process/web/audio/audio_worklet_global_scope.h"

namespace bulkhead::bindings {

class Realm;

// The class that script has given to registerProcessor().
web::ProcessorClass& NewProcessorClass(Realm& realm, v8::Local<v8::Function> constructor);

}  // namespace bulkhead::bindings
