#include "renderer_process/web/fetch/body.h"

#include "renderer_process/web/crypto.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/streams/readable_controller.h"

namespace bulkhead::web {
namespace {

// A stream that nobody reads holds about this much, and then the server is made to wait.
constexpr size_t kMaxUnreadBytes = size_t{1} << 20;

class ByteGatherer final : public ReadRequest {
 public:
  ByteGatherer(StreamReader& reader, BodyConsumer& consumer) : reader_(&reader), consumer_(&consumer) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(reader_);
    visitor->Trace(consumer_);
  }

  void ReadNext() { reader_->StartRead(*this); }

 private:
  void OnChunk(ScriptValue& chunk) override {
    ScriptRealm& realm = reader_->Stream()->Realm();
    const std::optional<BufferView> view = realm.ViewOf(chunk);
    if (!view || !view->is_uint8_array) return OnError(NewTypeError(realm, "A body's chunk must be a Uint8Array."));
    bytes_.append(view->bytes.data(), view->bytes.size());
    // Not at once, since a long queue would then be as deep on the stack.
    scheduler::EventLoop::Current().QueueMicrotask([self = Persistent(this)] { self->ReadNext(); });
  }
  void OnClose(ScriptValue*) override { consumer_->OnBytes(std::move(bytes_)); }
  void OnError(ScriptValue& error) override { consumer_->OnError(error); }

  Member<StreamReader> reader_;
  Member<BodyConsumer> consumer_;
  std::string bytes_;
};

}  // namespace

ExtractedBody ExtractedBody::From(BodyInit init) {
  if (const auto* blob = std::get_if<Blob*>(&init)) return {std::string((*blob)->Bytes()), (*blob)->Type()};
  if (auto* buffer = std::get_if<BufferSource>(&init)) return {buffer->Take(), {}};
  if (const auto* form = std::get_if<FormData*>(&init)) {
    const std::string boundary = "----formboundary" + RandomUuid();  // A blob's type loses its case.
    return {(*form)->EncodeAsMultipart(boundary), "multipart/form-data; boundary=" + boundary};
  }
  if (const auto* params = std::get_if<UrlSearchParams*>(&init)) {
    return {(*params)->ToString(), "application/x-www-form-urlencoded;charset=UTF-8"};
  }
  return {std::get<std::string>(std::move(init)), "text/plain;charset=UTF-8"};
}

void ReadAllBytes(ReadableStream& stream, BodyConsumer& consumer) {
  Make<ByteGatherer>(**StreamReader::Acquire(stream), consumer)->ReadNext();
}

// Gives a stream all that has arrived, whenever that stream asks.
class Body::Source final : public UnderlyingSource {
 public:
  explicit Source(Body& body) : body_(&body) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(body_);
    visitor->Trace(controller_);
  }

  Completion Start(ReadableController& controller) override {
    controller_ = &controller;
    return nullptr;
  }
  Completion Pull(ReadableController&) override {
    Deliver();
    return nullptr;
  }
  Completion Cancel(ReadableController&, ScriptValue&) override {
    if (--body_->readers_ == 0) body_->fetch_.reset();
    return nullptr;
  }

  void Deliver() {
    if (body_->error_) return controller_->Error(*body_->error_);
    std::string& bytes = body_->bytes_;
    if (taken_ < bytes.size() && controller_->WantsMore()) {
      // The only reader leaves nothing behind.
      const bool is_alone = body_->readers_ == 1;
      std::string chunk = is_alone && taken_ == 0 ? std::exchange(bytes, {}) : bytes.substr(taken_);
      if (is_alone) bytes.clear();
      taken_ = bytes.size();
      if (body_->fetch_) body_->fetch_->SetPaused(false);
      std::ignore = controller_->Enqueue(controller_->Realm().NewUint8Array(std::move(chunk)));
    }
    if (body_->ended_ && taken_ >= bytes.size()) controller_->Finish();
  }

 private:
  Member<Body> body_;
  Member<ReadableController> controller_;
  size_t taken_ = 0;
};

void Body::Trace(Visitor* visitor) const {
  visitor->Trace(error_);
  TraceAll(visitor, consumers_);
  TraceAll(visitor, sources_);
}

void Body::Append(std::string bytes) { bytes_.empty() ? bytes_ = std::move(bytes) : bytes_ += bytes; }

void Body::Complete(std::string rest) {
  Append(std::move(rest));
  ended_ = true;
  Deliver();
}

void Body::Abandon(ScriptValue& reason) {
  fetch_.reset();
  error_ = &reason;
  ended_ = true;
  Deliver();
}

std::string Body::Take() { return --readers_ == 0 ? std::move(bytes_) : bytes_; }

void Body::Read(ScriptRealm& realm, BodyConsumer& consumer) {
  if (error_) return consumer.OnError(*error_);
  consumers_.emplace_back(&consumer);
  if (ended_)
    realm.Global().Tasks().Post(scheduler::TaskSource::kNetworking, [body = Persistent(this)] { body->Deliver(); });
}

ReadableStream& Body::Stream(ScriptRealm& realm) {
  auto* source = Make<Source>(*this);
  ReadableStream& stream = ReadableStream::OfBytes(realm, *source);
  sources_.emplace_back(source);
  if (!ended_ && fetch_ && sources_.size() == 1) {
    fetch_->StreamBody([body = Persistent(this)](std::string chunk) {
      body->Append(std::move(chunk));
      body->Deliver();
      if (body->fetch_ && body->readers_ == 1 && body->consumers_.empty() && body->bytes_.size() > kMaxUnreadBytes) {
        body->fetch_->SetPaused(true);
      }
    });
  }
  return stream;
}

// By index, since each step can run script that adds another.
void Body::Deliver() {
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t index = 0; index < sources_.size(); ++index) sources_[index]->Deliver();
  while (ended_ && !consumers_.empty()) {
    BodyConsumer& consumer = *consumers_.front();
    consumers_.erase(consumers_.begin());
    error_ ? consumer.OnError(*error_) : consumer.OnBytes(Take());
  }
}

}  // namespace bulkhead::web
