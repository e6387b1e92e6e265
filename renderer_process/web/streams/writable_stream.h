#pragma once

// https://streams.spec.whatwg.org/#ws

#include <deque>
#include <optional>

#include "renderer_process/web/abort_signal.h"
#include "renderer_process/web/streams/queuing.h"

namespace bulkhead::web {

class StreamWriter;
class WritableStream;

// What a sink sees of its stream. https://streams.spec.whatwg.org/#ws-default-controller-class
class WritableController final : public ScriptObject {
 public:
  WritableController(WritableStream& stream, AbortSignal& signal);
  std::string_view InterfaceName() const override { return "WritableStreamDefaultController"; }
  void Trace(Visitor* visitor) const override;

  WritableStream& Stream() const { return *stream_; }
  AbortSignal& Signal() const { return *signal_; }

 private:
  Member<WritableStream> stream_;
  Member<AbortSignal> signal_;
};

// Where a stream's chunks go. Each may return a promise, and the stream makes no other call until that has settled.
class UnderlyingSink : public GcObject {
 public:
  virtual Completion Start(WritableStream& stream) = 0;
  virtual Completion Write(WritableStream& stream, ScriptValue& chunk) = 0;
  virtual Completion Close(WritableStream& stream) = 0;
  virtual Completion Abort(WritableStream& stream, ScriptValue& reason) = 0;
};

struct UnderlyingSinkInit {
  ScriptValue* object = nullptr;
  ScriptFunction abort = {};
  ScriptFunction close = {};
  ScriptFunction start = {};
  ScriptFunction write = {};
};

// It has the state of the standard's controller too, since each stream has exactly one, of one kind.
class WritableStream final : public ScriptObject {
 public:
  // While it is erroring, it waits for the sink to finish what it is doing.
  enum class State : uint8_t { kWritable, kErroring, kErrored, kClosed };

  static DomResult<WritableStream*> Create(ScriptRealm& realm, const UnderlyingSinkInit& sink,
                                           const QueuingStrategy& strategy);
  // Throws into script what the sink's Start() throws.
  static WritableStream& WithSink(ScriptRealm& realm, UnderlyingSink& sink, double high_water_mark,
                                  ScriptFunction size);

  WritableStream(ScriptRealm& realm, UnderlyingSink& sink, SizedQueue queue)
      : realm_(&realm), sink_(&sink), queue_(std::move(queue)) {}
  std::string_view InterfaceName() const override { return "WritableStream"; }
  void Trace(Visitor* visitor) const override;

  ScriptRealm& Realm() const { return *realm_; }
  WritableController& Controller() const { return *controller_; }
  State GetState() const { return state_; }
  ScriptValue& StoredError() const { return *stored_error_; }
  bool IsLocked() const { return writer_ != nullptr; }
  bool IsClosing() const { return close_request_ != nullptr; }

  DomResult<Promise*> AbortIfUnlocked(std::optional<ScriptValue*> reason);
  DomResult<Promise*> CloseIfUnlocked();
  Promise& Abort(ScriptValue& reason);
  DomResult<Promise*> Close();
  void ErrorIfWritable(ScriptValue& error);

 private:
  friend class StreamWriter;

  Promise& Write(ScriptValue& chunk, double size);
  void DidStart(ScriptValue* error);
  void Advance();
  void DidWrite(ScriptValue* error);
  void DidClose(ScriptValue* error);
  void DidAbort(Promise& request, ScriptValue* error);
  // Calls `done` with the reason of a rejection, or with null.
  template <void (WritableStream::*kDone)(ScriptValue*)>
  void WaitForSink(const Completion& result);
  void DealWithRejection(ScriptValue& error);
  void StartErroring(ScriptValue& reason);
  void FinishErroring();
  void RejectCloseAndClosed();
  void UpdateBackpressure();

  Member<ScriptRealm> realm_;
  Member<UnderlyingSink> sink_;
  Member<WritableController> controller_;
  Member<StreamWriter> writer_;
  SizedQueue queue_;                            // A null chunk stands for closing.
  std::deque<Member<Promise>> write_requests_;  // One for each chunk in the queue.
  Member<Promise> close_request_;
  Member<Promise> abort_request_;
  Member<ScriptValue> abort_reason_;  // Null if the stream was erroring already.
  Member<ScriptValue> stored_error_;
  State state_ = State::kWritable;
  bool started_ = false;
  bool sink_is_busy_ = false;
  bool backpressure_ = false;
};

// https://streams.spec.whatwg.org/#default-writer-class
class StreamWriter final : public ScriptObject {
 public:
  static DomResult<StreamWriter*> Acquire(WritableStream& stream);

  explicit StreamWriter(WritableStream& stream) : realm_(&stream.Realm()), stream_(&stream) {}
  std::string_view InterfaceName() const override { return "WritableStreamDefaultWriter"; }
  void Trace(Visitor* visitor) const override;

  Promise& Closed() const { return *closed_; }
  Promise& Ready() const { return *ready_; }
  DomResult<Nullable<double>> DesiredSize() const;
  DomResult<Promise*> Write(std::optional<ScriptValue*> chunk);
  DomResult<Promise*> Close();
  DomResult<Promise*> Abort(std::optional<ScriptValue*> reason);
  void ReleaseLock();

 private:
  friend class WritableStream;

  Member<ScriptRealm> realm_;
  Member<WritableStream> stream_;
  Member<Promise> closed_;
  Member<Promise> ready_;
};

}  // namespace bulkhead::web
