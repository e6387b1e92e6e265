#pragma once

#include "browser_process/ui/sdl/sdl_library.h"
#include "proto/input.pb.h"

namespace bulkhead::browser {

uint32_t ModifiersOf(SDL_Keymod state);

// Names a key as the web does. SDL reports what it types in an event of its own.
// https://w3c.github.io/uievents-key/ and https://w3c.github.io/uievents-code/
proto::KeyInput TranslateKey(const SdlLibrary& sdl, const SDL_KeyboardEvent& event);

}  // namespace bulkhead::browser
