#include "renderer_process/web/streams/byte_controller.h"

#include <algorithm>

namespace bulkhead::web {

ByobRequest::ByobRequest(ByteController& controller, ScriptValue& view) : controller_(&controller), view_(&view) {}

void ByobRequest::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(controller_);
  visitor->Trace(view_);
}

DomResult<void> ByobRequest::Respond(uint32_t written) {
  if (!view_) return Fail(DomError::kTypeError, "The request has been answered already.");
  return controller_->Respond(written, nullptr);
}

DomResult<void> ByobRequest::RespondWithNewView(ScriptValue& view) {
  if (!view_) return Fail(DomError::kTypeError, "The request has been answered already.");
  return controller_->Respond(controller_->Realm().ViewOf(view)->bytes.size(), &view);
}

void ByteController::Trace(Visitor* visitor) const {
  ReadableController::Trace(visitor);
  for (const Target& target : targets_) visitor->Trace(target.view);
  visitor->Trace(byob_request_);
}

ByobRequest* ByteController::GetByobRequest() {
  if (byob_request_ || targets_.empty()) return byob_request_;
  const Target& first = targets_.front();
  byob_request_ = Make<ByobRequest>(
      *this, Realm().Subview(*first.view, first.filled, first.size - first.filled, /*as_bytes=*/true));
  return byob_request_;
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-enqueue
Completion ByteController::Enqueue(ScriptValue& chunk) {
  if (!CanCloseOrEnqueue()) return nullptr;
  const size_t size = Realm().ViewOf(chunk)->bytes.size();
  ScriptValue* ours = size > 0 ? Realm().TransferView(chunk) : nullptr;
  if (!ours || (!targets_.empty() && !ReclaimFirstTarget())) {
    return std::unexpected(&NewTypeError(Realm(), "The chunk is empty, or a buffer cannot be detached."));
  }
  // A buffer that has lost its reader, or that a default reader has no need of, gives way to the chunk.
  if (!targets_.empty() && !(targets_.front().has_reader && Stream().Reader()->IsByob())) {
    QueueRestOfFirstTarget(0);
    targets_.pop_front();
  }
  std::ignore = Queue().Push(Realm(), &Realm().Subview(*ours, 0, size, /*as_bytes=*/true), static_cast<double>(size));
  ServeReads();
  PullIfNeeded();
  return nullptr;
}

Completion ByteController::Close() {
  if (CanCloseOrEnqueue() && Queue().empty() && !targets_.empty() &&
      targets_.front().filled % targets_.front().element_size != 0) {
    return FailWith(NewTypeError(Realm(), "The stream has ended in the middle of an element of the reader's view."));
  }
  return ReadableController::Close();
}

void ByteController::Finish() {
  if (Close() && Stream().GetState() == ReadableStream::State::kClosed && !targets_.empty())
    std::ignore = Respond(0, nullptr);
}

// https://streams.spec.whatwg.org/#rbs-controller-private-pull
void ByteController::PullSteps(ReadRequest& request) {
  if (!Queue().empty()) {
    ScriptValue& chunk = *Queue().Pop();
    DidDequeue();
    return request.OnChunk(chunk);
  }
  if (auto_allocate_size_ > 0)
    targets_.push_back({&Realm().NewUint8Array(std::string(auto_allocate_size_, 0)), auto_allocate_size_});
  Stream().Reader()->Requests().emplace_back(&request);
  PullIfNeeded();
}

// The source may be writing into the first buffer, so that one stays.
void ByteController::ReleaseSteps() {
  if (targets_.empty()) return;
  targets_.erase(targets_.begin() + 1, targets_.end());
  targets_.front().has_reader = false;
}

void ByteController::PullInto(ScriptValue& view, size_t minimum_fill, ReadRequest& request) {
  const BufferView memory = *Realm().ViewOf(view);
  const bool is_first = targets_.empty();
  targets_.push_back({&view, memory.bytes.size(), memory.element_size, minimum_fill});
  if (is_first && Stream().GetState() == ReadableStream::State::kClosed) return request.OnClose(&TakeFirstTarget());
  if (is_first && FillFromQueue(targets_.front())) {
    ScriptValue& filled = TakeFirstTarget();
    DidDequeue();
    return request.OnChunk(filled);
  }
  Stream().Reader()->Requests().emplace_back(&request);
  if (is_first && IsCloseRequested())
    return Error(NewTypeError(Realm(), "The stream has too few bytes left for this view."));
  if (is_first) PullIfNeeded();
}

void ByteController::DropChunks() {
  ReadableController::DropChunks();
  if (byob_request_) byob_request_.Release()->Invalidate();
  targets_.clear();
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-respond-internal
DomResult<void> ByteController::Respond(size_t written, ScriptValue* new_view) {
  Target& first = targets_.front();
  const bool closed = Stream().GetState() == ReadableStream::State::kClosed;
  if (closed != (written == 0))
    return Fail(DomError::kTypeError, "A response has 0 bytes if, and only if, the stream is closed.");
  if (first.filled + written > first.size) return Fail(DomError::kRangeError, "The response is larger than the view.");
  // The source has passed the buffer on, as to another stream's reader, and has got it back in a new view.
  if (new_view && Realm().ViewOf(*first.view)->bytes.empty() && first.filled == 0 && first.element_size == 1) {
    first = {new_view, written, 1, std::min<size_t>(written, 1), 0, first.has_reader};
  }
  if (!ReclaimFirstTarget()) return Fail(DomError::kTypeError, "The view's buffer has been detached.");
  first.filled += written;
  if (!first.has_reader) {
    QueueRestOfFirstTarget(0);
    targets_.pop_front();
  } else if (!closed && first.filled >= first.minimum_fill) {
    QueueRestOfFirstTarget(first.filled - first.filled % first.element_size);
    ScriptValue& filled = TakeFirstTarget();
    Shift(Stream().Reader()->Requests()).OnChunk(filled);
  }
  while (closed && !targets_.empty() && Stream().HasPendingReads()) {
    ScriptValue& rest = TakeFirstTarget();
    Shift(Stream().Reader()->Requests()).OnClose(&rest);
  }
  ServeReads();
  PullIfNeeded();
  return {};
}

bool ByteController::ReclaimFirstTarget() {
  ScriptValue* view = Realm().TransferView(*targets_.front().view);
  if (!view) return false;
  targets_.front().view = view;
  if (byob_request_) byob_request_.Release()->Invalidate();
  return true;
}

void ByteController::QueueRestOfFirstTarget(size_t kept) {
  Target& first = targets_.front();
  const size_t size = std::exchange(first.filled, kept) - kept;
  if (size == 0) return;
  const std::span<const char> rest = Realm().ViewOf(*first.view)->bytes.subspan(kept, size);
  Queue().PushFront(Realm().NewUint8Array(std::string(rest.begin(), rest.end())), static_cast<double>(size));
}

// https://streams.spec.whatwg.org/#readable-byte-stream-controller-fill-pull-into-descriptor-from-queue
bool ByteController::FillFromQueue(Target& target) {
  size_t end = std::min(target.size, target.filled + static_cast<size_t>(Queue().TotalSize()));
  const bool is_enough = end - end % target.element_size >= target.minimum_fill;
  if (is_enough) end -= end % target.element_size;
  // Script that ran since the buffer was lent may have detached it.
  if (Realm().ViewOf(*target.view)->bytes.size() < end) return false;
  while (target.filled < end) {
    ScriptValue& chunk = *Queue().Pop();
    const std::span<const char> bytes = Realm().ViewOf(chunk)->bytes;
    const size_t count = std::min(bytes.size(), end - target.filled);
    std::ranges::copy(bytes.first(count), Realm().ViewOf(*target.view)->bytes.data() + target.filled);
    target.filled += count;
    if (const size_t left = bytes.size() - count; left > 0) {
      Queue().PushFront(Realm().Subview(chunk, count, left, /*as_bytes=*/true), static_cast<double>(left));
    }
  }
  return is_enough;
}

ScriptValue& ByteController::TakeFirstTarget() {
  if (byob_request_) byob_request_.Release()->Invalidate();
  ScriptValue& filled = Realm().Subview(*targets_.front().view, 0, targets_.front().filled, /*as_bytes=*/false);
  targets_.pop_front();
  return filled;
}

// Each step looks at the stream anew, since fulfilling a read can run script.
void ByteController::ServeReads() {
  while (!Queue().empty() && Stream().HasPendingReads()) {
    StreamReader& reader = *Stream().Reader();
    if (reader.IsByob() && (targets_.empty() || !FillFromQueue(targets_.front()))) return;
    ScriptValue& chunk = reader.IsByob() ? TakeFirstTarget() : *Queue().Pop();
    Shift(reader.Requests()).OnChunk(chunk);
  }
}

}  // namespace bulkhead::web
