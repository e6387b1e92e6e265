#pragma once

#include <string>
#include <utility>

#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::browser {

// An alert(), confirm() or prompt() whose renderer is waiting. Destroying it lets that go on, so none waits for ever.
class Dialog {
 public:
  using Renderer = ipc::Peer<proto::RendererToBrowser, proto::BrowserToRenderer>;

  Dialog(proto::RunDialog request, Renderer renderer, ipc::RequestId request_id)
      : request_(std::move(request)), renderer_(std::move(renderer)), request_id_(request_id) {}
  ~Dialog() { renderer_.Reply(request_id_, answer_); }
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;

  const proto::RunDialog& Request() const { return request_; }
  // Otherwise it counts as dismissed.
  void Accept(const std::string& text) {
    answer_.mutable_dialog_answer()->set_is_accepted(true);
    answer_.mutable_dialog_answer()->set_text(text);
  }

 private:
  const proto::RunDialog request_;
  const Renderer renderer_;
  const ipc::RequestId request_id_;
  proto::BrowserToRenderer answer_;
};

}  // namespace bulkhead::browser
