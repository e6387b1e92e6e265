#include "renderer_process/web/streams/readable_stream.h"

#include "renderer_process/web/streams/byte_controller.h"
#include "renderer_process/web/streams/readable_controller.h"

namespace bulkhead::web {
namespace {

class ScriptSource final : public UnderlyingSource {
 public:
  explicit ScriptSource(const UnderlyingSourceInit& init)
      : start_(init.object, init.start), pull_(init.object, init.pull), cancel_(init.object, init.cancel) {}
  void Trace(Visitor* visitor) const override {
    for (const ScriptMethod* method : {&start_, &pull_, &cancel_}) method->Trace(visitor);
  }

  Completion Start(ReadableController& controller) override { return CallWith(start_, controller); }
  Completion Pull(ReadableController& controller) override { return CallWith(pull_, controller); }
  Completion Cancel(ReadableController& controller, ScriptValue& reason) override {
    return cancel_.Call(controller.Realm(), {&reason});
  }

 private:
  static Completion CallWith(const ScriptMethod& method, ReadableController& controller) {
    return method ? method.Call(controller.Realm(), {&controller.Realm().NewValue(controller)}) : nullptr;
  }

  ScriptMethod start_;
  ScriptMethod pull_;
  ScriptMethod cancel_;
};

// What read() waits for.
class PromisedRead final : public ReadRequest {
 public:
  explicit PromisedRead(Promise& promise) : promise_(&promise) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(promise_); }

  void OnChunk(ScriptValue& chunk) override { promise_->Resolve(promise_->GetRealm().NewIteratorResult(chunk, false)); }
  void OnClose(ScriptValue* view) override {
    ScriptRealm& realm = promise_->GetRealm();
    promise_->Resolve(realm.NewIteratorResult(view ? *view : realm.Undefined(), true));
  }
  void OnError(ScriptValue& error) override { promise_->Reject(error); }

 private:
  Member<Promise> promise_;
};

constexpr std::string_view kReaderIsReleased = "The reader has been released from its stream.";

}  // namespace

DomResult<ReadableStream*> ReadableStream::Create(ScriptRealm& realm, const UnderlyingSourceInit& init,
                                                  const QueuingStrategy& strategy) {
  if (init.is_bytes && strategy.size.value)
    return Fail(DomError::kRangeError, "A byte stream cannot have a size function.");
  const DomResult<double> mark = strategy.HighWaterMarkOr(init.is_bytes ? 0 : 1);
  if (!mark) return std::unexpected(mark.error());
  if (init.is_bytes && init.auto_allocate_chunk_size == 0U)
    return Fail(DomError::kTypeError, "autoAllocateChunkSize cannot be 0.");
  auto* stream = Make<ReadableStream>(realm);
  UnderlyingSource& source = *Make<ScriptSource>(init);
  ReadableController* controller = nullptr;
  if (init.is_bytes) {
    controller = Make<ByteController>(*stream, source, *mark, init.auto_allocate_chunk_size.value_or(0));
  } else {
    controller = Make<DefaultController>(*stream, source, *mark, strategy.size);
  }
  RethrowIfFailed(realm, stream->SetUp(*controller));
  return stream;
}

ReadableStream& ReadableStream::OfValues(ScriptRealm& realm, UnderlyingSource& source, double high_water_mark,
                                         ScriptFunction size) {
  auto* stream = Make<ReadableStream>(realm);
  std::ignore = stream->SetUp(*Make<DefaultController>(*stream, source, high_water_mark, size));
  return *stream;
}

ReadableStream& ReadableStream::OfBytes(ScriptRealm& realm, UnderlyingSource& source) {
  auto* stream = Make<ReadableStream>(realm);
  std::ignore = stream->SetUp(*Make<ByteController>(*stream, source, 0, 0));
  return *stream;
}

Completion ReadableStream::SetUp(ReadableController& controller) {
  controller_ = &controller;
  return controller.Start();
}

void ReadableStream::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(controller_);
  visitor->Trace(reader_);
  visitor->Trace(stored_error_);
}

bool ReadableStream::HasPendingReads() const { return reader_ && !reader_->requests_.empty(); }

DomResult<Promise*> ReadableStream::CancelIfUnlocked(std::optional<ScriptValue*> reason) {
  if (IsLocked()) return Fail(DomError::kTypeError, "Cannot cancel a locked stream.");
  return &Cancel(*reason.value_or(&realm_->Undefined()));
}

// https://streams.spec.whatwg.org/#readable-stream-cancel
Promise& ReadableStream::Cancel(ScriptValue& reason) {
  disturbed_ = true;
  if (state_ == State::kClosed) return ToPromise(*realm_);
  if (state_ == State::kErrored) return RejectedPromise(*realm_, *stored_error_);
  Close();
  while (HasPendingReads()) Shift(reader_->requests_).OnClose(nullptr);
  return ToPromise(*realm_, controller_->CancelSteps(reason)).Then(React([](ReadableStream&) {}, *this), nullptr);
}

// https://streams.spec.whatwg.org/#readable-stream-close
void ReadableStream::Close() {
  state_ = State::kClosed;
  StreamReader* reader = reader_;
  if (!reader) return;
  Fulfil(*reader->closed_);
  while (!reader->IsByob() && !reader->requests_.empty()) Shift(reader->requests_).OnClose(nullptr);
}

// https://streams.spec.whatwg.org/#readable-stream-error
void ReadableStream::Error(ScriptValue& error) {
  state_ = State::kErrored;
  stored_error_ = &error;
  if (!reader_) return;
  RejectQuietly(*realm_, reader_->closed_, error);
  reader_->FailRequests(error);
}

// https://streams.spec.whatwg.org/#readable-stream-reader-generic-initialize
DomResult<StreamReader*> StreamReader::Acquire(ReadableStream& stream, Mode mode) {
  if (stream.IsLocked()) return Fail(DomError::kTypeError, "The stream is already locked to a reader.");
  if (mode == Mode::kByob && !stream.Controller().IsForBytes()) {
    return Fail(DomError::kTypeError, "Only a byte stream can have a BYOB reader.");
  }
  auto* reader = Make<StreamReader>(stream, mode);
  stream.reader_ = reader;
  reader->closed_ = &stream.Realm().NewPromise();
  if (stream.state_ == ReadableStream::State::kClosed) Fulfil(*reader->closed_);
  if (stream.state_ == ReadableStream::State::kErrored)
    RejectQuietly(stream.Realm(), reader->closed_, stream.StoredError());
  return reader;
}

void StreamReader::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(stream_);
  visitor->Trace(closed_);
  TraceAll(visitor, requests_);
}

DomResult<Promise*> StreamReader::Read() {
  if (!stream_) return Fail(DomError::kTypeError, kReaderIsReleased);
  Promise& promise = realm_->NewPromise();
  StartRead(*Make<PromisedRead>(promise));
  return &promise;
}

// https://streams.spec.whatwg.org/#readable-stream-default-reader-read
void StreamReader::StartRead(ReadRequest& request) {
  stream_->disturbed_ = true;
  switch (stream_->state_) {
    case ReadableStream::State::kClosed: return request.OnClose(nullptr);
    case ReadableStream::State::kErrored: return request.OnError(stream_->StoredError());
    case ReadableStream::State::kReadable: return stream_->Controller().PullSteps(request);
  }
}

// https://streams.spec.whatwg.org/#byob-reader-read
DomResult<Promise*> StreamReader::ReadInto(ScriptValue& view, const ByobReadOptions& options) {
  const BufferView target = *realm_->ViewOf(view);
  if (target.bytes.empty() || options.min == 0)
    return Fail(DomError::kTypeError, "Neither the view nor `min` may be empty.");
  if (options.min > target.bytes.size() / target.element_size)
    return Fail(DomError::kRangeError, "`min` is larger than the view.");
  if (!stream_) return Fail(DomError::kTypeError, kReaderIsReleased);
  stream_->disturbed_ = true;
  if (stream_->state_ == ReadableStream::State::kErrored) return &RejectedPromise(*realm_, stream_->StoredError());
  ScriptValue* ours = realm_->TransferView(view);
  if (!ours) return Fail(DomError::kTypeError, "The view's buffer cannot be detached.");
  Promise& promise = realm_->NewPromise();
  static_cast<ByteController&>(stream_->Controller())
      .PullInto(*ours, options.min * target.element_size, *Make<PromisedRead>(promise));
  return &promise;
}

DomResult<Promise*> StreamReader::Cancel(std::optional<ScriptValue*> reason) {
  if (!stream_) return Fail(DomError::kTypeError, kReaderIsReleased);
  return &stream_->Cancel(*reason.value_or(&realm_->Undefined()));
}

// https://streams.spec.whatwg.org/#readable-stream-reader-generic-release
void StreamReader::ReleaseLock() {
  if (!stream_) return;
  ScriptValue& error = NewTypeError(*realm_, kReaderIsReleased);
  RejectQuietly(*realm_, closed_, error);
  stream_->Controller().ReleaseSteps();
  stream_.Release()->reader_ = nullptr;
  FailRequests(error);
}

void StreamReader::FailRequests(ScriptValue& error) {
  while (!requests_.empty()) Shift(requests_).OnError(error);
}

}  // namespace bulkhead::web
