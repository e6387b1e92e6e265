#include "renderer_process/page/frame.h"

#include "base/check.h"
#include "ipc/payload.h"
#include "renderer_process/bindings/window_proxy.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame_tree.h"

namespace bulkhead::page {

Frame::Frame(RendererServices& services, FrameTree& tree, uint32_t id, Frame* parent)
    : services_(services),
      tree_(tree),
      id_(id),
      context_(Make<web::BrowsingContext>(id, parent ? &parent->Context() : nullptr)) {}

Frame::~Frame() {
  if (document_) services_.compositor.DestroySurface(id_);
  DropDocument();
}

ActiveDocument* Frame::ParentDocument() const {
  const Frame* parent = context_->Owner() ? tree_.Find(context_->Parent()->Id()) : nullptr;
  return parent ? parent->Document() : nullptr;
}

void Frame::Commit(const proto::CommitNavigation& commit, ipc::Descriptors descriptors) {
  web::Window* kept = document_ ? document_->ReleaseWindowFor(Origin::FromKey(commit.policy().origin())) : nullptr;
  DropDocument();
  document_ = std::make_unique<ActiveDocument>(services_, *this, commit, kept);
  document_->Rendering().SetState(commit.state());
  document_->Start(commit, std::move(descriptors));
}

void Frame::BecomeRemote() {
  if (!document_) return;
  DropDocument();
  services_.compositor.DestroySurface(id_);
  ShowWindow(nullptr);
}

void Frame::Discard() {
  if (document_) document_->Detach();
  context_->Discard();
}

void Frame::ShowWindow(web::Window* window) {
  // The children of a lone main frame go with its document, so nobody is left who could have its proxy.
  bindings::ReplaceWindow(*context_, window, /*may_be_held=*/context_->Parent() || tree_.HasSeveralTabs());
}

void Frame::DropDocument() {
  document_.reset();
  // A request always ends, even though the browser has given up on these.
  while (!unanswered_.empty()) Reply(*unanswered_.begin(), std::unexpected(inspector::ProtocolError{}));
}

void Frame::Handle(const proto::FrameCommand& command, ipc::Descriptors descriptors, ipc::RequestId request_id) {
  if (request_id != ipc::RequestId::kNone) unanswered_.insert(request_id);
  switch (command.command_case()) {
    case proto::FrameCommand::kStopLoading: return document_->StopLoading();
    case proto::FrameCommand::kResume: return document_->Resume();
    case proto::FrameCommand::kNavigationAbandoned: return document_->Navigator().DidAbandonNavigation();
    case proto::FrameCommand::kNavigateToFragment: {
      const auto& order = command.navigate_to_fragment();
      return document_->Entries().NavigateToFragment(
          Url::Parse(order.url()).value(),
          order.replaces() ? dom::HistoryHandling::kReplace : dom::HistoryHandling::kPush);
    }
    case proto::FrameCommand::kTraverseWithinDocument:
      return document_->Entries().Traverse(command.traverse_within_document());
    case proto::FrameCommand::kChildLoaded: return document_->Children().OnLoaded(command.child_loaded());
    case proto::FrameCommand::kWindowMessage:
      return document_->Navigator().ReceiveMessage(command.window_message(), std::move(descriptors));
    case proto::FrameCommand::kSetState:
      document_->Rendering().SetState(command.set_state());
      document_->SetState(command.set_state());
      return document_->ForWindow().SetAttention(command.set_state().attention());
    case proto::FrameCommand::kInput: {
      const proto::InputOutcome outcome = document_->HandleInput(command.input());
      if (document_ && !document_->IsDetached()) document_->ForWindow().DidHandleInput(command.input(), outcome);
      return Reply(request_id, outcome.SerializeAsString());
    }
    case proto::FrameCommand::kPermissionsChanged: return document_->Devices()->OnPermissionsChanged();
    case proto::FrameCommand::kFocusChild: return document_->Children().ShowFocus(command.focus_child());
    case proto::FrameCommand::kBlockedNavigation: return document_->OnBlockedNavigation(command.blocked_navigation());
    case proto::FrameCommand::kAskToUnload: return Reply(request_id, tree_.AskToUnload(id_) ? "yes" : "");
    case proto::FrameCommand::kSerializeDocument: return Reply(request_id, document_->Serialize());
    case proto::FrameCommand::kProduceFrame:
      return document_->Rendering().ProduceFrame(
          command.produce_frame(), [this, request_id](std::string text) { Reply(request_id, std::move(text)); });
    case proto::FrameCommand::kPrint:
      return document_->Rendering().Print(
          command.print(), [this, request_id](std::expected<std::string, std::string> pdf) {
            Reply(request_id, std::move(pdf).transform_error(
                                  [](std::string why) { return inspector::ProtocolError{.message = std::move(why)}; }));
          });
    case proto::FrameCommand::kInspectorCommand: return Inspect(command.inspector_command(), descriptors, request_id);
    case proto::FrameCommand::kSetContent:
      document_->SetContent(ipc::ReadPayload(command.set_content(), descriptors).value_or(""));
      return Reply(request_id, "");
    case proto::FrameCommand::kInternalMessage:
      return document_->ForWindow().ReceiveInternalMessage(
          ipc::ReadPayload(command.internal_message(), descriptors).value_or(""));
    case proto::FrameCommand::kFetchIcon:
      return document_->ForWindow().FetchIcon(
          [this, request_id](std::string icon) { Reply(request_id, std::move(icon)); });
    case proto::FrameCommand::kStorageChanged:
      if (proto::StorageChange change; ipc::ReadPayloadAs(command.storage_changed(), descriptors, change))
        document_->OnStorageChanged(change);
      return;
    case proto::FrameCommand::kUnload:
    case proto::FrameCommand::COMMAND_NOT_SET: NOTREACHED();
  }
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
  if (!unanswered_.erase(request_id)) return;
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
