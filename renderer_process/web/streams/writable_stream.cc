#include "renderer_process/web/streams/writable_stream.h"

namespace bulkhead::web {
namespace {

class ScriptSink final : public UnderlyingSink {
 public:
  explicit ScriptSink(const UnderlyingSinkInit& init)
      : start_(init.object, init.start),
        write_(init.object, init.write),
        close_(init.object, init.close),
        abort_(init.object, init.abort) {}
  void Trace(Visitor* visitor) const override {
    for (const ScriptMethod* method : {&start_, &write_, &close_, &abort_}) method->Trace(visitor);
  }

  Completion Start(WritableStream& stream) override { return start_.Call(stream.Realm(), {ControllerOf(stream)}); }
  Completion Write(WritableStream& stream, ScriptValue& chunk) override {
    return write_.Call(stream.Realm(), {&chunk, ControllerOf(stream)});
  }
  Completion Close(WritableStream& stream) override { return close_.Call(stream.Realm(), {}); }
  Completion Abort(WritableStream& stream, ScriptValue& reason) override {
    return abort_.Call(stream.Realm(), {&reason});
  }

 private:
  static ScriptValue* ControllerOf(WritableStream& stream) { return &stream.Realm().NewValue(stream.Controller()); }

  ScriptMethod start_;
  ScriptMethod write_;
  ScriptMethod close_;
  ScriptMethod abort_;
};

constexpr std::string_view kWriterIsReleased = "The writer has been released from its stream.";

void SettleWith(Promise& promise, ScriptValue* error) { error ? promise.Reject(*error) : Fulfil(promise); }

}  // namespace

WritableController::WritableController(WritableStream& stream, AbortSignal& signal)
    : stream_(&stream), signal_(&signal) {}

void WritableController::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(stream_);
  visitor->Trace(signal_);
}

template <void (WritableStream::*kDone)(ScriptValue*)>
void WritableStream::WaitForSink(const Completion& result) {
  ToPromise(*realm_, result)
      .Then(React([](WritableStream& stream) { (stream.*kDone)(nullptr); }, *this),
            React([](WritableStream& stream, ScriptValue& error) { (stream.*kDone)(&error); }, *this));
}

DomResult<WritableStream*> WritableStream::Create(ScriptRealm& realm, const UnderlyingSinkInit& sink,
                                                  const QueuingStrategy& strategy) {
  return strategy.HighWaterMarkOr(1).transform(
      [&](double mark) { return &WithSink(realm, *Make<ScriptSink>(sink), mark, strategy.size); });
}

WritableStream& WritableStream::WithSink(ScriptRealm& realm, UnderlyingSink& sink, double high_water_mark,
                                         ScriptFunction size) {
  auto* stream = Make<WritableStream>(realm, sink, SizedQueue(high_water_mark, size));
  stream->controller_ = Make<WritableController>(*stream, *Make<AbortSignal>());
  stream->UpdateBackpressure();
  const Completion result = sink.Start(*stream);
  result ? stream->WaitForSink<&WritableStream::DidStart>(result) : realm.Throw(*result.error());
  return *stream;
}

void WritableStream::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(sink_);
  visitor->Trace(controller_);
  visitor->Trace(writer_);
  queue_.Trace(visitor);
  TraceAll(visitor, write_requests_);
  visitor->Trace(close_request_);
  visitor->Trace(abort_request_);
  visitor->Trace(abort_reason_);
  visitor->Trace(stored_error_);
}

DomResult<Promise*> WritableStream::AbortIfUnlocked(std::optional<ScriptValue*> reason) {
  if (IsLocked()) return Fail(DomError::kTypeError, "Cannot abort a locked stream.");
  return &Abort(*reason.value_or(&realm_->Undefined()));
}

DomResult<Promise*> WritableStream::CloseIfUnlocked() {
  if (IsLocked()) return Fail(DomError::kTypeError, "Cannot close a locked stream.");
  return Close();
}

// https://streams.spec.whatwg.org/#writable-stream-abort
Promise& WritableStream::Abort(ScriptValue& reason) {
  const auto is_over = [this] { return state_ == State::kClosed || state_ == State::kErrored; };
  if (!is_over()) controller_->Signal().SignalAbort(*realm_, &reason);
  if (is_over()) return ToPromise(*realm_);
  if (abort_request_) return *abort_request_;
  Promise& promise = realm_->NewPromise();
  abort_request_ = &promise;
  abort_reason_ = state_ == State::kErroring ? nullptr : &reason;
  ErrorIfWritable(reason);
  return promise;
}

// https://streams.spec.whatwg.org/#writable-stream-close
DomResult<Promise*> WritableStream::Close() {
  if (IsClosing() || state_ == State::kClosed || state_ == State::kErrored) {
    return Fail(DomError::kTypeError, "Cannot close a stream that is closing, closed or errored.");
  }
  Promise& promise = realm_->NewPromise();
  close_request_ = &promise;
  if (writer_ && backpressure_ && state_ == State::kWritable) Fulfil(*writer_->ready_);
  std::ignore = queue_.Push(*realm_, nullptr, 0);
  Advance();
  return &promise;
}

void WritableStream::ErrorIfWritable(ScriptValue& error) {
  if (state_ == State::kWritable) StartErroring(error);
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-write
Promise& WritableStream::Write(ScriptValue& chunk, double size) {
  Promise& promise = realm_->NewPromise();
  write_requests_.emplace_back(&promise);
  if (const Completion pushed = queue_.Push(*realm_, &chunk, size); !pushed) {
    ErrorIfWritable(*pushed.error());
    return promise;
  }
  UpdateBackpressure();
  Advance();
  return promise;
}

void WritableStream::DidStart(ScriptValue* error) {
  started_ = true;
  error ? DealWithRejection(*error) : Advance();
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed
void WritableStream::Advance() {
  if (!started_ || sink_is_busy_) return;
  if (state_ == State::kErroring) return FinishErroring();
  if (state_ != State::kWritable || queue_.empty()) return;
  sink_is_busy_ = true;
  if (ScriptValue* chunk = queue_.Front()) return WaitForSink<&WritableStream::DidWrite>(sink_->Write(*this, *chunk));
  queue_.Pop();
  WaitForSink<&WritableStream::DidClose>(sink_->Close(*this));
}

void WritableStream::DidWrite(ScriptValue* error) {
  sink_is_busy_ = false;
  SettleWith(Shift(write_requests_), error);
  if (error) return DealWithRejection(*error);
  queue_.Pop();
  UpdateBackpressure();
  Advance();
}

// https://streams.spec.whatwg.org/#writable-stream-finish-in-flight-close
void WritableStream::DidClose(ScriptValue* error) {
  sink_is_busy_ = false;
  SettleWith(*close_request_.Release(), error);
  if (abort_request_) SettleWith(*abort_request_.Release(), error);
  if (error) return DealWithRejection(*error);
  state_ = State::kClosed;
  if (writer_) Fulfil(*writer_->closed_);
}

void WritableStream::DidAbort(Promise& request, ScriptValue* error) {
  SettleWith(request, error);
  RejectCloseAndClosed();
}

void WritableStream::DealWithRejection(ScriptValue& error) {
  state_ == State::kWritable ? StartErroring(error) : FinishErroring();
}

// https://streams.spec.whatwg.org/#writable-stream-start-erroring
void WritableStream::StartErroring(ScriptValue& reason) {
  state_ = State::kErroring;
  stored_error_ = &reason;
  if (writer_) RejectQuietly(*realm_, writer_->ready_, reason);
  Advance();
}

// https://streams.spec.whatwg.org/#writable-stream-finish-erroring
void WritableStream::FinishErroring() {
  state_ = State::kErrored;
  queue_.Clear();
  while (!write_requests_.empty()) Shift(write_requests_).Reject(*stored_error_);
  if (!abort_request_) return RejectCloseAndClosed();
  Promise& request = *abort_request_.Release();
  if (!abort_reason_) return DidAbort(request, stored_error_);
  ToPromise(*realm_, sink_->Abort(*this, *abort_reason_))
      .Then(
          React([](WritableStream& stream, Promise& promise) { stream.DidAbort(promise, nullptr); }, *this, request),
          React([](WritableStream& stream, Promise& promise, ScriptValue& error) { stream.DidAbort(promise, &error); },
                *this, request));
}

void WritableStream::RejectCloseAndClosed() {
  if (close_request_) close_request_.Release()->Reject(*stored_error_);
  if (writer_) RejectQuietly(*realm_, writer_->closed_, *stored_error_);
}

// https://streams.spec.whatwg.org/#writable-stream-update-backpressure
void WritableStream::UpdateBackpressure() {
  if (IsClosing() || state_ != State::kWritable) return;
  const bool is_full = queue_.DesiredSize() <= 0;
  if (std::exchange(backpressure_, is_full) == is_full || !writer_) return;
  if (!is_full) return Fulfil(*writer_->ready_);
  writer_->ready_ = &realm_->NewPromise();
}

// https://streams.spec.whatwg.org/#set-up-writable-stream-default-writer
DomResult<StreamWriter*> StreamWriter::Acquire(WritableStream& stream) {
  using State = WritableStream::State;
  if (stream.IsLocked()) return Fail(DomError::kTypeError, "The stream is already locked to a writer.");
  ScriptRealm& realm = stream.Realm();
  auto* writer = Make<StreamWriter>(stream);
  stream.writer_ = writer;
  writer->ready_ = &realm.NewPromise();
  writer->closed_ = &realm.NewPromise();
  if (stream.state_ == State::kErroring || stream.state_ == State::kErrored) {
    RejectQuietly(realm, writer->ready_, stream.StoredError());
  } else if (stream.state_ == State::kClosed || stream.IsClosing() || !stream.backpressure_) {
    Fulfil(*writer->ready_);
  }
  if (stream.state_ == State::kClosed) Fulfil(*writer->closed_);
  if (stream.state_ == State::kErrored) RejectQuietly(realm, writer->closed_, stream.StoredError());
  return writer;
}

void StreamWriter::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(stream_);
  visitor->Trace(closed_);
  visitor->Trace(ready_);
}

DomResult<Nullable<double>> StreamWriter::DesiredSize() const {
  if (!stream_) return Fail(DomError::kTypeError, kWriterIsReleased);
  if (stream_->state_ == WritableStream::State::kClosed) return 0.0;
  return stream_->state_ == WritableStream::State::kWritable ? Nullable<double>(stream_->queue_.DesiredSize())
                                                             : Nullable<double>();
}

// https://streams.spec.whatwg.org/#writable-stream-default-writer-write
DomResult<Promise*> StreamWriter::Write(std::optional<ScriptValue*> given) {
  using State = WritableStream::State;
  if (!stream_) return Fail(DomError::kTypeError, kWriterIsReleased);
  WritableStream& stream = *stream_;
  ScriptValue& chunk = *given.value_or(&realm_->Undefined());
  const std::expected<double, ScriptValue*> size = stream.queue_.SizeOf(*realm_, chunk);
  if (!size) stream.ErrorIfWritable(*size.error());
  if (!stream_) return Fail(DomError::kTypeError, kWriterIsReleased);
  if (stream.state_ != State::kErrored && (stream.IsClosing() || stream.state_ == State::kClosed)) {
    return Fail(DomError::kTypeError, "Cannot write to a stream that is closing or closed.");
  }
  return stream.state_ == State::kWritable ? &stream.Write(chunk, *size)
                                           : &RejectedPromise(*realm_, stream.StoredError());
}

DomResult<Promise*> StreamWriter::Close() {
  if (!stream_) return Fail(DomError::kTypeError, kWriterIsReleased);
  return stream_->Close();
}

DomResult<Promise*> StreamWriter::Abort(std::optional<ScriptValue*> reason) {
  if (!stream_) return Fail(DomError::kTypeError, kWriterIsReleased);
  return &stream_->Abort(*reason.value_or(&realm_->Undefined()));
}

void StreamWriter::ReleaseLock() {
  if (!stream_) return;
  ScriptValue& error = NewTypeError(*realm_, kWriterIsReleased);
  RejectQuietly(*realm_, ready_, error);
  RejectQuietly(*realm_, closed_, error);
  stream_.Release()->writer_ = nullptr;
}

}  // namespace bulkhead::web
