#include "renderer_process/web/streams/readable_controller.h"

namespace bulkhead::web {

void ReadableController::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(stream_);
  visitor->Trace(source_);
  queue_.Trace(visitor);
}

bool ReadableController::WantsMore() const {
  return CanCloseOrEnqueue() && started_ && (stream_->HasPendingReads() || queue_.DesiredSize() > 0);
}

Nullable<double> ReadableController::DesiredSize() const {
  if (stream_->GetState() == ReadableStream::State::kErrored) return std::nullopt;
  return stream_->GetState() == ReadableStream::State::kClosed ? 0 : queue_.DesiredSize();
}

Completion ReadableController::Close() {
  if (!CanCloseOrEnqueue()) return nullptr;
  close_requested_ = true;
  if (queue_.empty()) stream_->Close();
  return nullptr;
}

void ReadableController::Error(ScriptValue& error) {
  if (stream_->GetState() != ReadableStream::State::kReadable) return;
  DropChunks();
  stream_->Error(error);
}

Completion ReadableController::FailWith(ScriptValue& error) {
  Error(error);
  return std::unexpected(&error);
}

DomResult<void> ReadableController::EnqueueOrThrow(ScriptValue& chunk) {
  if (!CanCloseOrEnqueue())
    return Fail(DomError::kTypeError, "Cannot enqueue into a stream that is closed or errored.");
  RethrowIfFailed(Realm(), Enqueue(chunk));
  return {};
}

DomResult<void> ReadableController::CloseOrThrow() {
  if (!CanCloseOrEnqueue()) return Fail(DomError::kTypeError, "Cannot close a stream that is closed or errored.");
  RethrowIfFailed(Realm(), Close());
  return {};
}

Completion ReadableController::Start() {
  const Completion result = source_->Start(*this);
  if (result)
    ToPromise(Realm(), result)
        .Then(React(&ReadableController::DidStart, *this), React(&ReadableController::Error, *this));
  return result;
}

void ReadableController::DidStart() {
  started_ = true;
  PullIfNeeded();
}

Completion ReadableController::CancelSteps(ScriptValue& reason) {
  DropChunks();
  return source_->Cancel(*this, reason);
}

// https://streams.spec.whatwg.org/#readable-stream-default-controller-call-pull-if-needed
void ReadableController::PullIfNeeded() {
  if (!WantsMore()) return;
  pull_again_ = std::exchange(pulling_, true);
  if (pull_again_) return;
  Promise& pulled = ToPromise(Realm(), source_->Pull(*this));
  pulled.Then(React(&ReadableController::DidPull, *this), React(&ReadableController::Error, *this));
}

void ReadableController::DidPull() {
  pulling_ = false;
  if (std::exchange(pull_again_, false)) PullIfNeeded();
}

void ReadableController::DidDequeue() { close_requested_&& queue_.empty() ? stream_->Close() : PullIfNeeded(); }

// https://streams.spec.whatwg.org/#readable-stream-default-controller-enqueue
Completion DefaultController::Enqueue(ScriptValue& chunk) {
  if (!CanCloseOrEnqueue()) return nullptr;
  if (Stream().HasPendingReads()) {
    Shift(Stream().Reader()->Requests()).OnChunk(chunk);
  } else {
    const Completion pushed =
        Queue().SizeOf(Realm(), chunk).and_then([&](double size) { return Queue().Push(Realm(), &chunk, size); });
    if (!pushed) return FailWith(*pushed.error());
  }
  PullIfNeeded();
  return nullptr;
}

// https://streams.spec.whatwg.org/#rs-default-controller-private-pull
void DefaultController::PullSteps(ReadRequest& request) {
  if (Queue().empty()) {
    Stream().Reader()->Requests().emplace_back(&request);
    return PullIfNeeded();
  }
  ScriptValue& chunk = *Queue().Pop();
  DidDequeue();
  request.OnChunk(chunk);
}

}  // namespace bulkhead::web
