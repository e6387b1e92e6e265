#include "renderer_process/page/frame.h"

#include "base/check.h"
#include "ipc/payload.h"
#include "renderer_process/page/active_document.h"

namespace bulkhead::page {

Frame::Frame(RendererServices& services, uint32_t id) : services_(services), id_(id) {}

Frame::~Frame() {
  DropDocument();
  services_.compositor.DestroySurface(id_);
}

void Frame::Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors) {
  DropDocument();
  document_ = std::make_unique<ActiveDocument>(services_, commit, std::move(descriptors));
}

void Frame::DropDocument() {
  document_.reset();
  // A request always ends, even though the browser has given up on these.
  while (!unanswered_.empty()) Reply(*unanswered_.begin(), std::unexpected(inspector::ProtocolError{}));
}

void Frame::Handle(const proto::FrameCommand& command, const ipc::Descriptors& descriptors, ipc::RequestId request_id) {
  if (request_id != ipc::RequestId::kNone) unanswered_.insert(request_id);
  switch (command.command_case()) {
    case proto::FrameCommand::kStopLoading: return document_->StopLoading();
    case proto::FrameCommand::kNavigationAbandoned: return document_->DidAbandonNavigation();
    case proto::FrameCommand::kNavigateToFragment:
      return document_->NavigateToFragment(Url::Parse(command.navigate_to_fragment()).value());
    case proto::FrameCommand::kSetState: return document_->SetState(command.set_state());
    case proto::FrameCommand::kSerializeDocument: return Reply(request_id, document_->Serialize());
    case proto::FrameCommand::kProduceFrame: return ProduceFrame(command.produce_frame(), request_id);
    case proto::FrameCommand::kInspectorCommand: return Inspect(command.inspector_command(), descriptors, request_id);
    case proto::FrameCommand::kSetContent:
      document_->SetContent(ipc::ReadPayload(command.set_content(), descriptors).value_or(""));
      return Reply(request_id, "");
    case proto::FrameCommand::kStorageChanged:
      if (proto::StorageChange change; ipc::ReadPayloadAs(command.storage_changed(), descriptors, change))
        document_->OnStorageChanged(change);
      return;
    case proto::FrameCommand::kDetach:
    case proto::FrameCommand::COMMAND_NOT_SET: NOTREACHED();
  }
}

void Frame::ProduceFrame(const proto::FrameCommand::ProduceFrame& order, ipc::RequestId request_id) {
  document_->PrepareToPaint([this, order, request_id] {
    Rect area = {order.x(), order.y(), order.width(), order.height()};
    if (area.IsEmpty()) area = order.whole_page() ? document_->WholePage() : document_->VisibleRect();
    services_.compositor.Submit({id_, order.frame_token(), area, document_->Paint(area)});
    Reply(request_id, "");
  });
}

void Frame::Inspect(const proto::InspectorMessage& command, const ipc::Descriptors& descriptors,
                    ipc::RequestId request_id) {
  document_->Inspector().Dispatch(
      command.method(), ipc::ReadPayload(command.params(), descriptors).value_or(""),
      bindings::WorldId{command.world()},
      [this, request_id](const inspector::CommandResult& result) { Reply(request_id, result); });
}

void Frame::Reply(ipc::RequestId request_id, const inspector::CommandResult& result) {
  constexpr size_t kMaxMessageLength = 4096;
  unanswered_.erase(request_id);
  proto::RendererToBrowser message;
  proto::FrameReply& reply = *message.mutable_frame_reply();
  ipc::Descriptors descriptors;
  if (result) {
    descriptors = ipc::WritePayload(*result, *reply.mutable_result());
  } else {
    reply.set_error_code(result.error().code);
    reply.set_error(result.error().message.substr(0, kMaxMessageLength));
  }
  services_.Browser().Reply(request_id, message, std::move(descriptors));
}

}  // namespace bulkhead::page
