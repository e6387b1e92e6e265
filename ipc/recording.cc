#include "ipc/recording.h"

#include "base/check.h"
#include "ipc/channel.h"

namespace bulkhead::ipc {
namespace {

thread_local Recording* current_recording = nullptr;
thread_local std::vector<std::weak_ptr<Channel>> child_channels;

}  // namespace

Recording::Recording(trace::Level level) : level_(level) {
  CHECK(!current_recording);
  current_recording = this;
  if (const UniqueFd own = AddProcess("Browser")) {
    if (std::optional<SharedMemory> memory = SharedMemory::Map(own, SharedMemory::Access::kReadWrite)) {
      trace::Buffer(std::move(*memory).KeepMapped()).StartRecording();
    }
  }
  for (const std::weak_ptr<Channel>& child : child_channels) {
    if (const std::shared_ptr<Channel> channel = child.lock()) channel->SendBuffer(AddProcess(channel->ChildRole()));
  }
}

Recording::~Recording() {
  current_recording = nullptr;
  // The children keep their mappings, so the pages would otherwise stay for as long as they do.
  for (Member& member : members_) member.memory.Discard(0, trace::kBufferSize);
}

Recording* Recording::Current() { return current_recording; }

void Recording::DidOpenChild(const std::shared_ptr<Channel>& channel) {
  std::erase_if(child_channels, [](const std::weak_ptr<Channel>& child) { return child.expired(); });
  child_channels.emplace_back(channel);
  if (current_recording) channel->SendBuffer(current_recording->AddProcess(channel->ChildRole()));
}

void Recording::Join(const UniqueFd& buffer) {
  std::optional<SharedMemory> memory = SharedMemory::Map(buffer, SharedMemory::Access::kReadWrite);
  if (!memory || memory->Bytes().size() != trace::kBufferSize) return;
  // A child that is only a thread records in the browser's own buffer.
  if (trace::Buffer(memory->Bytes()).WasOpenedByThisProcess()) return;
  trace::Buffer(std::move(*memory).KeepMapped()).StartRecording();
}

UniqueFd Recording::AddProcess(std::string_view role) {
  std::optional<SharedMemory> memory = SharedMemory::Create(trace::kBufferSize);
  if (!memory) return {};
  trace::Buffer(memory->Bytes()).Open(level_);
  return members_.emplace_back(std::string(role), std::move(*memory)).memory.TakeDescriptor();
}

bool Recording::IsFull() const {
  for (const Member& member : members_) {
    if (trace::Buffer(member.memory.Bytes()).IsFull()) return true;
  }
  return false;
}

std::vector<Recording::Process> Recording::Finish() {
  for (const Member& member : members_) trace::Buffer(member.memory.Bytes()).Close();
  std::vector<Process> processes;
  for (const Member& member : members_) {
    trace::Snapshot snapshot = trace::Buffer(member.memory.Bytes()).Read();
    if (snapshot.pid != 0) processes.emplace_back(member.role, std::move(snapshot));
  }
  return processes;
}

}  // namespace bulkhead::ipc
