#pragma once

// https://streams.spec.whatwg.org/#rs

#include <deque>
#include <optional>

#include "renderer_process/web/streams/queuing.h"

namespace bulkhead::web {

class ReadableController;
class StreamReader;

// Where a stream's chunks come from: a script's object, a fetch, or another stream.
class UnderlyingSource : public GcObject {
 public:
  // Each may return a promise, which the stream then waits for.
  virtual Completion Start(ReadableController&) { return nullptr; }
  virtual Completion Pull(ReadableController& controller) = 0;
  virtual Completion Cancel(ReadableController& controller, ScriptValue& reason) = 0;
};

struct UnderlyingSourceInit {
  ScriptValue* object = nullptr;
  std::optional<uint32_t> auto_allocate_chunk_size = {};
  ScriptFunction cancel = {};
  ScriptFunction pull = {};
  ScriptFunction start = {};
  bool is_bytes = false;
};

// https://streams.spec.whatwg.org/#read-request
class ReadRequest : public GcObject {
 public:
  virtual void OnChunk(ScriptValue& chunk) = 0;
  // A read into a view gets back what it has filled.
  virtual void OnClose(ScriptValue* view) = 0;
  virtual void OnError(ScriptValue& error) = 0;
};

class ReadableStream final : public ScriptObject {
 public:
  enum class State : uint8_t { kReadable, kClosed, kErrored };

  static DomResult<ReadableStream*> Create(ScriptRealm& realm, const UnderlyingSourceInit& source,
                                           const QueuingStrategy& strategy);
  // These two are for sources of our own, whose Start() does not throw.
  static ReadableStream& OfValues(ScriptRealm& realm, UnderlyingSource& source, double high_water_mark,
                                  ScriptFunction size = {});
  static ReadableStream& OfBytes(ScriptRealm& realm, UnderlyingSource& source);

  explicit ReadableStream(ScriptRealm& realm) : realm_(&realm) {}
  std::string_view InterfaceName() const override { return "ReadableStream"; }
  void Trace(Visitor* visitor) const override;

  ScriptRealm& Realm() const { return *realm_; }
  ReadableController& Controller() const { return *controller_; }
  StreamReader* Reader() const { return reader_; }
  State GetState() const { return state_; }
  ScriptValue& StoredError() const { return *stored_error_; }
  bool IsLocked() const { return reader_ != nullptr; }
  // Something has read from it, or cancelled it.
  bool IsDisturbed() const { return disturbed_; }
  void Disturb() { disturbed_ = true; }
  bool HasPendingReads() const;

  DomResult<Promise*> CancelIfUnlocked(std::optional<ScriptValue*> reason);
  Promise& Cancel(ScriptValue& reason);

  // For the controller.
  void Close();
  void Error(ScriptValue& error);

 private:
  friend class StreamReader;

  Completion SetUp(ReadableController& controller);

  Member<ScriptRealm> realm_;
  Member<ReadableController> controller_;
  Member<StreamReader> reader_;
  Member<ScriptValue> stored_error_;
  State state_ = State::kReadable;
  bool disturbed_ = false;
};

struct ByobReadOptions {
  uint32_t min = 1;
};

// The lock on a stream. A default reader gets chunks as they are, and a BYOB one has its own buffers filled.
// https://streams.spec.whatwg.org/#generic-reader-mixin
class StreamReader final : public ScriptObject {
 public:
  enum class Mode : bool { kDefault, kByob };

  static DomResult<StreamReader*> Acquire(ReadableStream& stream, Mode mode = Mode::kDefault);

  StreamReader(ReadableStream& stream, Mode mode) : realm_(&stream.Realm()), stream_(&stream), mode_(mode) {}
  std::string_view InterfaceName() const override {
    return IsByob() ? "ReadableStreamBYOBReader" : "ReadableStreamDefaultReader";
  }
  void Trace(Visitor* visitor) const override;

  bool IsByob() const { return mode_ == Mode::kByob; }
  // Null once released.
  ReadableStream* Stream() const { return stream_; }
  Promise& Closed() const { return *closed_; }
  std::deque<Member<ReadRequest>>& Requests() { return requests_; }

  DomResult<Promise*> Read();
  DomResult<Promise*> ReadInto(ScriptValue& view, const ByobReadOptions& options);
  DomResult<Promise*> Cancel(std::optional<ScriptValue*> reason);
  void ReleaseLock();

  void StartRead(ReadRequest& request);

 private:
  friend class ReadableStream;

  void FailRequests(ScriptValue& error);

  Member<ScriptRealm> realm_;
  Member<ReadableStream> stream_;
  Mode mode_;
  Member<Promise> closed_;
  std::deque<Member<ReadRequest>> requests_;
};

}  // namespace bulkhead::web
