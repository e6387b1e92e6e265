#include "renderer_process/web/devices/geolocation.h"

#include <cmath>

#include "renderer_process/web/devices/device_access.h"
#include "renderer_process/web/devices/permissions.h"

namespace bulkhead::web {

void Geolocation::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(window_);
  for (const auto& [id, request] : requests_) {
    visitor->Trace(request.on_position);
    visitor->Trace(request.on_error);
  }
}

void Geolocation::GetCurrentPosition(OnPosition& on_position, std::optional<OnError*> on_error) {
  requests_.at(WatchPosition(on_position, on_error)).is_watch = false;
}

int32_t Geolocation::WatchPosition(OnPosition& on_position, std::optional<OnError*> on_error) {
  requests_[++last_id_] = {&on_position, on_error.value_or(nullptr)};
  AnswerSoon(last_id_);
  return last_id_;
}

void Geolocation::SetPlace(std::optional<Place> place) {
  if (std::exchange(place_, place) == place) return;
  for (const auto& [id, request] : requests_) AnswerSoon(id);
}

void Geolocation::AnswerSoon(int32_t id) {
  window_->Tasks().Post(scheduler::TaskSource::kDomManipulation, [this, id, alive = Persistent(this)] {
    if (!requests_.contains(id)) return;
    const Request request = requests_.at(id);
    const bool is_denied = QueryPermission(*window_, "geolocation") != PermissionState::kGranted;
    if (is_denied || !request.is_watch) requests_.erase(id);
    if (!is_denied && place_) {
      const double now = window_->TimeOrigin() + window_->RelativeTime(scheduler::EventLoop::Current().Now());
      request.on_position->Invoke(nullptr, *Make<GeolocationPosition>(*place_, std::floor(now)));
    } else if (request.on_error) {
      request.on_error->Invoke(nullptr, *Make<GeolocationPositionError>(is_denied));
    }
  });
}

}  // namespace bulkhead::web
