#pragma once

#include <v8-local-handle.h>
#include <v8-message.h>

#include <span>
#include <string_view>

namespace bulkhead::bindings {

class Realm;

// Gets what a global's scripts tell the console, as values and not as text. The inspector is one.
class ScriptObserver {
 public:
  // `type` is the DevTools protocol's name for the call, such as "warning".
  virtual void DidCallConsole(Realm& realm, std::string_view type, std::span<const v8::Local<v8::Value>> arguments) = 0;
  // `title` is "Uncaught" or "Uncaught (in promise)".
  virtual void DidReportException(Realm& realm, std::string_view title, v8::Local<v8::Value> exception,
                                  v8::Local<v8::Message> place) = 0;

 protected:
  ~ScriptObserver() = default;
};

}  // namespace bulkhead::bindings
