#pragma once

#include <v8-message.h>
#include <v8-persistent-handle.h>
#include <v8-promise.h>

#include <vector>

#include "renderer_process/platform/heap.h"

namespace bulkhead::bindings {

class Realm;

// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
class RejectedPromises {
 public:
  RejectedPromises();
  ~RejectedPromises();

  // https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation
  static void Track(v8::PromiseRejectMessage message);

  // The last step of a microtask checkpoint.
  void NotifySoon() {
    if (!unhandled_.empty()) PostNotifications();
  }

 private:
  struct Rejection {
    Persistent<Realm> realm;
    v8::Global<v8::Promise> promise;
    v8::Global<v8::Message> place;
  };

  void PostNotifications();
  static void NotifyUnhandled(const Rejection& rejection);
  static void NotifyHandled(const Rejection& rejection);

  std::vector<Rejection> unhandled_;
};

}  // namespace bulkhead::bindings
