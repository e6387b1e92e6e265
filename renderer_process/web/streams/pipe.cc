#include "renderer_process/web/streams/pipe.h"

namespace bulkhead::web {
namespace {

// Reads a chunk whenever the destination has room, until either side ends. That end is then passed to the other.
class Piping final : public ReadRequest {
 public:
  Piping(StreamReader& reader, StreamWriter& writer, WritableStream& destination, const PipeOptions& options)
      : source_(reader.Stream()),
        destination_(&destination),
        reader_(&reader),
        writer_(&writer),
        options_(options),
        signal_(options.signal) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(source_);
    visitor->Trace(destination_);
    visitor->Trace(reader_);
    visitor->Trace(writer_);
    visitor->Trace(signal_);
    visitor->Trace(on_abort_);
    visitor->Trace(promise_);
    visitor->Trace(last_write_);
    visitor->Trace(error_);
  }

  Promise& Start() {
    promise_ = &Realm().NewPromise();
    if (signal_ && signal_->Aborted()) OnAbort(**signal_->Reason());
    if (source_->GetState() == ReadableStream::State::kErrored) OnSourceError(source_->StoredError());
    if (destination_->GetState() == WritableStream::State::kErrored) OnDestinationError(destination_->StoredError());
    if (source_->GetState() == ReadableStream::State::kClosed) OnSourceClosed();
    if (destination_->IsClosing() || destination_->GetState() == WritableStream::State::kClosed) {
      OnDestinationError(NewTypeError(Realm(), "The destination has closed."));
    }
    if (shutting_down_) return *promise_;
    on_abort_ = Make<Aborter>(*this);
    if (signal_) signal_->AddAlgorithm(*on_abort_);
    reader_->Closed().Then(React(&Piping::OnSourceClosed, *this), React(&Piping::OnSourceError, *this));
    writer_->Closed().Then(nullptr, React(&Piping::OnDestinationError, *this));
    ReadWhenReady();
    return *promise_;
  }

 private:
  enum Action : uint8_t { kNothing = 0, kAbortDestination = 1, kCancelSource = 2, kCloseDestination = 4 };

  struct Aborter final : AbortAlgorithm {
    explicit Aborter(Piping& owner) : piping(&owner) {}
    void Trace(Visitor* visitor) const override { visitor->Trace(piping); }
    void OnAbort(ScriptValue& reason) override { piping->OnAbort(reason); }

    Member<Piping> piping;
  };

  ScriptRealm& Realm() const { return source_->Realm(); }
  Reaction* Ignore() {
    return React([](Piping&) {}, *this);
  }

  void ReadWhenReady() { writer_->Ready().Then(React(&Piping::Read, *this), Ignore()); }
  void Read() {
    if (!shutting_down_) reader_->StartRead(*this);
  }

  // The sink must not run inside the source's enqueue(), and the chunk must be written before the end is passed on.
  void OnChunk(ScriptValue& chunk) override {
    const auto write = [](Piping& self, ScriptValue& value, ScriptValue&) -> Completion {
      const DomResult<Promise*> written = self.writer_->Write(&value);
      self.ReadWhenReady();
      return written ? &(*written)->AsValue() : nullptr;
    };
    last_write_ = &ToPromise(Realm()).Then(React(write, *this, chunk), nullptr);
    last_write_->MarkAsHandled();
  }
  // The reader's `closed` promise tells of these.
  void OnClose(ScriptValue*) override {}
  void OnError(ScriptValue&) override {}

  void OnSourceClosed() { ShutDown(options_.prevent_close ? kNothing : kCloseDestination, nullptr); }
  void OnSourceError(ScriptValue& error) { ShutDown(options_.prevent_abort ? kNothing : kAbortDestination, &error); }
  void OnDestinationError(ScriptValue& error) { ShutDown(options_.prevent_cancel ? kNothing : kCancelSource, &error); }
  void OnAbort(ScriptValue& reason) {
    ShutDown(
        (options_.prevent_abort ? kNothing : kAbortDestination) | (options_.prevent_cancel ? kNothing : kCancelSource),
        &reason);
  }

  // https://streams.spec.whatwg.org/#rs-pipeTo-shutdown-with-action
  void ShutDown(int actions, ScriptValue* error) {
    if (std::exchange(shutting_down_, true)) return;
    actions_ = actions;
    error_ = error;
    WaitForWrites();
  }

  void WaitForWrites() {
    if (last_write_ && destination_->GetState() == WritableStream::State::kWritable) {
      Reaction* again = React(&Piping::WaitForWrites, *this);
      last_write_.Release()->Then(again, again);
    } else {
      Act();
    }
  }

  // Takes the actions one by one. One that fails replaces the error.
  void Act() {
    const auto take = [this](Action action) { return (std::exchange(actions_, actions_ & ~action) & action) != 0; };
    Promise* done = nullptr;
    if (take(kAbortDestination) && destination_->GetState() == WritableStream::State::kWritable) {
      done = &destination_->Abort(*error_);
    } else if (take(kCancelSource) && source_->GetState() == ReadableStream::State::kReadable) {
      done = &source_->Cancel(*error_);
    } else if (take(kCloseDestination)) {
      if (destination_->GetState() == WritableStream::State::kErrored) error_ = &destination_->StoredError();
      done = writer_->Close().value_or(nullptr);
    }
    if (!done) return Finalize();
    done->Then(React(&Piping::Act, *this), React(&Piping::OnActionFailed, *this));
  }

  void OnActionFailed(ScriptValue& error) {
    error_ = &error;
    Act();
  }

  void Finalize() {
    writer_->ReleaseLock();
    reader_->ReleaseLock();
    if (signal_ && on_abort_) signal_->RemoveAlgorithm(*on_abort_);
    error_ ? promise_->Reject(*error_) : Fulfil(*promise_);
  }

  Member<ReadableStream> source_;
  Member<WritableStream> destination_;
  Member<StreamReader> reader_;
  Member<StreamWriter> writer_;
  PipeOptions options_;
  Member<AbortSignal> signal_;
  Member<Aborter> on_abort_;
  Member<Promise> promise_;
  Member<Promise> last_write_;
  Member<ScriptValue> error_;
  int actions_ = kNothing;
  bool shutting_down_ = false;
};

}  // namespace

DomResult<Promise*> PipeTo(ReadableStream& source, WritableStream& destination, const PipeOptions& options) {
  if (source.IsLocked() || destination.IsLocked())
    return Fail(DomError::kTypeError, "Cannot pipe from or to a locked stream.");
  StreamReader& reader = **StreamReader::Acquire(source);
  source.Disturb();
  return &Make<Piping>(reader, **StreamWriter::Acquire(destination), destination, options)->Start();
}

}  // namespace bulkhead::web
