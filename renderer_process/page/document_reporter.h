#pragma once

#include <cstdint>
#include <string_view>

#include "renderer_process/loader/browser_peer.h"
#include "renderer_process/web/frame_client.h"

namespace bulkhead::page {

// Tells the browser what happens in one document.
class DocumentReporter {
 public:
  DocumentReporter(loader::BrowserPeer browser, uint32_t document_id)
      : browser_(std::move(browser)), document_id_(document_id) {}

  uint32_t DocumentId() const { return document_id_; }

  void Reached(proto::DocumentEvent::Milestone milestone) const;
  void Loaded(std::string_view body_error, bool spares_load_event) const;

  void TitleChanged(std::string_view title) const;
  void ConsoleMessage(std::string_view text) const;
  void SecurityMessage(std::string_view text) const;
  void UncaughtError(const web::UncaughtError& error) const;
  void InspectorEvent(uint32_t world, std::string_view method, std::string_view params) const;

  void Send(proto::DocumentEvent event, ipc::Descriptors descriptors = {}) const;

 private:
  loader::BrowserPeer browser_;
  uint32_t document_id_;
};

}  // namespace bulkhead::page
