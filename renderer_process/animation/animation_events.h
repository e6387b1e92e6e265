#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::animation {

struct CssEventInit : dom::EventInit {
  DomString name = {};  // Of the animation, or of the property that is in transition.
  double elapsed_time = 0;
  DomString pseudo_element = {};
};
struct AnimationEventInit : CssEventInit {};
struct TransitionEventInit : CssEventInit {};

template <typename Init>
class CssEvent final : public dom::Event {
 public:
  CssEvent(Atom type, const Init& init) : Event(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override {
    return std::is_same_v<Init, AnimationEventInit> ? "AnimationEvent" : "TransitionEvent";
  }

  DomString Name() const { return init_.name; }
  double ElapsedTime() const { return init_.elapsed_time; }
  DomString PseudoElement() const { return init_.pseudo_element; }

 private:
  Init init_;
};
// https://drafts.csswg.org/css-animations-1/#interface-animationevent
using AnimationEvent = CssEvent<AnimationEventInit>;
// https://drafts.csswg.org/css-transitions-1/#interface-transitionevent
using TransitionEvent = CssEvent<TransitionEventInit>;

struct PlaybackEventInit : dom::EventInit {
  Nullable<double> current_time = {};
  Nullable<double> timeline_time = {};
};

// https://drafts.csswg.org/web-animations-1/#the-animationplaybackevent-interface
class PlaybackEvent final : public dom::Event {
 public:
  PlaybackEvent(Atom type, const PlaybackEventInit& init) : Event(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override { return "AnimationPlaybackEvent"; }

  Nullable<double> CurrentTime() const { return init_.current_time; }
  Nullable<double> TimelineTime() const { return init_.timeline_time; }

 private:
  PlaybackEventInit init_;
};

}  // namespace bulkhead::animation
