#pragma once

#include <cstdint>
#include <memory>
#include <set>

#include "renderer_process/inspector/agent.h"
#include "renderer_process/page/renderer_services.h"

namespace bulkhead::page {

class ActiveDocument;

// A frame whose document lives in this renderer. The browser's FrameHost of the same id gives the orders.
class Frame {
 public:
  Frame(RendererServices& services, uint32_t id);
  ~Frame();

  void Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors);
  void Handle(const proto::FrameCommand& command, const ipc::Descriptors& descriptors, ipc::RequestId request_id);

 private:
  void DropDocument();
  void ProduceFrame(const proto::FrameCommand::ProduceFrame& order, ipc::RequestId request_id);
  void Inspect(const proto::InspectorMessage& command, const ipc::Descriptors& descriptors, ipc::RequestId request_id);
  void Reply(ipc::RequestId request_id, const inspector::CommandResult& result);

  RendererServices& services_;
  const uint32_t id_;
  std::unique_ptr<ActiveDocument> document_;
  std::set<ipc::RequestId> unanswered_;
};

}  // namespace bulkhead::page
