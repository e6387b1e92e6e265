#pragma once

#include <v8-local-handle.h>
#include <v8-message.h>

namespace bulkhead::bindings {

class Realm;

// Fires `error` at the realm's global, and tells the console unless a listener cancels it. `place` may be empty.
// https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception
void ReportException(Realm& realm, v8::Local<v8::Value> exception, v8::Local<v8::Message> place);

// Tells the console of a rejection that the page has not handled.
void ReportRejection(Realm& realm, v8::Local<v8::Value> reason, v8::Local<v8::Message> place);

// V8 calls this with the exceptions of what it runs by itself: microtasks and finalization callbacks.
void OnUncaughtException(v8::Local<v8::Message> place, v8::Local<v8::Value> exception);

// The last event on this thread for which a listener has thrown, if that has not been asked before.
const void* TakeEventThatThrew();

}  // namespace bulkhead::bindings
