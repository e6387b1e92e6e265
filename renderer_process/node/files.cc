// Reading a file, on libuv's thread pool or at once, and writing to the standard streams.

#include "base/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <memory>
#include <optional>

#include "renderer_process/node/host.h"

namespace bulkhead::node {
namespace {

// Open, stat, read, close: as in Node, each is a trip to the pool, and so takes a turn of the loop.
class FileRead {
 public:
  FileRead(Value path, Value on_done, bool is_sync) : path_(Utf8(path)), on_done_(on_done), is_sync_(is_sync) {}

  // It deletes itself when it is done.
  void Start() {
    request_.data = this;
    Continue(uv_fs_open(uv_default_loop(), &request_, path_.c_str(), O_RDONLY, 0, Callback()));
  }

 private:
  static constexpr size_t kChunkSize = size_t{512} << 10;

  uv_fs_cb Callback() const {
    if (is_sync_) return nullptr;
    return [](uv_fs_t* request) {
      const v8::HandleScope handles(Isolate());
      auto* self = static_cast<FileRead*>(request->data);
      if (const std::optional<int> status = self->StartNextStep()) self->Continue(*status);
    };
  }

  void Continue(int status) {
    // A step that is under way will call back.
    for (std::optional<int> started = status; started && (is_sync_ || *started < 0); started = StartNextStep()) {
      request_.result = *started;
    }
  }

  // Takes the result of the last step. Absent once there is no other.
  std::optional<int> StartNextStep() {
    const uv_fs_type finished = request_.fs_type;
    const ssize_t result = request_.result;
    if (finished == UV_FS_OPEN) file_ = static_cast<uv_file>(result);
    if (finished == UV_FS_FSTAT && S_ISREG(request_.statbuf.st_mode)) expected_size_ = request_.statbuf.st_size;
    if (finished == UV_FS_READ) bytes_.resize(bytes_.size() - kChunkSize + std::max<ssize_t>(result, 0));
    if (result < 0 && error_ == 0) error_ = static_cast<int>(result);
    if (expected_size_ > INT_MAX || bytes_.size() > INT_MAX) error_ = UV_EFBIG;
    uv_fs_req_cleanup(&request_);

    if (file_ < 0 || finished == UV_FS_CLOSE) {
      const std::unique_ptr<FileRead> self(this);
      on_done_({Number(error_), Text(file_ < 0 ? "open" : "read"), NewBytes(bytes_)});
      return std::nullopt;
    }
    if (finished == UV_FS_OPEN) return uv_fs_fstat(uv_default_loop(), &request_, file_, Callback());
    if (error_ != 0 || (finished == UV_FS_READ && (result == 0 || bytes_.size() == expected_size_))) {
      return uv_fs_close(uv_default_loop(), &request_, file_, Callback());
    }
    bytes_.resize(bytes_.size() + kChunkSize);
    const uv_buf_t room = uv_buf_init(bytes_.data() + bytes_.size() - kChunkSize, kChunkSize);
    return uv_fs_read(uv_default_loop(), &request_, file_, &room, 1, -1, Callback());
  }

  const std::string path_;
  const LoopCallback on_done_;
  const bool is_sync_;
  uv_fs_t request_ = {};
  uv_file file_ = -1;
  size_t expected_size_ = 0;
  int error_ = 0;
  std::string bytes_;
};

void RealPath(const CallInfo& info) {
  std::array<char, PATH_MAX> resolved{};
  if (realpath(Utf8(info[0]).c_str(), resolved.data())) info.GetReturnValue().Set(Text(resolved.data()));
}

}  // namespace

void AddFiles(const Binding& binding) {
  binding.Add("readFile", [](const CallInfo& info) { (new FileRead(info[0], info[2], info[1]->IsTrue()))->Start(); });
  binding.Add("realPath", RealPath);
  binding.Add("write",
              [](const CallInfo& info) { info.GetReturnValue().Set(WriteAll(Integer(info[0]), BytesOf(info[1]))); });
  binding.Add("encode", [](const CallInfo& info) { info.GetReturnValue().Set(NewBytes(Utf8(info[0]))); });
  binding.Add("decode", [](const CallInfo& info) {
    const std::string bytes = BytesOf(info[0]);
    if (bytes.size() > v8::String::kMaxLength) return void(Isolate()->ThrowError("The text is too long for a string."));
    info.GetReturnValue().Set(Text(bytes));
  });
}

}  // namespace bulkhead::node
