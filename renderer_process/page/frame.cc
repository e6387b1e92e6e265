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

// A request always ends: one about a document that has gone gets an empty message.
void Frame::DropDocument() {
  document_.reset();
  for (const ipc::RequestId request_id : std::exchange(awaited_frames_, {})) services_.Browser().Reply(request_id, {});
}

void Frame::Handle(const proto::FrameCommand& command, ipc::RequestId request_id) {
  switch (command.command_case()) {
    case proto::FrameCommand::kStopLoading: return document_->StopLoading();
    case proto::FrameCommand::kNavigationAbandoned: return document_->DidAbandonNavigation();
    case proto::FrameCommand::kSerializeDocument: return Reply(request_id, document_->Serialize());
    case proto::FrameCommand::kProduceFrame: return ProduceFrame(command.produce_frame().frame_token(), request_id);
    case proto::FrameCommand::kDetach:
    case proto::FrameCommand::COMMAND_NOT_SET: NOTREACHED();
  }
}

void Frame::ProduceFrame(uint64_t frame_token, ipc::RequestId request_id) {
  awaited_frames_.insert(request_id);
  document_->Paint([this, frame_token, request_id](paint::PaintedDocument painted, Rect viewport) {
    services_.compositor.Submit({id_, frame_token, viewport, std::move(painted)});
    awaited_frames_.erase(request_id);
    Reply(request_id);
  });
}

void Frame::Reply(ipc::RequestId request_id, std::string_view result) {
  proto::RendererToBrowser reply;
  ipc::Descriptors descriptors = ipc::WritePayload(result, *reply.mutable_frame_reply()->mutable_result());
  services_.Browser().Reply(request_id, reply, std::move(descriptors));
}

}  // namespace bulkhead::page
