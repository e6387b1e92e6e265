#include "renderer_process/web/fetch/fetch.h"

#include <memory>
#include <utility>

#include "renderer_process/web/fetch/response.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {
namespace {

// One call of fetch(). The loader's callbacks keep it alive.
class OngoingFetch final : public AbortAlgorithm {
 public:
  OngoingFetch(Promise& promise, AbortSignal* signal) : promise_(&promise), signal_(signal) {}

  void Trace(Visitor* visitor) const override {
    visitor->Trace(promise_);
    visitor->Trace(signal_);
    visitor->Trace(upload_);
    visitor->Trace(body_);
  }

  // Returns false if it has been aborted already. `upload` is the request's body, if that is a stream.
  bool Prepare(ReadableStream* upload) {
    upload_ = upload;
    if (signal_) signal_->Aborted() ? OnAbort(**signal_->Reason()) : signal_->AddAlgorithm(*this);
    return promise_->IsPending();
  }

  void Start(loader::Request request) {
    GlobalScope& global = promise_->GetRealm().Global();
    upload_ = nullptr;
    if (global.IsDetached() || !promise_->IsPending()) return;
    is_head_ = request.method == "HEAD";
    loader::FetchCallbacks callbacks = {
        .on_done = [self = Persistent(this)](loader::FetchResult result) { self->OnDone(std::move(result)); }};
    // A response whose hash is to be checked is nobody's until it is whole.
    if (request.metadata.integrity.empty())
      callbacks.on_response = [self = Persistent(this)](const loader::Response& response) {
        self->OnResponse(response);
      };
    handle_ = global.Client()->Fetcher().Start(std::move(request), std::move(callbacks));
  }

 private:
  void OnResponse(const loader::Response& response) {
    body_ = Make<Body>(std::move(handle_));
    promise_->Resolve(promise_->GetRealm().NewValue(Response::FromNetwork(response, is_head_ ? nullptr : body_.Get())));
  }

  // Why a request failed could tell of another origin, but a limit of our own does not.
  static std::string MessageFor(const std::string& error) {
    const bool is_limit = error.starts_with("net::ERR_INVALID_ARGUMENT") || error.starts_with("net::ERR_FILE_TOO_BIG");
    return is_limit ? "Failed to fetch: " + error : "Failed to fetch";
  }

  void OnDone(loader::FetchResult result) {
    if (signal_) signal_->RemoveAlgorithm(*this);
    if (!result) return OnAbort(promise_->GetRealm().NewError({DomError::kTypeError, MessageFor(result.error())}));
    if (!body_) OnResponse(*result);
    promise_->GetRealm().DidAllocate(result->body.size());
    body_->Complete(std::move(result->body));
  }

  // https://fetch.spec.whatwg.org/#abort-fetch
  void OnAbort(ScriptValue& reason) override {
    handle_.reset();
    body_ ? body_->Abandon(reason) : promise_->Reject(reason);
    if (upload_) upload_.Release()->Cancel(reason).MarkAsHandled();
  }

  Member<Promise> promise_;
  Member<AbortSignal> signal_;
  Member<ReadableStream> upload_;  // While it is being read.
  bool is_head_ = false;
  Member<Body> body_;                            // Null until the headers are in.
  std::unique_ptr<loader::FetchHandle> handle_;  // Until the body takes it.
};

// A request's body goes to the network whole, so a stream is read to its end first.
class StreamedUpload final : public BodyConsumer {
 public:
  StreamedUpload(OngoingFetch& fetch, Promise& promise, loader::Request request)
      : fetch_(&fetch), promise_(&promise), request_(std::move(request)) {}
  void Trace(Visitor* visitor) const override {
    visitor->Trace(fetch_);
    visitor->Trace(promise_);
  }

  void OnBytes(std::string bytes) override {
    request_.body = std::move(bytes);
    fetch_->Start(std::move(request_));
  }
  void OnError(ScriptValue&) override { promise_->Reject(NewTypeError(promise_->GetRealm(), "Failed to fetch")); }

 private:
  Member<OngoingFetch> fetch_;
  Member<Promise> promise_;
  loader::Request request_;
};

}  // namespace

DomResult<Promise*> Fetch(GlobalScope& global, ScriptRealm& realm, const RequestInfo& input, RequestInit init) {
  if (global.IsDetached()) return Fail(DomError::kTypeError, "The document is no longer shown.");
  return Request::Create(realm, input, std::move(init)).transform([&](Request* request) {
    Promise& promise = realm.NewPromise();
    OngoingFetch& fetch = *Make<OngoingFetch>(promise, request->FollowedSignal());
    const BodyOwner::Contents contents = *request->TakeBody();
    if (!fetch.Prepare(contents.stream)) return &promise;
    loader::Request outgoing = request->WithoutBody();
    if (contents.body) outgoing.body = contents.body->Take();
    if (contents.stream && outgoing.url.IsHttp()) {
      ReadAllBytes(*contents.stream, *Make<StreamedUpload>(fetch, promise, std::move(outgoing)));
    } else {
      fetch.Start(std::move(outgoing));
    }
    return &promise;
  });
}

}  // namespace bulkhead::web
