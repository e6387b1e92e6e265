#include "renderer_process/web/streams/stream_iterator.h"

namespace bulkhead::web {

// The end of the stream, good or bad, releases the lock.
class StreamIterator::Request final : public ReadRequest {
 public:
  Request(StreamReader& reader, Promise& promise) : reader_(&reader), promise_(&promise) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(reader_);
    visitor->Trace(promise_);
  }

  void OnChunk(ScriptValue& chunk) override { promise_->Resolve(promise_->GetRealm().NewIteratorResult(chunk, false)); }
  void OnClose(ScriptValue*) override {
    reader_->ReleaseLock();
    promise_->Resolve(promise_->GetRealm().NewIteratorResult(promise_->GetRealm().Undefined(), true));
  }
  void OnError(ScriptValue& error) override {
    reader_->ReleaseLock();
    promise_->Reject(error);
  }

 private:
  Member<StreamReader> reader_;
  Member<Promise> promise_;
};

DomResult<StreamIterator*> StreamIterator::Create(ReadableStream& stream, const StreamIteratorOptions& options) {
  return StreamReader::Acquire(stream).transform(
      [&](StreamReader* reader) { return Make<StreamIterator>(*reader, options.prevent_cancel); });
}

void StreamIterator::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(reader_);
  visitor->Trace(ongoing_);
}

Promise& StreamIterator::Next() { return AfterOngoing(*React(&StreamIterator::ReadNext, *this)); }

Promise& StreamIterator::Return(std::optional<ScriptValue*> value) {
  return AfterOngoing(*React(&StreamIterator::Finish, *this, *value.value_or(&realm_->Undefined())));
}

Promise& StreamIterator::AfterOngoing(Reaction& steps) {
  ongoing_ = ongoing_ && ongoing_->IsPending() ? &ongoing_->Then(&steps, &steps)
                                               : &ToPromise(*realm_, steps.Run(realm_->Undefined()));
  return *ongoing_;
}

Completion StreamIterator::ReadNext() {
  if (!reader_->Stream()) return &realm_->NewIteratorResult(realm_->Undefined(), true);
  Promise& promise = realm_->NewPromise();
  reader_->StartRead(*Make<Request>(*reader_, promise));
  return &promise.AsValue();
}

Completion StreamIterator::Finish(ScriptValue& value, ScriptValue& /*previous*/) {
  Promise& cancelled = reader_->Stream() && !prevent_cancel_ ? reader_->Stream()->Cancel(value) : ToPromise(*realm_);
  reader_->ReleaseLock();
  const auto done = [](ScriptRealm& realm, ScriptValue& result, ScriptValue&) -> Completion {
    return &realm.NewIteratorResult(result, true);
  };
  return &cancelled.Then(React(done, *realm_, value), nullptr).AsValue();
}

}  // namespace bulkhead::web
