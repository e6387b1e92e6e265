#pragma once

// https://streams.spec.whatwg.org/#ts

#include "renderer_process/web/streams/readable_controller.h"
#include "renderer_process/web/streams/writable_stream.h"

namespace bulkhead::web {

class TransformController;

// Turns what is written into what is read. Each may return a promise.
class Transformer : public GcObject {
 public:
  virtual Completion Start(TransformController&) { return nullptr; }
  virtual Completion Transform(TransformController& controller, ScriptValue& chunk) = 0;
  virtual Completion Flush(TransformController& controller) = 0;
  virtual Completion Cancel(TransformController&, ScriptValue& /*reason*/) { return nullptr; }
};

struct TransformerInit {
  ScriptValue* object = nullptr;
  ScriptFunction cancel = {};
  ScriptFunction flush = {};
  ScriptFunction start = {};
  ScriptFunction transform = {};
};

// Joins the two sides: a write waits until the readable side has room.
class TransformController final : public ScriptObject {
 public:
  static DomResult<TransformController*> Create(ScriptRealm& realm, Transformer& transformer,
                                                const QueuingStrategy& writable = {},
                                                const QueuingStrategy& readable = {});

  TransformController(ScriptRealm& realm, Transformer& transformer) : realm_(&realm), transformer_(&transformer) {}
  std::string_view InterfaceName() const override { return "TransformStreamDefaultController"; }
  void Trace(Visitor* visitor) const override;

  ScriptRealm& Realm() const { return *realm_; }
  ReadableStream& Readable() const { return *readable_; }
  WritableStream& Writable() const { return *writable_; }

  Nullable<double> DesiredSize() const { return readable_->Controller().DesiredSize(); }
  Completion Enqueue(ScriptValue& chunk);
  void Error(ScriptValue& error);
  void Terminate();

 private:
  class Sink;
  class Source;
  enum class Ending : uint8_t { kClose, kAbort, kCancel };

  Completion Write(ScriptValue& chunk);
  Completion Transform(ScriptValue& chunk);
  template <Ending kEnding>
  Completion End(ScriptValue& reason);
  void DidEnd(Ending ending, ScriptValue& reason, bool failed);
  void ErrorWritableSide(ScriptValue& error);
  void SetBackpressure(bool backpressure);

  Member<ScriptRealm> realm_;
  Member<Transformer> transformer_;
  Member<ReadableStream> readable_;
  Member<WritableStream> writable_;
  Member<Promise> started_;
  Member<Promise> backpressure_changed_;
  Member<Promise> finished_;
  bool backpressure_ = false;
};

// A writable and a readable side, as pipeThrough() takes them. https://streams.spec.whatwg.org/#generictransformstream
class TransformStream : public ScriptObject {
 public:
  static DomResult<TransformStream*> Create(ScriptRealm& realm, const TransformerInit& transformer,
                                            const QueuingStrategy& writable, const QueuingStrategy& readable);

  explicit TransformStream(TransformController& controller) : controller_(&controller) {}
  std::string_view InterfaceName() const override { return "TransformStream"; }
  void Trace(Visitor* visitor) const override;

  ReadableStream& Readable() const { return controller_->Readable(); }
  WritableStream& Writable() const { return controller_->Writable(); }

 private:
  Member<TransformController> controller_;
};

}  // namespace bulkhead::web
