#include "renderer_process/bindings/error_reporting.h"

#include <v8-exception.h>

#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_observer.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/recording/script_steps.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

constinit thread_local const void* event_that_threw = nullptr;

web::UncaughtError DescribeUncaught(Realm& realm, std::string_view title, v8::Local<v8::Value> exception,
                                    v8::Local<v8::Message> place) {
  web::UncaughtError error;
  error.message = std::string(title) + ' ' + DescribeException(realm, exception).substr(0, DomError::kMaxMessageSize);
  const v8::Local<v8::Value> url = place->GetScriptResourceName();
  if (url->IsString()) error.url = ToUtf8(realm.Isolate(), url.As<v8::String>());
  error.line = place->GetLineNumber(realm.Context()).FromMaybe(0);
  if (error.line > 0) error.column = place->GetStartColumn() + 1;
  error.is_muted = place->IsOpaque();
  return error;
}

void TellConsole(Realm& realm, std::string_view title, v8::Local<v8::Value> exception, v8::Local<v8::Message> place,
                 web::UncaughtError error) {
  if (trace::IsRecordingSteps()) recording::RecordUncaught(error.message, place);
  if (ScriptObserver* observer = realm.Observer()) observer->DidReportException(realm, title, exception, place);
  if (web::GlobalClient* client = realm.Global().Client()) client->ReportUncaughtError(std::move(error));
}

}  // namespace

const void* TakeEventThatThrew() { return std::exchange(event_that_threw, nullptr); }

void ReportException(Realm& realm, v8::Local<v8::Value> exception, v8::Local<v8::Message> place) {
  constexpr std::string_view kTitle = "Uncaught";
  v8::Isolate* isolate = realm.Isolate();
  // Neither reportError() nor a microtask is the listener itself.
  const bool is_listeners = !place.IsEmpty() && !scheduler::EventLoop::Current().IsRunningMicrotasks();
  if (place.IsEmpty()) place = v8::Exception::CreateMessage(isolate, exception);
  web::UncaughtError error = DescribeUncaught(realm, kTitle, exception, place);
  if (realm.Global().FireError(error, Hold(isolate, error.is_muted ? v8::Null(isolate).As<v8::Value>() : exception))) {
    TellConsole(realm, kTitle, exception, place, std::move(error));
  }
  if (is_listeners) event_that_threw = realm.Global().CurrentEvent();
}

void ReportRejection(Realm& realm, v8::Local<v8::Value> reason, v8::Local<v8::Message> place) {
  constexpr std::string_view kTitle = "Uncaught (in promise)";
  web::UncaughtError error = DescribeUncaught(realm, kTitle, reason, place);
  error.is_rejection = true;
  TellConsole(realm, kTitle, reason, place, std::move(error));
}

void OnUncaughtException(v8::Local<v8::Message> place, v8::Local<v8::Value> exception) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Local<v8::Context> context = isolate->GetEnteredOrMicrotaskContext();
  if (context.IsEmpty()) return;
  const v8::Context::Scope entered(context);
  ReportException(Realm::From(context), exception, place);
}

}  // namespace bulkhead::bindings
