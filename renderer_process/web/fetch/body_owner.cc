#include "renderer_process/web/fetch/body_owner.h"

#include "base/http/mime_type.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/fetch/form_data_parser.h"
#include "renderer_process/web/streams/tee.h"

namespace bulkhead::web {
namespace {

// What text(), json() and the like wait for.
class PromisedBody final : public BodyConsumer {
 public:
  PromisedBody(Promise& promise, BodyFormat format, std::optional<MimeType> mime_type)
      : promise_(&promise), format_(format), mime_type_(std::move(mime_type)) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(promise_); }

  void OnBytes(std::string bytes) override {
    const Completion value = Convert(promise_->GetRealm(), std::move(bytes));
    value ? promise_->Resolve(**value) : OnError(*value.error());
  }
  void OnError(ScriptValue& error) override { promise_->Reject(error); }

 private:
  Completion Convert(ScriptRealm& realm, std::string bytes) const {
    if (format_ == BodyFormat::kArrayBuffer) return &realm.NewArrayBuffer(std::move(bytes));
    if (format_ == BodyFormat::kUint8Array) return &realm.NewUint8Array(std::move(bytes));
    if (format_ == BodyFormat::kBlob)
      return &realm.NewValue(*Make<Blob>(std::move(bytes), mime_type_ ? mime_type_->Serialize() : ""));
    if (bytes.size() > DomString::kMaxLength) {
      return std::unexpected(&realm.NewError({DomError::kRangeError, "The body is too long for a string."}));
    }
    if (format_ == BodyFormat::kFormData) {
      if (FormData* form = mime_type_ ? ParseFormData(*mime_type_, bytes) : nullptr) return &realm.NewValue(*form);
      return std::unexpected(
          &realm.NewError({DomError::kTypeError, "The body is not the form that its Content-Type names."}));
    }
    return format_ == BodyFormat::kJson ? realm.ParseJson(Utf8Decode(bytes)) : &realm.NewValue(Utf8Decode(bytes));
  }

  Member<Promise> promise_;
  BodyFormat format_;
  std::optional<MimeType> mime_type_;
};

}  // namespace

void BodyOwner::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(headers_);
  visitor->Trace(body_);
  visitor->Trace(stream_);
}

ReadableStream* BodyOwner::GetStream(ScriptRealm& realm) {
  if (!body_) return stream_;
  // A body that has been read whole looks like a stream that another reader has.
  stream_ = &(used_ ? Make<Body>(std::string()) : body_.Get())->Stream(realm);
  body_ = nullptr;
  if (used_) std::ignore = StreamReader::Acquire(*stream_);
  return stream_;
}

void BodyOwner::SetBody(ExtractedBody body) {
  body_ = Make<Body>(std::move(body.bytes));
  if (body.content_type.empty() || *headers_->Has("Content-Type")) return;
  std::ignore = headers_->Append("Content-Type", DomString::FromLatin1(body.content_type));
}

DomResult<void> BodyOwner::SetBody(BodyOrStreamInit init) {
  if (auto* bytes = std::get_if<BodyInit>(&init)) {
    SetBody(ExtractedBody::From(std::move(*bytes)));
  } else {
    stream_ = std::get<ReadableStream*>(init);
  }
  return CheckUsable();
}

DomResult<void> BodyOwner::CheckUsable() const {
  if (BodyUsed()) return Fail(DomError::kTypeError, "The body is already used.");
  if (stream_ && stream_->IsLocked()) return Fail(DomError::kTypeError, "The body's stream is locked.");
  return {};
}

DomResult<BodyOwner::Contents> BodyOwner::ShareBody() {
  return CheckUsable().transform([this] {
    if (body_) body_->AddReader();
    if (!stream_) return Contents{.body = body_};
    const auto [ours, theirs] = *Tee(*stream_, /*copies_buffers=*/true);
    stream_ = ours;
    return Contents{.stream = theirs};
  });
}

DomResult<BodyOwner::Contents> BodyOwner::TakeBody() {
  return CheckUsable().transform([this] {
    used_ = HasBody();
    return Contents{body_, stream_};
  });
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
DomResult<Promise*> BodyOwner::Consume(ScriptRealm& realm, BodyFormat format) {
  return TakeBody().transform([&](Contents contents) {
    const std::optional<MimeType> type = format == BodyFormat::kBlob || format == BodyFormat::kFormData
                                             ? MimeType::Extract(headers_->List())
                                             : std::nullopt;
    Promise& promise = realm.NewPromise();
    BodyConsumer& consumer = *Make<PromisedBody>(promise, format, type);
    if (contents.stream) {
      ReadAllBytes(*contents.stream, consumer);
    } else {
      (contents.body ? contents.body : Make<Body>(std::string()))->Read(realm, consumer);
    }
    return &promise;
  });
}

}  // namespace bulkhead::web
