#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "renderer_process/bindings/script_observer.h"
#include "renderer_process/inspector/remote_object.h"

namespace bulkhead::inspector {

// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/
// Each command gets the realm that the browser has named, which an object id overrides.
class RuntimeDomain final : public bindings::ScriptObserver {
 public:
  struct EvaluateParams {
    static EvaluateParams Read(ParamReader& params);
    std::string_view expression;
    bool await_promise;
    bool throw_on_side_effect;
    WrapOptions wrap;
  };
  struct CallFunctionOnParams {
    static CallFunctionOnParams Read(ParamReader& params);
    std::string_view declaration;
    std::optional<std::string_view> object_id;
    const json::array* arguments;
    bool await_promise;
    bool throw_on_side_effect;
    WrapOptions wrap;
  };
  struct AwaitPromiseParams {
    static AwaitPromiseParams Read(ParamReader& params);
    std::string_view promise_id;
    WrapOptions wrap;
  };
  struct GetPropertiesParams {
    static GetPropertiesParams Read(ParamReader& params);
    std::string_view object_id;
    bool own_only;
    bool accessors_only;
    bool skip_indices;
    bool with_preview;
  };
  struct ReleaseObjectParams {
    static ReleaseObjectParams Read(ParamReader& params) { return {params.Required<std::string_view>("objectId")}; }
    std::string_view object_id;
  };
  struct ReleaseGroupParams {
    static ReleaseGroupParams Read(ParamReader& params) { return {params.Required<std::string_view>("objectGroup")}; }
    std::string_view group;
  };

  struct AddBindingParams {
    static AddBindingParams Read(ParamReader& params) { return {params.Required<std::string_view>("name")}; }
    std::string_view name;
  };

  RuntimeDomain(bindings::Realm& main_realm, ObjectTable& objects, Agent::EventHandler on_event);
  ~RuntimeDomain();
  RuntimeDomain(const RuntimeDomain&) = delete;
  RuntimeDomain& operator=(const RuntimeDomain&) = delete;

  void Evaluate(bindings::Realm& realm, const EvaluateParams& params, Reply reply);
  void CallFunctionOn(bindings::Realm& realm, const CallFunctionOnParams& params, Reply reply);
  void AwaitPromise(bindings::Realm& realm, const AwaitPromiseParams& params, Reply reply);
  void GetProperties(bindings::Realm& realm, const GetPropertiesParams& params, Reply reply);
  void ReleaseObject(bindings::Realm& realm, const ReleaseObjectParams& params, Reply reply);
  void ReleaseObjectGroup(bindings::Realm& realm, const ReleaseGroupParams& params, Reply reply);

  void AddBinding(bindings::Realm& realm, const AddBindingParams& params, Reply reply);

  static void InstallBinding(bindings::Realm& realm, std::string_view name);
  void SetReportsEvents(bool reports);
  void Emit(bindings::Realm& realm, std::string_view method, json::object params);

 private:
  // How a script has ended. The value is empty if it was terminated.
  struct Completion {
    v8::Local<v8::Value> value;
    v8::Local<v8::Message> thrown_at = {};  // Empty unless the value is an exception.
    std::string_view title = "Uncaught";
  };
  struct Awaiting {
    WrapOptions wrap;
    Reply reply;
  };

  template <typename Script>
  static Completion RunToCompletion(bindings::Realm& realm, Script script);
  template <bool kRejected>
  static void OnSettled(const v8::FunctionCallbackInfo<v8::Value>& info);

  Outcome<v8::Local<v8::Value>> ResolveArgument(bindings::Realm& realm, const json::value& argument) const;
  void Finish(bindings::Realm& realm, const Completion& completion, bool await_promise, Awaiting awaiting);
  void Await(bindings::Realm& realm, v8::Local<v8::Value> value, Awaiting awaiting);
  Outcome<> DescribeCompletion(bindings::Realm& realm, const Completion& completion, const WrapOptions& wrap);
  json::object ExceptionDetails(bindings::Realm& realm, const Completion& completion, const WrapOptions& wrap);

  void DidCallConsole(bindings::Realm& realm, std::string_view type,
                      std::span<const v8::Local<v8::Value>> arguments) override;
  void DidReportException(bindings::Realm& realm, std::string_view title, v8::Local<v8::Value> exception,
                          v8::Local<v8::Message> place) override;

  Persistent<bindings::Realm> main_realm_;
  ObjectTable& objects_;
  Agent::EventHandler on_event_;
  bool reports_events_ = false;
  std::map<uint32_t, Awaiting> awaiting_;
  uint32_t last_await_id_ = 0;
  uint32_t last_exception_id_ = 0;
};

}  // namespace bulkhead::inspector
