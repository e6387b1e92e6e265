#include "renderer_process/web/messaging/portable_message.h"

#include "proto/renderer_renderer.pb.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/port_bridge.h"
#include "renderer_process/web/messaging/serialized_value.h"

namespace bulkhead::web {
namespace {

// So that a few bytes from another process cannot ask for any amount of memory.
constexpr uint32_t kMaxPortsPerMessage = 1 << 16;

TaskRunner IoRunnerOf(const GlobalScope& global) {
  return global.IsDetached() ? TaskRunner() : global.Client()->IoRunner();
}

}  // namespace

PortableMessage ToPortableMessage(SerializedValue& value, GlobalScope& sender) {
  return ToPortableMessage(value.Pack(/*keep=*/true), IoRunnerOf(sender));
}

SerializedValue& FromPortableMessage(PortableMessage message, GlobalScope& receiver) {
  return SerializedValue::Unpack(FromPortableMessage(std::move(message), IoRunnerOf(receiver)), receiver);
}

PortableMessage ToPortableMessage(Message message, const TaskRunner& io) {
  proto::ClonedMessage clone;
  clone.set_value(std::move(message.value));
  for (const TransferredBuffer& buffer : message.buffers) {
    clone.add_buffers(std::string_view(buffer.bytes.data(), buffer.bytes.size()));
  }
  for (const loader::BlobData& blob : message.blobs) {
    proto::ClonedMessage::Blob& copy = *clone.add_blobs();
    copy.set_bytes(blob.bytes);
    copy.set_type(blob.type);
  }
  clone.set_port_count(message.ports.size());
  clone.set_unreadable(message.unreadable || !message.wasm_modules.empty());
  PortableMessage portable = {clone.SerializeAsString(), {}};
  if (message.ports.empty()) return portable;
  if (UniqueFd socket = ExportPorts(std::move(message.ports), io)) portable.descriptors.push_back(std::move(socket));
  return portable;
}

Message FromPortableMessage(PortableMessage portable, const TaskRunner& io) {
  proto::ClonedMessage clone;
  Message message;
  message.unreadable = !clone.ParseFromString(portable.bytes) || clone.unreadable() || clone.value().empty() ||
                       clone.port_count() > (portable.descriptors.empty() ? 0 : kMaxPortsPerMessage);
  if (message.unreadable) return message;
  message.value = std::move(*clone.mutable_value());
  for (std::string& bytes : *clone.mutable_buffers()) {
    const auto owner = std::make_shared<std::string>(std::move(bytes));
    message.buffers.push_back({*owner, owner});
  }
  for (proto::ClonedMessage::Blob& blob : *clone.mutable_blobs()) {
    const auto storage = std::make_shared<const std::string>(std::move(*blob.mutable_bytes()));
    message.blobs.push_back({storage, *storage, blob.type()});
  }
  if (clone.port_count() > 0) message.ports = ImportPorts(std::move(portable.descriptors[0]), clone.port_count(), io);
  return message;
}

}  // namespace bulkhead::web
