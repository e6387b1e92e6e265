#include "renderer_process/page/document_reporter.h"

#include "ipc/payload.h"

namespace bulkhead::page {
namespace {

// A page chooses how long these are, and a message has a limit.
constexpr size_t kMaxTitleLength = 4096;
constexpr size_t kMaxErrorLength = 64 * 1024;

}  // namespace

void DocumentReporter::Reached(proto::DocumentEvent::Milestone milestone) const {
  proto::DocumentEvent event;
  event.set_milestone(milestone);
  Send(std::move(event));
}

void DocumentReporter::Loaded(std::string_view body_error, bool spares_load_event) const {
  proto::DocumentEvent event;
  event.set_milestone(proto::DocumentEvent::LOADED);
  event.set_body_error(body_error);
  event.set_spares_load_event(spares_load_event);
  Send(std::move(event));
}

void DocumentReporter::TitleChanged(std::string_view title) const {
  proto::DocumentEvent event;
  event.set_title_changed(title.substr(0, kMaxTitleLength));
  Send(std::move(event));
}

void DocumentReporter::ConsoleMessage(std::string_view text) const {
  proto::DocumentEvent event;
  ipc::Descriptors descriptors = ipc::WritePayload(text, *event.mutable_console_message());
  Send(std::move(event), std::move(descriptors));
}

void DocumentReporter::SecurityMessage(std::string_view text) const {
  proto::DocumentEvent event;
  event.set_security_message(text.substr(0, kMaxErrorLength));
  Send(std::move(event));
}

void DocumentReporter::UncaughtError(const web::UncaughtError& error) const {
  proto::DocumentEvent event;
  proto::DocumentEvent::UncaughtError& message = *event.mutable_uncaught_error();
  message.set_message(error.message.substr(0, kMaxErrorLength));
  message.set_url(error.url.substr(0, kMaxTitleLength));
  message.set_line(error.line);
  message.set_column(error.column);
  Send(std::move(event));
}

void DocumentReporter::InspectorEvent(uint32_t world, std::string_view method, std::string_view params) const {
  proto::DocumentEvent event;
  proto::InspectorMessage& message = *event.mutable_inspector_event();
  message.set_world(world);
  message.set_method(method);
  ipc::Descriptors descriptors = ipc::WritePayload(params, *message.mutable_params());
  Send(std::move(event), std::move(descriptors));
}

void DocumentReporter::Send(proto::DocumentEvent event, ipc::Descriptors descriptors) const {
  event.set_document_id(document_id_);
  proto::RendererToBrowser message;
  *message.mutable_document_event() = std::move(event);
  browser_.Send(message, std::move(descriptors));
}

}  // namespace bulkhead::page
