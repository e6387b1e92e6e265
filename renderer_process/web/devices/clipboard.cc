#include "renderer_process/web/devices/clipboard.h"

#include <algorithm>

#include "renderer_process/web/devices/device_access.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/reactions.h"

namespace bulkhead::web {
namespace {

DomResult<proto::TransferData> ReadClipboardOf(const Window& window) {
  std::optional<proto::TransferData> data = window.Devices() ? window.Devices()->ReadClipboard() : std::nullopt;
  if (!data) return Fail(DomError::kNotAllowed, "Read permission denied.");
  return std::move(*data);
}

}  // namespace

void ClipboardItem::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  TraceAll(visitor, data_);
}

void ClipboardItem::Add(std::string type, Promise& data) {
  types_.push_back(std::move(type));
  data_.emplace_back(&data);
}

DomResult<Promise*> ClipboardItem::GetType(const std::string& type) const {
  const auto found = std::ranges::find(types_, type);
  if (found == types_.end()) return Fail(DomError::kNotFound, "The item has no data of that type.");
  return data_[found - types_.begin()].Get();
}

void Clipboard::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(window_);
}

DomResult<Promise*> Clipboard::Read(ScriptRealm& realm) const {
  return ReadClipboardOf(*window_).transform([&](const proto::TransferData& data) {
    ClipboardItem& item = *Make<ClipboardItem>();
    for (const proto::TransferData::Item& part : data.items()) {
      if (ClipboardItem::Supports(part.type()))
        item.Add(part.type(), ToPromise(realm, &realm.NewValue(*Make<Blob>(part.data(), part.type()))));
    }
    ScriptValue* const only = &realm.NewValue(item);
    return &ToPromise(realm, &realm.NewArray({&only, 1}));
  });
}

DomResult<Promise*> Clipboard::ReadText(ScriptRealm& realm) const {
  return ReadClipboardOf(*window_).transform([&](const proto::TransferData& data) {
    const auto text = std::ranges::find_if(data.items(), [](const auto& item) { return item.type() == "text/plain"; });
    return &ToPromise(realm, &realm.NewValue(DomString::FromUtf8(text == data.items().end() ? "" : text->data())));
  });
}

DomResult<void> Clipboard::WriteBlobs(const std::vector<Member<Blob>>& blobs) const {
  proto::TransferData data;
  for (const Member<Blob>& blob : blobs) {
    if (!ClipboardItem::Supports(blob->Type()))
      return Fail(DomError::kNotAllowed, "The clipboard does not take " + blob->Type() + ".");
    proto::TransferData::Item& item = *data.add_items();
    item.set_type(blob->Type());
    item.set_data(blob->Bytes());
    if (blob->Type() == "image/png") item.set_file_name("image.png");
  }
  if (data.ByteSizeLong() > proto::TransferData::MAX_SIZE)
    return Fail(DomError::kNotAllowed, "The clipboard takes at most 8 MiB.");
  if (window_->Devices() && window_->Devices()->WriteClipboard(std::move(data))) return {};
  return Fail(DomError::kNotAllowed, "Write permission denied.");
}

DomResult<Promise*> Clipboard::WriteText(ScriptRealm& realm, std::string text) const {
  return WriteBlobs({Make<Blob>(std::move(text), "text/plain")}).transform([&] { return &ToPromise(realm); });
}

}  // namespace bulkhead::web
