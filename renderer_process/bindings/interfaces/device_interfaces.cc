// Touches, the clipboard, geolocation and permissions.

#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/dom/events/touch_event.h"
#include "renderer_process/web/devices/navigator_devices.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/reactions.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, dom::TouchInit& out) {
  return Dictionary(site, value)
      .Read("clientX", out.client_x)
      .Read("clientY", out.client_y)
      .Read("force", out.force)
      .Require("identifier", out.identifier)
      .Read("pageX", out.page_x)
      .Read("pageY", out.page_y)
      .Read("radiusX", out.radius_x)
      .Read("radiusY", out.radius_y)
      .Read("rotationAngle", out.rotation_angle)
      .Read("screenX", out.screen_x)
      .Read("screenY", out.screen_y)
      .Require("target", out.target)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::PermissionDescriptor& out) {
  return Dictionary(site, value).Require("name", out.name).Ok();
}

namespace {

using dom::Touch;
using dom::TouchInit;
using web::ClipboardItem;
using web::GeolocationCoordinates;
using web::NavigatorDevices;

web::Blob* BlobIn(ScriptValue& value) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::HandleScope handles(isolate);
  return TryUnwrapAs<web::Blob>(isolate, Open(isolate, value));
}

// Each member is a string or a Blob, or a promise for one.
DomResult<ClipboardItem*> NewClipboardItem(web::ScriptRealm& realm, Value record) {
  CallSite site(v8::Isolate::GetCurrent());
  v8::Local<v8::Array> keys;
  std::vector<std::string> types;
  if (!record->IsObject()) return Fail(DomError::kTypeError, "The argument is not a record.");
  if (!record.As<v8::Object>()->GetOwnPropertyNames(site.Context()).ToLocal(&keys) || !FromV8(site, keys, types))
    return nullptr;
  if (types.empty()) return Fail(DomError::kTypeError, "An item needs at least one type.");
  auto* item = Make<ClipboardItem>();
  for (const std::string& type : types) {
    ScriptValue* data = nullptr;
    if (!Dictionary(site, record).Require(type.c_str(), data).Ok()) return nullptr;
    const auto to_blob = [](web::ScriptRealm& in, ScriptValue& key, ScriptValue& value) -> web::Completion {
      const std::string blob_type = in.ToString(key)->ToUtf8();
      if (const web::Blob* blob = BlobIn(value))
        return &in.NewValue(*Make<web::Blob>(std::string(blob->Bytes()), blob_type));
      return in.ToString(value).transform(
          [&](const DomString& text) { return &in.NewValue(*Make<web::Blob>(text.ToUtf8(), blob_type)); });
    };
    item->Add(type, realm.ToPromise(*data).Then(web::React(to_blob, realm, realm.NewValue(DomString::FromUtf8(type))),
                                                nullptr));
  }
  return item;
}

// Waits for each part in turn.
DomResult<web::Promise*> WriteClipboardItems(web::Clipboard& clipboard, web::ScriptRealm& realm,
                                             const std::vector<ClipboardItem*>& items) {
  struct Parts final : GcObject {
    void Trace(Visitor* visitor) const override { TraceAll(visitor, blobs); }
    std::vector<Member<web::Blob>> blobs;
  };
  if (items.size() != 1) return Fail(DomError::kNotAllowed, "The clipboard takes one item.");
  Parts& parts = *Make<Parts>();
  web::Promise* ready = &web::ToPromise(realm);
  for (const std::string& type : items[0]->Types()) {
    const auto wait = [](web::Promise& part) -> web::Completion { return &part.AsValue(); };
    const auto keep = [](Parts& kept, ScriptValue& blob) { kept.blobs.emplace_back(BlobIn(blob)); };
    ready = &ready->Then(web::React(wait, **items[0]->GetType(type)), nullptr).Then(web::React(keep, parts), nullptr);
  }
  const auto write = [](web::Clipboard& to, web::ScriptRealm& in, Parts& kept) -> web::Completion {
    const DomResult<void> result = to.WriteBlobs(kept.blobs);
    return result ? web::Completion(nullptr) : std::unexpected(&in.NewError(result.error()));
  };
  return &ready->Then(web::React(write, clipboard, realm, parts), nullptr);
}

NavigatorDevices& DevicesOf(web::ScriptRealm& realm) {
  return static_cast<web::Window&>(realm.Global()).GetNavigatorDevices();
}
web::Geolocation& GeolocationOf(web::Navigator&, web::ScriptRealm& realm) { return *DevicesOf(realm).geolocation; }
web::Permissions& PermissionsOf(web::Navigator&, web::ScriptRealm& realm) { return *DevicesOf(realm).permissions; }
std::optional<web::Clipboard*> ClipboardOf(web::Navigator&, web::ScriptRealm& realm) {
  return realm.Global().IsSecureContext() ? std::optional(DevicesOf(realm).clipboard.Get()) : std::nullopt;
}

constexpr MemberSpec kNavigatorDeviceMembers[] = {
    Readonly<ClipboardOf>("clipboard"),
    Readonly<GeolocationOf>("geolocation"),
    Readonly<PermissionsOf>("permissions"),
};

// clang-format off
constexpr Interface kDeviceInterfaces[] = {
    {"Touch", kNoParent, kClass<Touch>, {
        Constructor<New<Touch, const TouchInit&>>(),
        Readonly<&Touch::Identifier>("identifier"),
        Readonly<&Touch::Target>("target"),
        Readonly<&Touch::Get<&TouchInit::screen_x>>("screenX"),
        Readonly<&Touch::Get<&TouchInit::screen_y>>("screenY"),
        Readonly<&Touch::Get<&TouchInit::client_x>>("clientX"),
        Readonly<&Touch::Get<&TouchInit::client_y>>("clientY"),
        Readonly<&Touch::Get<&TouchInit::page_x>>("pageX"),
        Readonly<&Touch::Get<&TouchInit::page_y>>("pageY"),
        Readonly<&Touch::Get<&TouchInit::radius_x>>("radiusX"),
        Readonly<&Touch::Get<&TouchInit::radius_y>>("radiusY"),
        Readonly<&Touch::Get<&TouchInit::rotation_angle>>("rotationAngle"),
        Readonly<&Touch::Get<&TouchInit::force>>("force"),
    }},
    {"TouchList", kNoParent, kClass<dom::TouchList>, {
        Readonly<&dom::TouchList::Length>("length"),
        Method<&dom::TouchList::Item>("item"),
        IndexedGetter<&dom::TouchList::Length, &dom::TouchList::Item>(),
    }},
    {"Clipboard", "EventTarget", kClass<web::Clipboard>, {
        Method<&web::Clipboard::Read>("read"),
        Method<&web::Clipboard::ReadText>("readText"),
        Method<WriteClipboardItems>("write"),
        Method<&web::Clipboard::WriteText>("writeText"),
    }},
    {"ClipboardItem", kNoParent, kClass<ClipboardItem>, {
        Constructor<NewClipboardItem>(),
        Static<&ClipboardItem::Supports>("supports"),
        Readonly<&ClipboardItem::Types>("types"),
        Method<&ClipboardItem::GetType>("getType"),
    }},
    {"Permissions", kNoParent, kClass<web::Permissions>, {Method<&web::Permissions::Query>("query")}},
    {"PermissionStatus", "EventTarget", kClass<web::PermissionStatus>, {
        Readonly<&web::PermissionStatus::Name>("name"),
        Readonly<&web::PermissionStatus::State>("state"),
        EventHandler("onchange"),
    }},
    {"Geolocation", kNoParent, kClass<web::Geolocation>, {
        Method<&web::Geolocation::GetCurrentPosition>("getCurrentPosition"),
        Method<&web::Geolocation::WatchPosition>("watchPosition"),
        Method<&web::Geolocation::ClearWatch>("clearWatch"),
    }},
    {"GeolocationPosition", kNoParent, kClass<web::GeolocationPosition>, {
        Readonly<&web::GeolocationPosition::Coordinates>("coords"),
        Readonly<&web::GeolocationPosition::Timestamp>("timestamp"),
        ToJson(),
    }},
    {"GeolocationCoordinates", kNoParent, kClass<GeolocationCoordinates>, {
        Readonly<&GeolocationCoordinates::Accuracy>("accuracy"),
        Readonly<&GeolocationCoordinates::Latitude>("latitude"),
        Readonly<&GeolocationCoordinates::Longitude>("longitude"),
        Readonly<&GeolocationCoordinates::Unknown>("altitude"),
        Readonly<&GeolocationCoordinates::Unknown>("altitudeAccuracy"),
        Readonly<&GeolocationCoordinates::Unknown>("heading"),
        Readonly<&GeolocationCoordinates::Unknown>("speed"),
        ToJson(),
    }},
    {"GeolocationPositionError", kNoParent, kClass<web::GeolocationPositionError>, {
        Constant("PERMISSION_DENIED", 1),
        Constant("POSITION_UNAVAILABLE", 2),
        Constant("TIMEOUT", 3),
        Readonly<&web::GeolocationPositionError::Code>("code"),
        Readonly<&web::GeolocationPositionError::Message>("message"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable DeviceInterfaces() { return kDeviceInterfaces; }

void AddNavigatorDevices(TemplateBuilder& builder) { builder.Add(Includes(kNavigatorDeviceMembers)); }

}  // namespace bulkhead::bindings
