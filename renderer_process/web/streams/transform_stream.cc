#include "renderer_process/web/streams/transform_stream.h"

namespace bulkhead::web {
namespace {

class ScriptTransformer final : public Transformer {
 public:
  explicit ScriptTransformer(const TransformerInit& init)
      : start_(init.object, init.start),
        transform_(init.object, init.transform),
        flush_(init.object, init.flush),
        cancel_(init.object, init.cancel) {}
  void Trace(Visitor* visitor) const override {
    for (const ScriptMethod* method : {&start_, &transform_, &flush_, &cancel_}) method->Trace(visitor);
  }

  Completion Start(TransformController& controller) override {
    return start_.Call(controller.Realm(), {ValueOf(controller)});
  }
  Completion Transform(TransformController& controller, ScriptValue& chunk) override {
    return transform_ ? transform_.Call(controller.Realm(), {&chunk, ValueOf(controller)}) : controller.Enqueue(chunk);
  }
  Completion Flush(TransformController& controller) override {
    return flush_.Call(controller.Realm(), {ValueOf(controller)});
  }
  Completion Cancel(TransformController& controller, ScriptValue& reason) override {
    return cancel_.Call(controller.Realm(), {&reason});
  }

 private:
  static ScriptValue* ValueOf(TransformController& controller) { return &controller.Realm().NewValue(controller); }

  ScriptMethod start_;
  ScriptMethod transform_;
  ScriptMethod flush_;
  ScriptMethod cancel_;
};

}  // namespace

// However it ends, the transformer hears of it once, and then the other side does.
// https://streams.spec.whatwg.org/#transform-stream-default-sink-abort-algorithm
template <TransformController::Ending kEnding>
Completion TransformController::End(ScriptValue& reason) {
  if (finished_) return &finished_->AsValue();
  finished_ = &realm_->NewPromise();
  ToPromise(*realm_, kEnding == Ending::kClose ? transformer_->Flush(*this) : transformer_->Cancel(*this, reason))
      .Then(
          React([](TransformController& self, ScriptValue& given, ScriptValue&) { self.DidEnd(kEnding, given, false); },
                *this, reason),
          React([](TransformController& self, ScriptValue& error) { self.DidEnd(kEnding, error, true); }, *this));
  return &finished_->AsValue();
}

class TransformController::Sink final : public UnderlyingSink {
 public:
  explicit Sink(TransformController& owner) : owner_(&owner) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(owner_); }

  Completion Start(WritableStream&) override { return &owner_->started_->AsValue(); }
  Completion Write(WritableStream&, ScriptValue& chunk) override { return owner_->Write(chunk); }
  Completion Close(WritableStream& stream) override { return owner_->End<Ending::kClose>(stream.Realm().Undefined()); }
  Completion Abort(WritableStream&, ScriptValue& reason) override { return owner_->End<Ending::kAbort>(reason); }

 private:
  Member<TransformController> owner_;
};

class TransformController::Source final : public UnderlyingSource {
 public:
  explicit Source(TransformController& owner) : owner_(&owner) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(owner_); }

  Completion Start(ReadableController&) override { return &owner_->started_->AsValue(); }
  Completion Pull(ReadableController&) override {
    owner_->SetBackpressure(false);
    return &owner_->backpressure_changed_->AsValue();
  }
  Completion Cancel(ReadableController&, ScriptValue& reason) override { return owner_->End<Ending::kCancel>(reason); }

 private:
  Member<TransformController> owner_;
};

// https://streams.spec.whatwg.org/#initialize-transform-stream
DomResult<TransformController*> TransformController::Create(ScriptRealm& realm, Transformer& transformer,
                                                            const QueuingStrategy& writable,
                                                            const QueuingStrategy& readable) {
  const DomResult<double> readable_mark = readable.HighWaterMarkOr(0);
  const DomResult<double> writable_mark = writable.HighWaterMarkOr(1);
  if (!readable_mark || !writable_mark)
    return std::unexpected(readable_mark ? writable_mark.error() : readable_mark.error());
  auto* self = Make<TransformController>(realm, transformer);
  self->started_ = &realm.NewPromise();
  self->writable_ = &WritableStream::WithSink(realm, *Make<Sink>(*self), *writable_mark, writable.size);
  self->readable_ = &ReadableStream::OfValues(realm, *Make<Source>(*self), *readable_mark, readable.size);
  self->SetBackpressure(true);
  const Completion result = transformer.Start(*self);
  result ? self->started_->Resolve(*result ? **result : realm.Undefined()) : realm.Throw(*result.error());
  return self;
}

void TransformController::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(transformer_);
  visitor->Trace(readable_);
  visitor->Trace(writable_);
  visitor->Trace(started_);
  visitor->Trace(backpressure_changed_);
  visitor->Trace(finished_);
}

// https://streams.spec.whatwg.org/#transform-stream-default-controller-enqueue
Completion TransformController::Enqueue(ScriptValue& chunk) {
  ReadableController& output = readable_->Controller();
  if (!output.CanCloseOrEnqueue())
    return std::unexpected(&NewTypeError(*realm_, "The readable side is closed or errored."));
  if (const Completion result = output.Enqueue(chunk); !result) {
    ErrorWritableSide(*result.error());
    return result;
  }
  if (!output.WantsMore() && !backpressure_) SetBackpressure(true);
  return nullptr;
}

void TransformController::Error(ScriptValue& error) {
  readable_->Controller().Error(error);
  ErrorWritableSide(error);
}

void TransformController::Terminate() {
  readable_->Controller().Finish();
  ErrorWritableSide(NewTypeError(*realm_, "The transform stream has been terminated."));
}

// https://streams.spec.whatwg.org/#transform-stream-default-sink-write-algorithm
Completion TransformController::Write(ScriptValue& chunk) {
  if (!backpressure_) return Transform(chunk);
  const auto resume = [](TransformController& self, ScriptValue& waiting, ScriptValue&) -> Completion {
    if (self.writable_->GetState() == WritableStream::State::kErroring)
      return std::unexpected(&self.writable_->StoredError());
    return self.Transform(waiting);
  };
  return &backpressure_changed_->Then(React(resume, *this, chunk), nullptr).AsValue();
}

Completion TransformController::Transform(ScriptValue& chunk) {
  const auto fail = [](TransformController& self, ScriptValue& error) -> Completion {
    self.Error(error);
    return std::unexpected(&error);
  };
  return &ToPromise(*realm_, transformer_->Transform(*this, chunk)).Then(nullptr, React(fail, *this)).AsValue();
}

void TransformController::DidEnd(Ending ending, ScriptValue& reason, bool failed) {
  if (ending == Ending::kCancel) {
    if (!failed && writable_->GetState() == WritableStream::State::kErrored)
      return finished_->Reject(writable_->StoredError());
    ErrorWritableSide(reason);
  } else {
    if (!failed && readable_->GetState() == ReadableStream::State::kErrored)
      return finished_->Reject(readable_->StoredError());
    ending == Ending::kClose && !failed ? readable_->Controller().Finish() : readable_->Controller().Error(reason);
  }
  failed ? finished_->Reject(reason) : Fulfil(*finished_);
}

void TransformController::ErrorWritableSide(ScriptValue& error) {
  writable_->ErrorIfWritable(error);
  if (backpressure_) SetBackpressure(false);
}

void TransformController::SetBackpressure(bool backpressure) {
  if (backpressure_changed_) Fulfil(*backpressure_changed_);
  backpressure_changed_ = &realm_->NewPromise();
  backpressure_ = backpressure;
}

DomResult<TransformStream*> TransformStream::Create(ScriptRealm& realm, const TransformerInit& transformer,
                                                    const QueuingStrategy& writable, const QueuingStrategy& readable) {
  return TransformController::Create(realm, *Make<ScriptTransformer>(transformer), writable, readable)
      .transform([](TransformController* controller) { return Make<TransformStream>(*controller); });
}

void TransformStream::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(controller_);
}

}  // namespace bulkhead::web
