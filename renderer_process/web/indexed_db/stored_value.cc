#include "renderer_process/web/indexed_db/stored_value.h"

#include <memory>

#include "proto/renderer_database.pb.h"
#include "renderer_process/web/indexed_db/value_access.h"
#include "renderer_process/web/messaging/serialized_value.h"

namespace bulkhead::web::idb {

std::optional<std::string> SerializeForStorage(ScriptRealm& realm, ScriptValue& value) {
  SerializedValue* serialized = realm.Serialize(value, nullptr);
  if (!serialized) return std::nullopt;
  Message message = serialized->Pack();
  if (!message.wasm_modules.empty()) {
    realm.Throw(realm.NewError({DomError::kDataClone, "A WebAssembly.Module cannot be stored."}));
    return std::nullopt;
  }
  proto::StoredValue stored;
  stored.set_clone(std::move(message.value));
  for (const loader::BlobData& blob : message.blobs) {
    proto::StoredValue::Blob& copy = *stored.add_blobs();
    copy.set_bytes(blob.bytes);
    copy.set_type(blob.type);
  }
  if (std::string bytes; stored.SerializeToString(&bytes)) return bytes;
  realm.Throw(realm.NewError({DomError::kQuotaExceeded, "The value is too large."}));
  return std::nullopt;
}

ScriptValue* ReadStoredValue(ScriptRealm& realm, std::string_view bytes, std::string_view injected_path,
                             std::string_view primary_key) {
  proto::StoredValue stored;
  if (!stored.ParseFromString(bytes)) return nullptr;
  realm.DidAllocate(bytes.size());
  Message message;
  message.value = std::move(*stored.mutable_clone());
  for (proto::StoredValue::Blob& blob : *stored.mutable_blobs()) {
    const auto storage = std::make_shared<const std::string>(std::move(*blob.mutable_bytes()));
    message.blobs.push_back({storage, *storage, blob.type()});
  }
  SerializedValue& serialized = SerializedValue::Unpack(std::move(message), realm.Global());
  ScriptValue* value = realm.Deserialize(serialized);
  serialized.Contents() = {};
  if (value && !injected_path.empty()) Values().Inject(realm, *value, injected_path, primary_key);
  return value;
}

}  // namespace bulkhead::web::idb
