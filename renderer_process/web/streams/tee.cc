#include "renderer_process/web/streams/tee.h"

#include "renderer_process/web/streams/readable_controller.h"

namespace bulkhead::web {
namespace {

// Reads as fast as the faster branch asks. It cancels its source when both branches have been cancelled.
class TeeState final : public ReadRequest {
 public:
  TeeState(StreamReader& reader, bool copies_buffers) : reader_(&reader), copies_buffers_(copies_buffers) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(reader_);
    visitor->Trace(cancelled_);
    TraceAll(visitor, branches_);
    TraceAll(visitor, reasons_);
  }

  std::array<ReadableStream*, 2> Start() {
    cancelled_ = &Realm().NewPromise();
    for (size_t index = 0; index < 2; ++index) {
      Branch& source = *Make<Branch>(*this, index);
      branches_[index] =
          IsForBytes() ? &ReadableStream::OfBytes(Realm(), source) : &ReadableStream::OfValues(Realm(), source, 1);
    }
    reader_->Closed().Then(nullptr, React(&TeeState::Fail, *this));
    return {branches_[0].Get(), branches_[1].Get()};
  }

 private:
  class Branch final : public UnderlyingSource {
   public:
    Branch(TeeState& tee, size_t index) : tee_(&tee), index_(index) {}
    void Trace(Visitor* visitor) const override { visitor->Trace(tee_); }

    Completion Pull(ReadableController&) override {
      tee_->Read();
      return nullptr;
    }
    Completion Cancel(ReadableController&, ScriptValue& reason) override { return tee_->Cancel(index_, reason); }

   private:
    Member<TeeState> tee_;
    size_t index_;
  };

  ScriptRealm& Realm() const { return reader_->Stream()->Realm(); }
  bool IsForBytes() const { return reader_->Stream()->Controller().IsForBytes(); }

  void Read() {
    read_again_ = std::exchange(reading_, true);
    if (!read_again_) reader_->StartRead(*this);
  }

  Completion Cancel(size_t index, ScriptValue& reason) {
    reasons_[index] = &reason;
    if (reasons_[0] && reasons_[1]) {
      cancelled_->Resolve(
          reader_->Stream()->Cancel(Realm().NewArray(std::array{reasons_[0].Get(), reasons_[1].Get()})).AsValue());
    }
    return &cancelled_->AsValue();
  }

  // A microtask later, so that an error, which takes one to be seen, comes first.
  void OnChunk(ScriptValue& chunk) override {
    ToPromise(Realm()).Then(
        React([](TeeState& self, ScriptValue& value, ScriptValue&) { self.Share(value); }, *this, chunk), nullptr);
  }

  void Share(ScriptValue& chunk) {
    read_again_ = false;
    ScriptValue* copy = &chunk;
    if (IsForBytes()) {
      const std::span<const char> bytes = Realm().ViewOf(chunk)->bytes;
      copy = &Realm().NewUint8Array(std::string(bytes.begin(), bytes.end()));
    } else if (const std::optional<BufferView> view = copies_buffers_ ? Realm().ViewOf(chunk) : std::nullopt;
               view && !view->bytes.empty()) {
      if (SerializedValue* serialized = Realm().Serialize(chunk, nullptr)) copy = Realm().Deserialize(*serialized);
      if (!copy) copy = &chunk;
    }
    std::ignore = branches_[0]->Controller().Enqueue(chunk);
    std::ignore = branches_[1]->Controller().Enqueue(*copy);
    reading_ = false;
    if (read_again_) Read();
  }

  void OnClose(ScriptValue*) override {
    reading_ = false;
    for (ReadableStream* branch : branches_) branch->Controller().Finish();
    if (!reasons_[0] || !reasons_[1]) Fulfil(*cancelled_);
  }

  void OnError(ScriptValue&) override { reading_ = false; }

  void Fail(ScriptValue& error) {
    for (ReadableStream* branch : branches_) branch->Controller().Error(error);
    if (!reasons_[0] || !reasons_[1]) Fulfil(*cancelled_);
  }

  Member<StreamReader> reader_;
  const bool copies_buffers_;
  Member<Promise> cancelled_;
  std::array<Member<ReadableStream>, 2> branches_;
  std::array<Member<ScriptValue>, 2> reasons_;
  bool reading_ = false;
  bool read_again_ = false;
};

}  // namespace

DomResult<std::array<ReadableStream*, 2>> Tee(ReadableStream& stream, bool copies_buffers) {
  return StreamReader::Acquire(stream).transform(
      [=](StreamReader* reader) { return Make<TeeState>(*reader, copies_buffers)->Start(); });
}

}  // namespace bulkhead::web
