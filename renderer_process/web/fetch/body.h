#pragma once

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/fetch/form_data.h"
#include "renderer_process/web/fetch/headers.h"
#include "renderer_process/web/script_realm.h"
#include "renderer_process/web/url/url_search_params.h"

namespace bulkhead::web {

using BodyInit = std::variant<Blob*, FormData*, UrlSearchParams*, BufferSource, std::string>;

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
struct ExtractedBody {
  static ExtractedBody From(BodyInit init);

  std::string bytes;
  std::string content_type;  // Empty if there is none.
};

enum class BodyFormat : uint8_t { kText, kJson, kArrayBuffer, kUint8Array, kBlob };

// The bytes of a request or a response, which may still be on their way. Clones share one, and the last to read it
// gets the bytes without a copy. https://fetch.spec.whatwg.org/#concept-body
class Body final : public GcObject {
 public:
  Body() = default;
  explicit Body(std::string bytes) : bytes_(std::move(bytes)), ended_(true) {}
  void Trace(Visitor* visitor) const override;

  // One of these ends a body that was made without its bytes. Call them from a task.
  void Complete(std::string bytes);
  void Abandon(ScriptValue& reason);

  void AddReader() { ++readers_; }
  // Each reader calls one of these once. The first is only for a body that has ended well.
  std::string Take();
  void Read(Promise& promise, BodyFormat format, std::string mime_type);

 private:
  struct PendingRead {
    Member<Promise> promise;
    BodyFormat format;
    std::string mime_type;
  };

  void SettleReads();
  void Settle(const PendingRead& read);

  std::string bytes_;
  Member<ScriptValue> error_;
  std::vector<PendingRead> reads_;
  int readers_ = 1;
  bool ended_ = false;
};

// What Request and Response share. There are no streams, so there is no `body` attribute.
// https://fetch.spec.whatwg.org/#body-mixin
class BodyOwner : public ScriptObject {
 public:
  void Trace(Visitor* visitor) const override;

  Headers& GetHeaders() const { return *headers_; }
  bool BodyUsed() const { return used_; }
  template <BodyFormat kFormat>
  DomResult<Promise*> ReadAs(ScriptRealm& realm) {
    return Consume(realm, kFormat);
  }

 protected:
  BodyOwner(Headers& headers, Body* body) : headers_(&headers), body_(body) {}

  bool HasBody() const { return body_ != nullptr; }
  // Sets Content-Type too, unless there is one.
  void SetBody(ExtractedBody body);
  // These give null where there is no body. The first is for a clone, and the second leaves this one used.
  DomResult<Body*> ShareBody();
  DomResult<Body*> TakeBody();

 private:
  DomResult<Promise*> Consume(ScriptRealm& realm, BodyFormat format);

  Member<Headers> headers_;
  Member<Body> body_;
  bool used_ = false;
};

}  // namespace bulkhead::web
