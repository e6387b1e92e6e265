#pragma once

#include <v8-context.h>
#include <v8-exception.h>
#include <v8-local-handle.h>

#include "renderer_process/bindings/error_reporting.h"
#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/microtasks.h"
#include "renderer_process/bindings/realm.h"

namespace bulkhead::bindings {

// Lets C++ make and read a realm's objects.
class RealmScope {
 public:
  explicit RealmScope(Realm& realm) : handles_(realm.Isolate()), context_(realm.Context()), entered_(context_) {}

  v8::Local<v8::Context> Context() const { return context_; }

 private:
  v8::HandleScope handles_;
  v8::Local<v8::Context> context_;
  v8::Context::Scope entered_;
};

// Lets C++ run a realm's script. When it ends it reports the exception, if there was one, and then performs a microtask
// checkpoint, if no other script is running.
// https://html.spec.whatwg.org/multipage/webappapis.html#prepare-to-run-script
class ScriptScope {
 public:
  explicit ScriptScope(Realm& realm) : realm_(realm), running_(realm), scope_(realm), try_catch_(realm.Isolate()) {}
  ~ScriptScope() {
    if (try_catch_.HasCaught() && try_catch_.CanContinue()) {
      ReportException(realm_, try_catch_.Exception(), try_catch_.Message());
    }
  }

  v8::Local<v8::Context> Context() const { return scope_.Context(); }

 private:
  // A member of its own, so that the checkpoint comes after the TryCatch has gone.
  class Running {
   public:
    explicit Running(Realm& realm) : microtasks_(IsolateData::From(realm.Isolate()).GetMicrotasks()) {
      microtasks_.WillRunScript();
    }
    ~Running() { microtasks_.DidRunScript(); }

   private:
    Microtasks& microtasks_;
  };

  Realm& realm_;
  Running running_;
  RealmScope scope_;
  v8::TryCatch try_catch_;
};

}  // namespace bulkhead::bindings
