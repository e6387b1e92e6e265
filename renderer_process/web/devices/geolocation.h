#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "renderer_process/web/window.h"

// The only position that there ever is comes from a DevTools client. https://w3c.github.io/geolocation/
namespace bulkhead::web {

struct Place {
  bool operator==(const Place&) const = default;

  double latitude;
  double longitude;
  double accuracy;
};

class GeolocationCoordinates final : public ScriptObject {
 public:
  explicit GeolocationCoordinates(Place place) : place_(place) {}

  std::string_view InterfaceName() const override { return "GeolocationCoordinates"; }

  double Latitude() const { return place_.latitude; }
  double Longitude() const { return place_.longitude; }
  double Accuracy() const { return place_.accuracy; }
  Nullable<double> Unknown() const { return {}; }

 private:
  Place place_;
};

class GeolocationPosition final : public ScriptObject {
 public:
  GeolocationPosition(Place place, double timestamp)
      : coordinates_(Make<GeolocationCoordinates>(place)), timestamp_(timestamp) {}

  std::string_view InterfaceName() const override { return "GeolocationPosition"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(coordinates_);
  }

  GeolocationCoordinates& Coordinates() const { return *coordinates_; }
  double Timestamp() const { return timestamp_; }

 private:
  Member<GeolocationCoordinates> coordinates_;
  double timestamp_;
};

class GeolocationPositionError final : public ScriptObject {
 public:
  explicit GeolocationPositionError(bool is_denied) : is_denied_(is_denied) {}

  std::string_view InterfaceName() const override { return "GeolocationPositionError"; }

  uint16_t Code() const { return is_denied_ ? 1 : 2; }
  std::string_view Message() const { return is_denied_ ? "User denied Geolocation" : "No position is available"; }

 private:
  bool is_denied_;
};

class Geolocation final : public ScriptObject {
 public:
  using OnPosition = Callback<void(GeolocationPosition&)>;
  using OnError = Callback<void(GeolocationPositionError&)>;

  explicit Geolocation(Window& window) : window_(&window) {}

  std::string_view InterfaceName() const override { return "Geolocation"; }
  void Trace(Visitor* visitor) const override;

  void GetCurrentPosition(OnPosition& on_position, std::optional<OnError*> on_error);
  int32_t WatchPosition(OnPosition& on_position, std::optional<OnError*> on_error);
  void ClearWatch(int32_t id) { requests_.erase(id); }

  void SetPlace(std::optional<Place> place);

 private:
  struct Request {
    Member<OnPosition> on_position;
    Member<OnError> on_error;
    bool is_watch = true;
  };

  void AnswerSoon(int32_t id);

  Member<Window> window_;
  std::optional<Place> place_;
  std::map<int32_t, Request> requests_;
  int32_t last_id_ = 0;
};

}  // namespace bulkhead::web
