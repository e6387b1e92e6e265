#pragma once

#include "renderer_process/web/streams/readable_stream.h"

namespace bulkhead::web {

// Stands between a stream and its source. It queues what the source gives, and asks for more while there is room.
class ReadableController : public ScriptObject {
 public:
  void Trace(Visitor* visitor) const override;

  ScriptRealm& Realm() const { return stream_->Realm(); }
  virtual bool IsForBytes() const { return false; }
  bool CanCloseOrEnqueue() const {
    return !close_requested_ && stream_->GetState() == ReadableStream::State::kReadable;
  }
  // https://streams.spec.whatwg.org/#readable-stream-default-controller-should-call-pull
  bool WantsMore() const;
  Nullable<double> DesiredSize() const;

  // What a source calls. The first two do nothing unless CanCloseOrEnqueue().
  virtual Completion Enqueue(ScriptValue& chunk) = 0;
  virtual Completion Close();
  void Error(ScriptValue& error);
  // Close(), for a source of ours, which has no use for the buffers that readers have lent.
  virtual void Finish() { std::ignore = Close(); }

  // The same, as script calls them.
  DomResult<void> EnqueueOrThrow(ScriptValue& chunk);
  DomResult<void> CloseOrThrow();

  // What the stream calls.
  Completion Start();
  virtual void PullSteps(ReadRequest& request) = 0;
  Completion CancelSteps(ScriptValue& reason);
  virtual void ReleaseSteps() {}

 protected:
  ReadableController(ReadableStream& stream, UnderlyingSource& source, SizedQueue queue)
      : stream_(&stream), source_(&source), queue_(std::move(queue)) {}

  ReadableStream& Stream() const { return *stream_; }
  SizedQueue& Queue() { return queue_; }
  bool IsCloseRequested() const { return close_requested_; }
  virtual void DropChunks() { queue_.Clear(); }
  void PullIfNeeded();
  // Closes the stream if that was the last chunk, and otherwise asks for more.
  void DidDequeue();
  // Gives `error` back, to be thrown.
  Completion FailWith(ScriptValue& error);

 private:
  void DidStart();
  void DidPull();

  Member<ReadableStream> stream_;
  Member<UnderlyingSource> source_;
  SizedQueue queue_;
  bool started_ = false;
  bool pulling_ = false;
  bool pull_again_ = false;
  bool close_requested_ = false;
};

// https://streams.spec.whatwg.org/#rs-default-controller-class
class DefaultController final : public ReadableController {
 public:
  DefaultController(ReadableStream& stream, UnderlyingSource& source, double high_water_mark, ScriptFunction size)
      : ReadableController(stream, source, {high_water_mark, size}) {}
  std::string_view InterfaceName() const override { return "ReadableStreamDefaultController"; }

  Completion Enqueue(ScriptValue& chunk) override;
  void PullSteps(ReadRequest& request) override;
};

}  // namespace bulkhead::web
