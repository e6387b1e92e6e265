#pragma once

#include "proto/browser_renderer.pb.h"

namespace bulkhead::page {

class ActiveDocument;

// Makes the document see the device that a DevTools client has described, in place of the one that it had.
void UpdateEmulation(ActiveDocument& document, const proto::Inspection& before, const proto::FrameState& state);
void UpdateScreen(ActiveDocument& document, const proto::EmulatedScreen& wanted);

}  // namespace bulkhead::page
