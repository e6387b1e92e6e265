#include "renderer_process/bindings/error_reporting.h"

#include <v8-exception.h>

#include <string>

#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

web::UncaughtError DescribeUncaught(Realm& realm, std::string_view prefix, v8::Local<v8::Value> exception,
                                    v8::Local<v8::Message> place) {
  web::UncaughtError error;
  error.message = std::string(prefix) + DescribeException(realm, exception);
  const v8::Local<v8::Value> url = place->GetScriptResourceName();
  if (url->IsString()) error.url = ToUtf8(realm.Isolate(), url.As<v8::String>());
  error.line = place->GetLineNumber(realm.Context()).FromMaybe(0);
  if (error.line > 0) error.column = place->GetStartColumn() + 1;
  return error;
}

}  // namespace

void ReportException(Realm& realm, v8::Local<v8::Value> exception, v8::Local<v8::Message> place) {
  if (place.IsEmpty()) place = v8::Exception::CreateMessage(realm.Isolate(), exception);
  const bool muted = place->IsOpaque();
  realm.Global().ReportException(DescribeUncaught(realm, "Uncaught ", exception, place),
                                 Hold(realm.Isolate(), muted ? v8::Null(realm.Isolate()).As<v8::Value>() : exception),
                                 muted);
}

void ReportToConsole(Realm& realm, std::string_view prefix, v8::Local<v8::Value> exception,
                     v8::Local<v8::Message> place) {
  if (web::FrameClient* client = realm.Global().Client()) {
    client->ReportUncaughtError(DescribeUncaught(realm, prefix, exception, place));
  }
}

void OnUncaughtException(v8::Local<v8::Message> place, v8::Local<v8::Value> exception) {
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const v8::Local<v8::Context> context = isolate->GetEnteredOrMicrotaskContext();
  if (context.IsEmpty()) return;
  const v8::Context::Scope entered(context);
  ReportException(Realm::From(context), exception, place);
}

}  // namespace bulkhead::bindings
