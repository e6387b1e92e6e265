#pragma once

#include <sys/socket.h>

#include <functional>
#include <optional>

#include "ipc/endpoint.h"
#include "proto/browser_renderer.pb.h"
#include "tests/fuzz/message_fuzz.h"

namespace bulkhead::browser {

// A child's end of its channel, in the hands of a test. Whatever happens to it quits the loop.
template <typename Incoming, typename Outgoing>
struct PlayedChild {
  explicit PlayedChild(UniqueFd channel)
      : socket(channel.Get()),
        browser(
            std::move(channel),
            [this](ipc::Received<Incoming> received) {
              if (received.request_id != ipc::RequestId::kNone) browser.Reply(received.request_id, answer);
              if (on_message) on_message(received);
              MessageLoop::Current().Quit();
            },
            [this](ipc::CloseReason) {
              is_closed = true;
              MessageLoop::Current().Quit();
            }) {}

  // Returns when the browser has dealt with all that was said, and has closed its end.
  void HangUp() {
    MessageLoop::Current().RunUntilIdle();
    if (!is_closed) shutdown(socket, SHUT_WR);
    while (!is_closed) MessageLoop::Current().Run();
  }

  const int socket;
  ipc::Endpoint<Incoming, Outgoing> browser;
  Outgoing answer;  // To every request.
  std::function<void(ipc::Received<Incoming>&)> on_message;
  bool is_closed = false;
};

// Commits what it is given, and answers each request with nothing.
struct PlayedRenderer : PlayedChild<proto::BrowserToRenderer, proto::RendererToBrowser> {
  explicit PlayedRenderer(UniqueFd channel) : PlayedChild(std::move(channel)) {
    on_message = [this](ipc::Received<proto::BrowserToRenderer>& received) {
      if (received.message.has_commit_navigation()) Commit(received.message.commit_navigation());
      if (received.message.has_start_shared_worker()) worker_socket = received.TakeDescriptor();
    };
    proto::RendererToBrowser hello;
    hello.mutable_started();
    browser.Send(hello);
  }

  void Commit(const proto::CommitNavigation& commit) {
    ids = {commit.frame_id(), commit.document_id()};
    proto::RendererToBrowser message;
    message.mutable_document_event()->set_document_id(commit.document_id());
    message.mutable_document_event()->set_milestone(proto::DocumentEvent::COMMITTED);
    browser.Send(message);
  }

  std::optional<testing::Ids> ids;
  UniqueFd worker_socket;
};

}  // namespace bulkhead::browser
