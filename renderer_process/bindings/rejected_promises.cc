#include "renderer_process/bindings/rejected_promises.h"

#include <v8-exception.h>

#include <utility>

#include "renderer_process/bindings/error_reporting.h"
#include "renderer_process/bindings/microtasks.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/events/promise_rejection_event.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

// Marks the members of the standard's "outstanding rejected promises weak set".
v8::Local<v8::Private> OutstandingMark(v8::Isolate* isolate) {
  return v8::Private::ForApi(isolate, IsolateData::From(isolate).Name("outstanding rejection"));
}

bool FireRejectionEvent(Realm& realm, const Atom& type, v8::Local<v8::Promise> promise, bool cancelable) {
  web::PromiseRejectionEventInit init;
  init.cancelable = cancelable;
  init.promise = &Hold(realm.Isolate(), promise);
  init.reason = &Hold(realm.Isolate(), promise->Result());
  return realm.Global().FireEvent(*Make<web::PromiseRejectionEvent>(type, init));
}

}  // namespace

RejectedPromises::RejectedPromises() = default;
RejectedPromises::~RejectedPromises() = default;

void RejectedPromises::Track(v8::PromiseRejectMessage message) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  if (!isolate->InContext()) return;
  Realm& realm = Realm::Current(isolate);
  const v8::Local<v8::Promise> promise = message.GetPromise();
  if (message.GetEvent() == v8::kPromiseRejectWithNoHandler) {
    Rejection rejection{
        &realm, {isolate, promise}, {isolate, v8::Exception::CreateMessage(isolate, message.GetValue())}};
    IsolateData::From(isolate).GetMicrotasks().Rejections().unhandled_.push_back(std::move(rejection));
  } else if (message.GetEvent() == v8::kPromiseHandlerAddedAfterReject &&
             promise->HasPrivate(realm.Context(), OutstandingMark(isolate)).FromMaybe(false)) {
    realm.Global().Tasks().Post(scheduler::TaskSource::kDomManipulation,
                                [rejection = Rejection{&realm, {isolate, promise}, {}}] { NotifyHandled(rejection); });
  }
}

// https://html.spec.whatwg.org/multipage/webappapis.html#notify-about-rejected-promises
void RejectedPromises::PostNotifications() {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::HandleScope handles(isolate);
  std::erase_if(unhandled_, [&](const Rejection& rejection) { return rejection.promise.Get(isolate)->HasHandler(); });
  if (unhandled_.empty()) return;
  scheduler::EventLoop::Current().Post(scheduler::TaskSource::kDomManipulation, [list = std::exchange(unhandled_, {})] {
    for (const Rejection& rejection : list) NotifyUnhandled(rejection);
  });
}

void RejectedPromises::NotifyUnhandled(const Rejection& rejection) {
  Realm& realm = *rejection.realm;
  const RealmScope scope(realm);
  const v8::Local<v8::Promise> promise = rejection.promise.Get(realm.Isolate());
  if (promise->HasHandler()) return;
  const v8::Local<v8::Message> place = rejection.place.Get(realm.Isolate());
  const bool muted = place->IsOpaque();
  if (muted || FireRejectionEvent(realm, "unhandledrejection"_name, promise, /*cancelable=*/true)) {
    ReportRejection(realm, promise->Result(), place);
  }
  if (muted || promise->HasHandler()) return;
  promise->SetPrivate(realm.Context(), OutstandingMark(realm.Isolate()), v8::True(realm.Isolate()));
}

void RejectedPromises::NotifyHandled(const Rejection& rejection) {
  Realm& realm = *rejection.realm;
  const RealmScope scope(realm);
  FireRejectionEvent(realm, "rejectionhandled"_name, rejection.promise.Get(realm.Isolate()), /*cancelable=*/false);
}

}  // namespace bulkhead::bindings
