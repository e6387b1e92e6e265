#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "base/asio_context.h"
#include "browser_process/devtools/transport/queued_link.h"

namespace bulkhead::browser::devtools {
namespace {

class PipeLink final : public QueuedLink {
 public:
  PipeLink(UniqueFd input, UniqueFd output, DelegateHandle delegate)
      : QueuedLink(std::move(delegate)),
        input_(CurrentAsioContext(), input.Release()),
        output_(CurrentAsioContext(), output.Release()) {}

  void Start() {
    delegate_.Post([self = shared_from_this()](TransportDelegate& delegate) { delegate.OnConnect(self, ""); });
    DidOpen();
    Read();
  }

 private:
  void Read() {
    boost::asio::async_read_until(
        input_, boost::asio::dynamic_buffer(incoming_, kMaxClientMessageSize), '\0',
        [this, self = shared_from_this()](const boost::system::error_code& error, size_t size) {
          if (error) return DidEnd();
          DidReceive(incoming_.substr(0, size - 1));
          incoming_.erase(0, size);
          Read();
        });
  }
  void Write(std::string& message) override {
    message += '\0';
    boost::asio::async_write(output_, boost::asio::buffer(message), WhenWritten());
  }
  void Shut() override { input_.close(); }

  boost::asio::posix::stream_descriptor input_;
  boost::asio::posix::stream_descriptor output_;
  std::string incoming_;
};

}  // namespace

void ServePipe(UniqueFd input, UniqueFd output, const TaskRunner& io_runner, DelegateHandle delegate) {
  io_runner.Post([input = std::move(input), output = std::move(output), delegate = std::move(delegate)] mutable {
    std::make_shared<PipeLink>(std::move(input), std::move(output), std::move(delegate))->Start();
  });
}

}  // namespace bulkhead::browser::devtools
