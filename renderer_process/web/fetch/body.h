#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/loader/fetcher.h"
#include "renderer_process/web/buffer_source.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/fetch/form_data.h"
#include "renderer_process/web/streams/readable_stream.h"
#include "renderer_process/web/url/url_search_params.h"

namespace bulkhead::web {

using BodyInit = std::variant<Blob*, FormData*, UrlSearchParams*, BufferSource, std::string>;

// https://fetch.spec.whatwg.org/#concept-bodyinit-extract
struct ExtractedBody {
  static ExtractedBody From(BodyInit init);

  std::string bytes;
  std::string content_type;  // Empty if there is none.
};

// Gets the whole of a body, or why there is none.
class BodyConsumer : public GcObject {
 public:
  virtual void OnBytes(std::string bytes) = 0;
  virtual void OnError(ScriptValue& error) = 0;
};

// https://streams.spec.whatwg.org/#readablestreamdefaultreader-read-all-bytes; `stream` must not be locked.
void ReadAllBytes(ReadableStream& stream, BodyConsumer& consumer);

// The bytes of a request or a response, which may still be on their way. Clones share one, and the last to read it
// gets the bytes without a copy. Most bodies are only ever read whole, so there is no stream until script asks for it.
// https://fetch.spec.whatwg.org/#concept-body
class Body final : public GcObject {
 public:
  explicit Body(std::string bytes) : bytes_(std::move(bytes)), ended_(true) {}
  explicit Body(std::unique_ptr<loader::FetchHandle> fetch) : fetch_(std::move(fetch)) {}
  void Trace(Visitor* visitor) const override;

  // One of these ends a body that was made without its bytes. Call them from a task.
  void Complete(std::string rest);
  void Abandon(ScriptValue& reason);

  void AddReader() { ++readers_; }
  // Each reader calls one of these once. The first is only for a body that has ended well.
  std::string Take();
  void Read(ScriptRealm& realm, BodyConsumer& consumer);
  ReadableStream& Stream(ScriptRealm& realm);

 private:
  class Source;

  void Append(std::string bytes);
  void Deliver();

  std::unique_ptr<loader::FetchHandle> fetch_;
  std::string bytes_;
  Member<ScriptValue> error_;
  std::vector<Member<BodyConsumer>> consumers_;
  std::vector<Member<Source>> sources_;
  int readers_ = 1;
  bool ended_ = false;
};

}  // namespace bulkhead::web
