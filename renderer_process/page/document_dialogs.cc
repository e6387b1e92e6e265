#include "renderer_process/page/document_dialogs.h"

#include "renderer_process/html/events/before_unload_event.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/page/frame.h"
#include "renderer_process/page/frame_tree.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

std::optional<std::string> DocumentDialogs::Run(web::DialogType type, const std::string& message,
                                                const std::string& default_text) const {
  constexpr size_t kMaxDialogText = size_t{1} << 20;
  if (document_.GetFrame().Tree().IsUnloading()) return std::nullopt;
  proto::RendererToBrowser request;
  proto::RunDialog& dialog = *request.mutable_run_dialog();
  dialog.set_document_id(document_.Reporter().DocumentId());
  dialog.set_type(static_cast<proto::RunDialog::Type>(type));
  dialog.set_message(message.substr(0, kMaxDialogText));
  dialog.set_default_text(default_text.substr(0, kMaxDialogText));
  const auto reply = document_.Services().Browser().Call(request);
  if (!reply || !reply->message.dialog_answer().is_accepted()) return std::nullopt;
  return reply->message.dialog_answer().text();
}

bool DocumentDialogs::AskToUnload() {
  has_agreed_ = FireBeforeUnload() || !document_.Window().GetUserActivation().HasBeenActive() ||
                Run(web::DialogType::kBeforeUnload, "", "");
  return has_agreed_;
}

void DocumentDialogs::WillUnload() {
  if (!has_agreed_) FireBeforeUnload();
}

bool DocumentDialogs::FireBeforeUnload() {
  auto& event = *Make<html::BeforeUnloadEvent>();
  const FrameTree::Unloading unloading(document_);
  return document_.Window().FireEvent(event, &document_.Document()) && event.Message().empty();
}

}  // namespace bulkhead::page
