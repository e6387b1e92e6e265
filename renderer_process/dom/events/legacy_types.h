#pragma once

#include "renderer_process/platform/atom.h"

namespace bulkhead::dom {

// Some events had another name first. A target that listens only for that one still hears them.
// https://dom.spec.whatwg.org/#concept-event-listener-invoke
inline Atom LegacyTypeOf(const Atom& type) {
  switch (type.Known()) {
    case "animationend"_name: return "webkitAnimationEnd"_name;
    case "animationiteration"_name: return "webkitAnimationIteration"_name;
    case "animationstart"_name: return "webkitAnimationStart"_name;
    case "transitionend"_name: return "webkitTransitionEnd"_name;
    case "wheel"_name: return "mousewheel"_name;
    default: return {};
  }
}

// A handler's name is all in lower case, even where its event's is not.
inline Atom TypeOfHandler(const Atom& name) {
  switch (name.Known()) {
    case "webkitanimationend"_name: return LegacyTypeOf("animationend"_name);
    case "webkitanimationiteration"_name: return LegacyTypeOf("animationiteration"_name);
    case "webkitanimationstart"_name: return LegacyTypeOf("animationstart"_name);
    case "webkittransitionend"_name: return LegacyTypeOf("transitionend"_name);
    default: return name;
  }
}

}  // namespace bulkhead::dom
