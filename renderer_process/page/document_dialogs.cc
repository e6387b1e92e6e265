#include "renderer_process/page/document_dialogs.h"

#include "renderer_process/html/events/before_unload_event.h"
#include "renderer_process/page/active_document.h"
#include "renderer_process/web/window.h"

namespace bulkhead::page {

std::optional<std::string> DocumentDialogs::Run(web::DialogType type, const std::string& message,
                                                const std::string& default_text) const {
  constexpr size_t kMaxDialogText = size_t{1} << 20;
  if (is_firing_) return std::nullopt;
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
  // A listener may not start another navigation.
  if (is_firing_) return false;
  has_agreed_ = FireBeforeUnload() || !has_been_used_ || Run(web::DialogType::kBeforeUnload, "", "");
  return has_agreed_;
}

void DocumentDialogs::WillUnload() {
  if (!has_agreed_ && !is_firing_) FireBeforeUnload();
}

bool DocumentDialogs::FireBeforeUnload() {
  auto& event = *Make<html::BeforeUnloadEvent>();
  is_firing_ = true;
  const bool may_go = document_.Window().FireEvent(event, &document_.Document()) && event.Message().empty();
  is_firing_ = false;
  return may_go;
}

}  // namespace bulkhead::page
