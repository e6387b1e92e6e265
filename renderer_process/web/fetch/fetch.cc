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
    visitor->Trace(body_);
  }

  void Start(loader::Fetcher& fetcher, loader::Request request) {
    if (signal_) signal_->AddAlgorithm(*this);
    handle_ = fetcher.Start(
        std::move(request),
        {.on_response = [self = Persistent(this)](const loader::Response& response) { self->OnResponse(response); },
         .on_done = [self = Persistent(this)](loader::FetchResult result) { self->OnDone(std::move(result)); }});
  }

 private:
  void OnResponse(const loader::Response& response) {
    body_ = Make<Body>();
    promise_->Resolve(promise_->GetRealm().NewValue(Response::FromNetwork(response, body_)));
  }

  void OnDone(loader::FetchResult result) {
    if (signal_) signal_->RemoveAlgorithm(*this);
    if (!result) return OnAbort(promise_->GetRealm().NewError({DomError::kTypeError, "Failed to fetch"}));
    if (!body_) OnResponse(*result);
    promise_->GetRealm().DidAllocate(result->body.size());
    body_->Complete(std::move(result->body));
  }

  // https://fetch.spec.whatwg.org/#abort-fetch
  void OnAbort(ScriptValue& reason) override {
    handle_.reset();
    body_ ? body_->Abandon(reason) : promise_->Reject(reason);
  }

  Member<Promise> promise_;
  Member<AbortSignal> signal_;
  Member<Body> body_;  // Null until the headers are in.
  std::unique_ptr<loader::FetchHandle> handle_;
};

}  // namespace

DomResult<Promise*> Fetch(GlobalScope& global, ScriptRealm& realm, const RequestInfo& input, RequestInit init) {
  if (global.IsDetached()) return Fail(DomError::kTypeError, "The document is no longer shown.");
  return Request::Create(realm, input, std::move(init)).transform([&](Request* request) {
    Promise& promise = realm.NewPromise();
    AbortSignal* signal = request->FollowedSignal();
    if (signal && signal->Aborted()) {
      promise.Reject(**signal->Reason());
    } else {
      Make<OngoingFetch>(promise, signal)->Start(global.Client()->Fetcher(), request->TakeForFetch());
    }
    return &promise;
  });
}

}  // namespace bulkhead::web
