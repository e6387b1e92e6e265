// The part of FrameHost that gives orders to the frame's document, and waits for its answers.

#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/process_model/renderer_host.h"
#include "browser_process/tabs/frame_host.h"
#include "ipc/payload.h"

namespace bulkhead::browser {
namespace {

std::unexpected<FrameHost::CommandError> CommandFailure(std::string message) {
  return std::unexpected(FrameHost::CommandError{std::move(message)});
}

std::expected<std::string, FrameHost::CommandError> ReadAnswer(const ipc::Received<proto::RendererToBrowser>& reply) {
  const proto::FrameReply& answer = reply.message.frame_reply();
  if (answer.error_code()) return std::unexpected(FrameHost::CommandError{answer.error(), answer.error_code()});
  std::optional<std::string> result = ipc::ReadPayload(answer.result(), reply.descriptors);
  if (!result) return CommandFailure("the result is larger than 1 GiB");
  return std::move(*result);
}

}  // namespace

void FrameHost::SetDeviceScale(float scale) {
  for (FrameHost* frame : Subtree()) {
    if (frame->state_.device_scale_factor() == scale) continue;
    frame->state_.set_device_scale_factor(scale);
    frame->SetInspection(frame->state_.inspection());
  }
}

void FrameHost::SetScreen(const proto::EmulatedScreen& screen) {
  if (state_.screen().SerializeAsString() == screen.SerializeAsString()) return;
  for (FrameHost* frame : Subtree()) {
    *frame->state_.mutable_screen() = screen;
    frame->SetInspection(frame->state_.inspection());
  }
}

void FrameHost::SetAttention(proto::Attention attention) {
  if (state_.attention() == attention) return;
  for (FrameHost* frame : Subtree()) {
    frame->state_.set_attention(attention);
    frame->SetInspection(frame->state_.inspection());
  }
}

void FrameHost::SetViewport(Size size) {
  state_.set_viewport_width(size.width);
  state_.set_viewport_height(size.height);
  SetInspection(state_.inspection());
}

void FrameHost::SetInspection(proto::Inspection inspection) {
  *state_.mutable_inspection() = std::move(inspection);
  proto::FrameCommand command;
  *command.mutable_set_state() = state_;
  Tell(std::move(command));
  if (Plugin()) Plugin()->UpdateView();
}

void FrameHost::ReportStorageChange(proto::StorageChange change) {
  if (!renderer_) return;
  // The writer needs only to hear that its change is made.
  if (NavigationId{change.source().document_id()} == DocumentId()) {
    change.clear_value();
    change.clear_old_value();
  }
  proto::FrameCommand command;
  ipc::Descriptors descriptors = ipc::WritePayload(change.SerializeAsString(), *command.mutable_storage_changed());
  Tell(std::move(command), std::move(descriptors));
}

void FrameHost::SetContent(std::string_view markup, ResultCallback callback) {
  proto::FrameCommand command;
  ipc::Descriptors descriptors = ipc::WritePayload(markup, *command.mutable_set_content());
  Ask(std::move(command), std::move(descriptors), std::move(callback));
}

void FrameHost::SendInternalMessage(std::string_view json) {
  if (url_.Scheme() != "bulkhead") return;
  proto::FrameCommand command;
  ipc::Descriptors descriptors = ipc::WritePayload(json, *command.mutable_internal_message());
  Tell(std::move(command), std::move(descriptors));
}

void FrameHost::SerializeDocument(ResultCallback callback) {
  proto::FrameCommand command;
  command.mutable_serialize_document();
  Ask(std::move(command), {}, std::move(callback));
}

void FrameHost::SendInspectorCommand(std::string_view method, std::string_view params, uint32_t world,
                                     ResultCallback callback) {
  proto::FrameCommand command;
  proto::InspectorMessage& message = *command.mutable_inspector_command();
  message.set_method(method);
  message.set_world(world);
  ipc::Descriptors descriptors = ipc::WritePayload(params, *message.mutable_params());
  Ask(std::move(command), std::move(descriptors), std::move(callback));
}

proto::BrowserToRenderer FrameHost::Addressed(proto::FrameCommand command) const {
  command.set_frame_id(std::to_underlying(id_));
  proto::BrowserToRenderer message;
  *message.mutable_frame_command() = std::move(command);
  return message;
}

void FrameHost::Tell(proto::FrameCommand command, ipc::Descriptors descriptors) {
  if (renderer_ && !is_committing_) renderer_->Send(Addressed(std::move(command)), std::move(descriptors));
}

void FrameHost::Ask(proto::FrameCommand command, ipc::Descriptors descriptors, ResultCallback callback) {
  if (!renderer_) return callback(CommandFailure("the tab has no document"));
  renderer_->Monitor().ExpectLife();
  questions_[++last_question_] = std::move(callback);
  renderer_->Request(Addressed(std::move(command)), std::move(descriptors),
                     weak_factory_.Guard([this, id = last_question_](const auto& reply) {
                       if (!reply) return;  // OnRendererGone() follows, and knows why.
                       if (const auto question = questions_.extract(id)) question.mapped()(ReadAnswer(*reply));
                     }));
}

void FrameHost::FailQuestions(const std::string& reason) {
  for (auto& [id, callback] : std::exchange(questions_, {})) callback(CommandFailure(reason));
}

}  // namespace bulkhead::browser
