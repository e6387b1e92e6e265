#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"
#include "base/http/mime_type.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/fetch/body.h"
#include "renderer_process/web/fetch/headers.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

class XhrUpload final : public dom::EventTarget {
 public:
  std::string_view InterfaceName() const override { return "XMLHttpRequestUpload"; }
};

using XhrBody = std::variant<dom::Document*, BodyInit>;

// https://xhr.spec.whatwg.org/#interface-xmlhttprequest
// The request's side is in xml_http_request.cc, and the response's in xhr_response.cc.
class XmlHttpRequest final : public dom::EventTarget {
 public:
  enum State : uint16_t { kUnsent, kOpened, kHeadersReceived, kLoading, kDone };

  explicit XmlHttpRequest(ScriptRealm& realm);

  std::string_view InterfaceName() const override { return "XMLHttpRequest"; }
  void Trace(Visitor* visitor) const override;

  uint16_t ReadyState() const { return state_; }
  DomResult<void> Open(const DomString& method, const DomString& url);
  DomResult<void> OpenWithOptions(const DomString& method, const DomString& url, bool async,
                                  const std::optional<Nullable<std::string>>& username,
                                  const std::optional<Nullable<std::string>>& password);
  DomResult<void> SetRequestHeader(const DomString& name, const DomString& value);
  uint32_t Timeout() const { return timeout_ms_; }
  DomResult<void> SetTimeout(uint32_t milliseconds);
  bool WithCredentials() const { return with_credentials_; }
  DomResult<void> SetWithCredentials(bool with_credentials);
  XhrUpload& Upload();
  DomResult<void> Send(std::optional<Nullable<XhrBody>> body);
  void Abort();

  std::string_view ResponseUrl() const { return response_ ? response_->url.HrefWithoutFragment() : ""; }
  uint16_t Status() const { return response_ ? response_->status : 0; }
  DomString StatusText() const;
  Nullable<DomString> GetResponseHeader(const DomString& name) const;
  DomString GetAllResponseHeaders() const;
  DomResult<void> OverrideMimeType(const std::string& type);
  const std::string& ResponseType() const { return response_type_; }
  DomResult<void> SetResponseType(const std::string& type);
  ScriptValue* GetResponse(ScriptRealm& realm);
  DomResult<DomString> ResponseText();
  DomResult<dom::Document*> ResponseXml(ScriptRealm& realm);

 private:
  void SetRequestBody(XhrBody init);
  void SendAsync();
  DomResult<void> SendSync();
  void OnResponse(const loader::Response& response);
  void OnData(std::string chunk);
  void OnDone(const loader::FetchResult& result);
  void ReportProgress();
  void OnSent(uint64_t count);
  void Finish();
  void EndWithError(const Atom& event_type);
  void ScheduleTimeout();
  void StopFetch();
  void ClearResponse();
  void ChangeState(State state);
  void FireProgress(dom::EventTarget& target, const Atom& type, size_t loaded, size_t total);

  size_t ExpectedLength() const;
  MimeType FinalMimeType() const;
  Encoding FinalEncoding() const;
  DomString DecodeBody() const;
  bool WantsText() const { return response_type_.empty() || response_type_ == "text"; }

  Member<ScriptRealm> realm_;
  Member<GlobalScope> global_;
  Member<XhrUpload> upload_;
  State state_ = kUnsent;
  bool sent_ = false;
  bool synchronous_ = false;
  bool with_credentials_ = false;
  uint32_t timeout_ms_ = 0;
  std::string response_type_;
  std::optional<MimeType> override_mime_type_;

  Member<Headers> author_headers_;
  loader::Request request_;
  std::optional<size_t> unfinished_upload_;  // Its size, while the upload's listeners wait for its end.
  uint64_t bytes_sent_ = 0;
  std::unique_ptr<loader::FetchHandle> fetch_;
  // Grows whenever a fetch is stopped. Any listener may abort or reopen the request, which this gives away.
  uint64_t generation_ = 0;
  TimeTicks sent_at_;
  TimeTicks last_progress_;
  std::optional<scheduler::DelayedTaskId> timeout_task_;
  std::optional<scheduler::DelayedTaskId> progress_task_;

  std::optional<loader::Response> response_;  // With as much of the body as has come.
  std::optional<DomString> text_;
  std::optional<Member<ScriptValue>> response_object_;
  Member<dom::Document> response_document_;
};

}  // namespace bulkhead::web
