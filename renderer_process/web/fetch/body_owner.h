#pragma once

#include <variant>

#include "renderer_process/web/fetch/body.h"
#include "renderer_process/web/fetch/headers.h"

namespace bulkhead::web {

// XMLHttpRequest takes no stream, but Request and Response do.
using BodyOrStreamInit = std::variant<ReadableStream*, BodyInit>;

enum class BodyFormat : uint8_t { kText, kJson, kArrayBuffer, kUint8Array, kBlob, kFormData };

// What Request and Response share. https://fetch.spec.whatwg.org/#body-mixin
class BodyOwner : public ScriptObject {
 public:
  // One of the two at most is set.
  struct Contents {
    Body* body = nullptr;
    ReadableStream* stream = nullptr;
  };

  void Trace(Visitor* visitor) const override;

  Headers& GetHeaders() const { return *headers_; }
  bool BodyUsed() const { return used_ || (stream_ && stream_->IsDisturbed()); }
  ReadableStream* GetStream(ScriptRealm& realm);
  template <BodyFormat kFormat>
  DomResult<Promise*> ReadAs(ScriptRealm& realm) {
    return Consume(realm, kFormat);
  }

  // Leaves this one used.
  DomResult<Contents> TakeBody();

 protected:
  BodyOwner(Headers& headers, Contents contents) : headers_(&headers), body_(contents.body), stream_(contents.stream) {}

  bool HasBody() const { return body_ || stream_; }
  // These set Content-Type too, unless there is one.
  void SetBody(ExtractedBody body);
  DomResult<void> SetBody(BodyOrStreamInit init);
  // For a clone.
  DomResult<Contents> ShareBody();

 private:
  DomResult<void> CheckUsable() const;
  DomResult<Promise*> Consume(ScriptRealm& realm, BodyFormat format);

  Member<Headers> headers_;
  Member<Body> body_;
  Member<ReadableStream> stream_;  // Takes the place of `body_`.
  bool used_ = false;
};

}  // namespace bulkhead::web
