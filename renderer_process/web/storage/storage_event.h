#pragma once

#include <string>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/web/storage/storage.h"

namespace bulkhead::web {

struct StorageEventInit : dom::EventInit {
  Nullable<DomString> key = {};
  Nullable<DomString> old_value = {};
  Nullable<DomString> new_value = {};
  std::string url = {};
  Storage* storage_area = nullptr;
};

// https://html.spec.whatwg.org/multipage/webstorage.html#the-storageevent-interface
class StorageEvent final : public dom::Event {
 public:
  StorageEvent(Atom type, const StorageEventInit& init)
      : Event(std::move(type), init),
        key_(init.key),
        old_value_(init.old_value),
        new_value_(init.new_value),
        url_(init.url),
        storage_area_(init.storage_area) {}

  std::string_view InterfaceName() const override { return "StorageEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(storage_area_);
  }

  // https://html.spec.whatwg.org/multipage/webstorage.html#dom-storageevent-initstorageevent
  using Text = std::optional<Nullable<DomString>>;
  void Initialize(Atom type, std::optional<bool> bubbles, std::optional<bool> cancelable, const Text& key,
                  const Text& old_value, const Text& new_value, std::optional<std::string> url,
                  std::optional<Storage*> storage_area) {
    if (IsBeingDispatched()) return;
    InitEvent(std::move(type), bubbles, cancelable);
    key_ = key.value_or(std::nullopt);
    old_value_ = old_value.value_or(std::nullopt);
    new_value_ = new_value.value_or(std::nullopt);
    url_ = std::move(url).value_or("");
    storage_area_ = storage_area.value_or(nullptr);
  }

  Nullable<DomString> Key() const { return key_; }
  Nullable<DomString> OldValue() const { return old_value_; }
  Nullable<DomString> NewValue() const { return new_value_; }
  const std::string& GetUrl() const { return url_; }
  Storage* StorageArea() const { return storage_area_.Get(); }

 private:
  Nullable<DomString> key_;
  Nullable<DomString> old_value_;
  Nullable<DomString> new_value_;
  std::string url_;
  Member<Storage> storage_area_;
};

}  // namespace bulkhead::web
