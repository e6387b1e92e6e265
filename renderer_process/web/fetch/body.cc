#include "renderer_process/web/fetch/body.h"

#include <optional>
#include <tuple>

#include "base/http/mime_type.h"
#include "renderer_process/web/crypto.h"
#include "renderer_process/web/encoding/text_codecs.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

ExtractedBody ExtractedBody::From(BodyInit init) {
  if (const auto* blob = std::get_if<Blob*>(&init)) return {std::string((*blob)->Bytes()), (*blob)->Type()};
  if (auto* buffer = std::get_if<BufferSource>(&init)) return {buffer->Take(), {}};
  if (const auto* form = std::get_if<FormData*>(&init)) {
    const std::string boundary = "----FormBoundary" + RandomUuid();
    return {(*form)->EncodeAsMultipart(boundary), "multipart/form-data; boundary=" + boundary};
  }
  if (const auto* params = std::get_if<UrlSearchParams*>(&init)) {
    return {(*params)->ToString(), "application/x-www-form-urlencoded;charset=UTF-8"};
  }
  return {std::get<std::string>(std::move(init)), "text/plain;charset=UTF-8"};
}

void Body::Trace(Visitor* visitor) const {
  visitor->Trace(error_);
  for (const PendingRead& read : reads_) visitor->Trace(read.promise);
}

void Body::Complete(std::string bytes) {
  bytes_ = std::move(bytes);
  ended_ = true;
  SettleReads();
}

void Body::Abandon(ScriptValue& reason) {
  error_ = &reason;
  ended_ = true;
  SettleReads();
}

std::string Body::Take() { return --readers_ == 0 ? std::move(bytes_) : bytes_; }

void Body::Read(Promise& promise, BodyFormat format, std::string mime_type) {
  reads_.push_back({&promise, format, std::move(mime_type)});
  if (!ended_) return;
  promise.GetRealm().Global().Tasks().Post(scheduler::TaskSource::kNetworking,
                                           [body = Persistent(this)] { body->SettleReads(); });
}

void Body::SettleReads() {
  while (!reads_.empty()) {
    const PendingRead read = std::move(reads_.front());
    reads_.erase(reads_.begin());
    Settle(read);
  }
}

void Body::Settle(const PendingRead& read) {
  Promise& promise = *read.promise;
  ScriptRealm& realm = promise.GetRealm();
  if (error_) return promise.Reject(*error_);
  const bool is_text = read.format == BodyFormat::kText || read.format == BodyFormat::kJson;
  if (is_text && bytes_.size() > DomString::kMaxLength) {
    return promise.Reject(realm.NewError({DomError::kRangeError, "The body is too long for a string."}));
  }
  switch (read.format) {
    case BodyFormat::kText: return promise.Resolve(realm.NewValue(Utf8Decode(Take())));
    case BodyFormat::kArrayBuffer: return promise.Resolve(realm.NewArrayBuffer(Take()));
    case BodyFormat::kUint8Array: return promise.Resolve(realm.NewUint8Array(Take()));
    case BodyFormat::kBlob: return promise.Resolve(realm.NewValue(*Make<Blob>(Take(), read.mime_type)));
    case BodyFormat::kJson: {
      const std::expected<ScriptValue*, ScriptValue*> value = realm.ParseJson(Utf8Decode(Take()));
      return value ? promise.Resolve(**value) : promise.Reject(*value.error());
    }
  }
}

void BodyOwner::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(headers_);
  visitor->Trace(body_);
}

void BodyOwner::SetBody(ExtractedBody body) {
  body_ = Make<Body>(std::move(body.bytes));
  if (body.content_type.empty() || headers_->List().Has("Content-Type")) return;
  std::ignore = headers_->Append("Content-Type", DomString::FromLatin1(body.content_type));
}

DomResult<Body*> BodyOwner::ShareBody() {
  if (used_) return Fail(DomError::kTypeError, "The body is already used.");
  if (body_) body_->AddReader();
  return body_.Get();
}

DomResult<Body*> BodyOwner::TakeBody() {
  if (used_) return Fail(DomError::kTypeError, "The body is already used.");
  used_ = HasBody();
  return body_.Get();
}

// https://fetch.spec.whatwg.org/#concept-body-consume-body
DomResult<Promise*> BodyOwner::Consume(ScriptRealm& realm, BodyFormat format) {
  return TakeBody().transform([&](Body* body) {
    const std::optional<MimeType> type =
        format == BodyFormat::kBlob ? MimeType::Extract(headers_->List()) : std::nullopt;
    Promise& promise = realm.NewPromise();
    (body ? body : Make<Body>(std::string()))->Read(promise, format, type ? type->Serialize() : std::string());
    return &promise;
  });
}

}  // namespace bulkhead::web
