#pragma once

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

// The callback to install for an operation or a constructor, and for a setter. Ordinarily that is the member's own, so
// that a call costs nothing extra. While steps are being recorded it is one that notes the call first.
v8::FunctionCallback CallToInstall(const MemberSpec& member);
v8::FunctionCallback SetterToInstall(const MemberSpec& member);

}  // namespace bulkhead::bindings
