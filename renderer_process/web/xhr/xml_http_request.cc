#include "renderer_process/web/xhr/xml_http_request.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/ascii.h"
#include "base/http/headers.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/html/xml/xml_serializer.h"
#include "renderer_process/web/byte_string.h"
#include "renderer_process/web/events/progress_event.h"
#include "renderer_process/web/fetch/request.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

constexpr TimeDelta kProgressInterval = std::chrono::milliseconds(50);

void CancelTask(std::optional<scheduler::DelayedTaskId>& task) {
  if (task) scheduler::EventLoop::Current().CancelDelayed(*std::exchange(task, std::nullopt));
}

bool IsListenedTo(const XhrUpload& upload) {
  const std::array<Atom, 7> types = {"loadstart"_name, "progress"_name, "abort"_name,  "error"_name,
                                     "load"_name,      "timeout"_name,  "loadend"_name};
  return std::ranges::any_of(types, [&](const Atom& type) { return upload.HasEventListeners(type); });
}

ExtractedBody BodyOfDocument(const dom::Document& document) {
  if (document.IsHtmlDocument()) return {html::SerializeChildren(document).ToUtf8(), "text/html;charset=UTF-8"};
  return {html::SerializeXml(document).ToUtf8(), "application/xml;charset=UTF-8"};
}

}  // namespace

XmlHttpRequest::XmlHttpRequest(ScriptRealm& realm) : realm_(&realm), global_(&realm.Global()) {}

void XmlHttpRequest::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(global_);
  visitor->Trace(upload_);
  visitor->Trace(author_headers_);
  if (response_object_) visitor->Trace(*response_object_);
  visitor->Trace(response_document_);
}

DomResult<void> XmlHttpRequest::Open(const DomString& method, const DomString& url) {
  return OpenWithOptions(method, url, /*async=*/true, {}, {});
}

// https://xhr.spec.whatwg.org/#the-open()-method
DomResult<void> XmlHttpRequest::OpenWithOptions(const DomString& method, const DomString& url, bool async,
                                                const std::optional<Nullable<std::string>>& username,
                                                const std::optional<Nullable<std::string>>& password) {
  if (global_->IsDetached()) return Fail(DomError::kInvalidState, "The document is no longer shown.");
  const DomResult<std::string> normalized = ValidateMethod(method, DomError::kSyntax, DomError::kSecurity);
  if (!normalized) return std::unexpected(normalized.error());
  std::optional<Url> parsed = global_->EncodingParseUrl(url);
  if (!parsed) return Fail(DomError::kSyntax, "Invalid URL");
  if (username && *username) parsed->SetUsername(**username);
  if (password && *password) parsed->SetPassword(**password);
  if (!async && global_->IsWindow() && (timeout_ms_ != 0 || !response_type_.empty())) {
    return Fail(DomError::kInvalidAccess, "A synchronous request cannot have a timeout or a responseType.");
  }
  StopFetch();
  ClearResponse();
  sent_ = false;
  synchronous_ = !async;
  unfinished_upload_.reset();
  request_ = {.url = *std::move(parsed), .method = *normalized, .mode = loader::RequestMode::kCors, .is_xhr = true};
  author_headers_ = Make<Headers>(Headers::Guard::kRequest);
  if (state_ != kOpened) ChangeState(kOpened);
  return {};
}

DomResult<void> XmlHttpRequest::SetRequestHeader(const DomString& name, const DomString& value) {
  if (state_ != kOpened || sent_) return Fail(DomError::kInvalidState, "The object's state must be OPENED.");
  DomResult<void> result = author_headers_->Append(name, value);
  if (result || !ToByteString(name) || !ToByteString(value)) return result;
  return Fail(DomError::kSyntax, result.error().message.ToUtf8());
}

DomResult<void> XmlHttpRequest::SetTimeout(uint32_t milliseconds) {
  if (synchronous_ && global_->IsWindow())
    return Fail(DomError::kInvalidAccess, "A synchronous request cannot have a timeout.");
  timeout_ms_ = milliseconds;
  if (fetch_) ScheduleTimeout();
  return {};
}

DomResult<void> XmlHttpRequest::SetWithCredentials(bool with_credentials) {
  if (state_ > kOpened || sent_) return Fail(DomError::kInvalidState, "The object's state must be UNSENT or OPENED.");
  with_credentials_ = with_credentials;
  return {};
}

XhrUpload& XmlHttpRequest::Upload() {
  if (!upload_) upload_ = Make<XhrUpload>();
  return *upload_;
}

// https://xhr.spec.whatwg.org/#the-send()-method
DomResult<void> XmlHttpRequest::Send(std::optional<Nullable<XhrBody>> body) {
  if (state_ != kOpened || sent_ || global_->IsDetached()) {
    return Fail(DomError::kInvalidState, "The object's state must be OPENED.");
  }
  const bool has_body = body && *body && request_.method != "GET" && request_.method != "HEAD";
  request_.headers = author_headers_->List();
  if (has_body) SetRequestBody(std::move(**body));
  request_.credentials = with_credentials_ ? loader::CredentialsMode::kInclude : loader::CredentialsMode::kSameOrigin;
  sent_ = true;
  if (synchronous_) return SendSync();
  request_.reports_upload = upload_ && IsListenedTo(*upload_);
  if (has_body && request_.reports_upload) unfinished_upload_ = request_.body.size();
  bytes_sent_ = 0;
  SendAsync();
  return {};
}

void XmlHttpRequest::SetRequestBody(XhrBody init) {
  auto* plain = std::get_if<BodyInit>(&init);
  const bool is_text =
      !plain || std::holds_alternative<std::string>(*plain) || std::holds_alternative<UrlSearchParams*>(*plain);
  ExtractedBody body = plain ? ExtractedBody::From(std::move(*plain)) : BodyOfDocument(*std::get<dom::Document*>(init));
  request_.body = std::move(body.bytes);
  const std::optional<std::string> given = request_.headers.Get("Content-Type");
  if (!given && !body.content_type.empty()) request_.headers.Set("Content-Type", body.content_type);
  // 4.5. Text always goes as UTF-8, whatever charset the script has named.
  std::optional<MimeType> type = given && is_text ? MimeType::Parse(*given) : std::nullopt;
  if (!type || ToAsciiLower(type->Parameter("charset").value_or("utf-8")) == "utf-8") return;
  type->SetParameter("charset", "UTF-8");
  request_.headers.Set("Content-Type", type->Serialize());
}

void XmlHttpRequest::SendAsync() {
  const uint64_t generation = generation_;
  FireProgress(*this, "loadstart"_name, 0, 0);
  if (unfinished_upload_) FireProgress(*upload_, "loadstart"_name, 0, *unfinished_upload_);
  if (generation != generation_ || global_->IsDetached()) return;

  const Persistent self(this);
  fetch_ = global_->Client()->Fetcher().Start(
      std::move(request_), {.on_response = [self](const loader::Response& response) { self->OnResponse(response); },
                            .on_data = [self](std::string chunk) { self->OnData(std::move(chunk)); },
                            .on_done = [self](const loader::FetchResult& result) { self->OnDone(result); },
                            .on_sent = [self](uint64_t count) { self->OnSent(count); }});
  sent_at_ = scheduler::EventLoop::Current().Now();
  last_progress_ = sent_at_ - kProgressInterval;
  ScheduleTimeout();
}

DomResult<void> XmlHttpRequest::SendSync() {
  request_.timeout = std::chrono::milliseconds(timeout_ms_);
  loader::FetchResult result = global_->Client()->Fetcher().FetchSync(request_);
  if (!result) {
    state_ = kDone;
    sent_ = false;
    return Fail(result.error() == loader::kTimedOut ? DomError::kTimeout : DomError::kNetwork,
                "Failed to load '" + request_.url.Href() + "': " + result.error());
  }
  response_ = *std::move(result);
  Finish();
  return {};
}

void XmlHttpRequest::OnResponse(const loader::Response& response) {
  const uint64_t generation = generation_;
  // A server may answer before it has read all, and a local URL reads nothing.
  if (unfinished_upload_) OnSent(UINT64_MAX);
  if (generation != generation_) return;
  response_ = response;
  last_progress_ = {};
  ChangeState(kHeadersReceived);
}

void XmlHttpRequest::OnData(std::string chunk) {
  response_->body.empty() ? response_->body = std::move(chunk) : response_->body += chunk;
  text_.reset();
  if (progress_task_) return;
  const TimeDelta wait = last_progress_ + kProgressInterval - scheduler::EventLoop::Current().Now();
  if (wait <= TimeDelta::zero()) return ReportProgress();
  progress_task_ = global_->Tasks().PostDelayed(scheduler::TaskSource::kNetworking, wait,
                                                [self = Persistent(this), generation = generation_] {
                                                  if (generation == self->generation_) self->ReportProgress();
                                                });
}

void XmlHttpRequest::ReportProgress() {
  progress_task_.reset();
  last_progress_ = scheduler::EventLoop::Current().Now();
  const uint64_t generation = generation_;
  ChangeState(kLoading);
  if (generation == generation_) FireProgress(*this, "progress"_name, response_->body.size(), ExpectedLength());
}

void XmlHttpRequest::OnDone(const loader::FetchResult& result) {
  if (!result) return EndWithError(result.error() == loader::kAborted ? Atom("abort"_name) : Atom("error"_name));
  // As in Chromium, the last progress event is left out if it would only repeat the one before.
  const bool has_news = progress_task_ || state_ != kLoading;
  StopFetch();
  const uint64_t generation = generation_;
  if (has_news) FireProgress(*this, "progress"_name, response_->body.size(), ExpectedLength());
  if (generation == generation_) Finish();
}

void XmlHttpRequest::OnSent(uint64_t count) {
  if (!unfinished_upload_ || count <= bytes_sent_) return;
  const size_t size = *unfinished_upload_;
  const TimeTicks now = scheduler::EventLoop::Current().Now();
  if (count < size && now < last_progress_ + kProgressInterval) return;
  bytes_sent_ = count;
  last_progress_ = now;
  if (count < size) return FireProgress(*upload_, "progress"_name, count, size);
  unfinished_upload_.reset();
  for (const Atom type : {"progress"_name, "load"_name, "loadend"_name}) FireProgress(*upload_, type, size, size);
}

// https://xhr.spec.whatwg.org/#handle-response-end-of-body
void XmlHttpRequest::Finish() {
  const size_t loaded = response_->body.size();
  const size_t total = ExpectedLength();
  realm_->DidAllocate(loaded);
  sent_ = false;
  text_.reset();
  ChangeState(kDone);
  FireProgress(*this, "load"_name, loaded, total);
  FireProgress(*this, "loadend"_name, loaded, total);
}

// https://xhr.spec.whatwg.org/#request-error-steps
void XmlHttpRequest::EndWithError(const Atom& event_type) {
  StopFetch();
  ClearResponse();
  sent_ = false;
  const bool was_uploading = std::exchange(unfinished_upload_, std::nullopt).has_value();
  ChangeState(kDone);
  if (was_uploading) {
    FireProgress(*upload_, event_type, 0, 0);
    FireProgress(*upload_, "loadend"_name, 0, 0);
  }
  FireProgress(*this, event_type, 0, 0);
  FireProgress(*this, "loadend"_name, 0, 0);
}

// https://xhr.spec.whatwg.org/#the-abort()-method
void XmlHttpRequest::Abort() {
  if (sent_) EndWithError("abort"_name);
  if (state_ != kDone) return;
  state_ = kUnsent;
  ClearResponse();
}

void XmlHttpRequest::ScheduleTimeout() {
  CancelTask(timeout_task_);
  if (timeout_ms_ == 0) return;
  const TimeDelta wait = sent_at_ + std::chrono::milliseconds(timeout_ms_) - scheduler::EventLoop::Current().Now();
  timeout_task_ =
      global_->Tasks().PostDelayed(scheduler::TaskSource::kNetworking, wait,
                                   [self = Persistent(this), generation = generation_, limit = timeout_ms_] {
                                     if (generation == self->generation_ && limit == self->timeout_ms_)
                                       self->EndWithError("timeout"_name);
                                   });
}

void XmlHttpRequest::StopFetch() {
  ++generation_;
  fetch_.reset();
  CancelTask(timeout_task_);
  CancelTask(progress_task_);
}

void XmlHttpRequest::ChangeState(State state) {
  state_ = state;
  FireEvent("readystatechange"_name);
}

void XmlHttpRequest::FireProgress(dom::EventTarget& target, const Atom& type, size_t loaded, size_t total) {
  if (!target.HasEventListeners(type)) return;
  ProgressEventInit init;
  init.length_computable = total != 0;
  init.loaded = static_cast<double>(loaded);
  init.total = static_cast<double>(total);
  target.FireEvent(*Make<ProgressEvent>(type, init));
}

}  // namespace bulkhead::web
