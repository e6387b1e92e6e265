#include "renderer_process/loader/browser_broadcasts.h"

#include <atomic>
#include <deque>

#include "base/weak_ptr.h"
#include "ipc/payload.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::loader {

class BrowserBroadcasts::Line final : public BroadcastLine {
 public:
  Line(AsyncHttpThread& thread, uint32_t document_id, const std::string& name,
       std::function<void(std::string)> on_message)
      : thread_(thread), id_(++thread.last_broadcast_line_), on_message_(std::move(on_message)) {
    auto relay = [loop = scheduler::EventLoop::Current().Handle(),
                  line = weak_factory_.GetWeakPtr()](std::optional<std::string> bytes) {
      loop.Post(scheduler::TaskSource::kPostedMessage, [line, bytes = std::move(bytes)] mutable {
        if (Line* self = line.Get()) self->OnMessage(std::move(bytes));
      });
    };
    thread.Runner().Post([&thread, id = id_, relay = std::move(relay)] { thread.broadcast_lines_[id] = relay; });
    proto::RendererToBrowser message = NewMessage();
    message.mutable_broadcast()->mutable_join()->set_document_id(document_id);
    message.mutable_broadcast()->mutable_join()->set_name(name);
    thread.Browser().Send(message);
  }

  ~Line() override {
    proto::RendererToBrowser message = NewMessage();
    message.mutable_broadcast()->set_leave(true);
    thread_.Browser().Send(message);
    thread_.Runner().Post([&thread = thread_, id = id_] { thread.broadcast_lines_.erase(id); });
  }

  void Post(const std::string& bytes) override {
    unconfirmed_.emplace_back();
    proto::RendererToBrowser message = NewMessage();
    ipc::Descriptors descriptors = ipc::WritePayload(bytes, *message.mutable_broadcast()->mutable_data());
    thread_.Browser().Send(message, std::move(descriptors));
  }

 private:
  proto::RendererToBrowser NewMessage() const {
    proto::RendererToBrowser message;
    message.mutable_broadcast()->set_line_id(id_);
    return message;
  }

  // The callback may destroy this line, and so is copied.
  void OnMessage(std::optional<std::string> bytes) {
    bytes ? std::function(on_message_)(std::move(*bytes)) : unconfirmed_.pop_front();
  }

  AsyncHttpThread& thread_;
  const uint64_t id_;
  std::function<void(std::string)> on_message_;
  std::deque<scheduler::PendingWork> unconfirmed_;
  WeakPtrFactory<Line> weak_factory_{this};
};

std::unique_ptr<BroadcastLine> BrowserBroadcasts::Join(const std::string& name,
                                                       std::function<void(std::string)> on_message) {
  return std::make_unique<Line>(thread_, document_id_, name, std::move(on_message));
}

void BrowserBroadcasts::Route(AsyncHttpThread& thread, proto::Broadcast message, ipc::Descriptors descriptors) {
  thread.Runner().Post([&thread, message = std::move(message), descriptors = std::move(descriptors)] {
    const auto line = thread.broadcast_lines_.find(message.line_id());
    if (line == thread.broadcast_lines_.end()) return;
    line->second(message.has_data() ? std::optional(ipc::ReadPayload(message.data(), descriptors).value_or(""))
                                    : std::nullopt);
  });
}

}  // namespace bulkhead::loader
