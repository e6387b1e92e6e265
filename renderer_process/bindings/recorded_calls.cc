#include "renderer_process/bindings/recorded_calls.h"

#include <v8-primitive.h>

#include <algorithm>
#include <array>
#include <string>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::bindings {
namespace {

// An argument may be a cookie, a stored value or a body, so only these are recorded.
struct ShownArgument {
  std::string_view call;
  int index;
  bool is_url;
};
constexpr std::array kShownArguments = {
    ShownArgument{"EventTarget.addEventListener", 0, false},
    ShownArgument{"EventTarget.removeEventListener", 0, false},
    ShownArgument{"Performance.mark", 0, false},
    ShownArgument{"fetch", 0, true},
    ShownArgument{"XMLHttpRequest.open", 1, true},
    ShownArgument{"importScripts", 0, true},
    ShownArgument{"new Worker", 0, true},
    ShownArgument{"new SharedWorker", 0, true},
};

std::string NameOfCall(const InstalledMember& member) {
  const std::string owner = member.interface->name;
  if (member.spec.kind == MemberSpec::Kind::kConstructor) return "new " + owner;
  const bool is_global = member.interface->kind == InterfaceKind::kGlobal || owner.ends_with("GlobalScope");
  return is_global ? member.spec.name : owner + '.' + member.spec.name;
}

void BeginCall(trace::Scope& scope, const CallInfo& info, const std::string& name) {
  std::string detail;
  const auto* shown = std::ranges::find(kShownArguments, name, &ShownArgument::call);
  if (shown != kShownArguments.end() && info[shown->index]->IsString()) {
    detail = ToUtf8(info.GetIsolate(), info[shown->index].As<v8::String>());
    detail = shown->is_url ? trace::SafeUrl(detail) : detail.substr(0, 200);
  }
  recording::RecordCall(scope, name, detail, info[0]->IsFunction() ? info[0] : info[1]);
}

void RecordAndCall(const CallInfo& info) {
  const InstalledMember& member = IsolateData::From(info.GetIsolate()).MemberOf(info);
  trace::Scope scope;
  if (trace::IsRecordingSteps()) BeginCall(scope, info, NameOfCall(member));
  member.spec.call(info);
}

void RecordAndSet(const CallInfo& info) {
  const InstalledMember& member = IsolateData::From(info.GetIsolate()).MemberOf(info);
  trace::Scope scope;
  if (trace::IsRecordingSteps()) BeginCall(scope, info, "set " + NameOfCall(member));
  member.spec.set(info);
}

}  // namespace

v8::FunctionCallback CallToInstall(const MemberSpec& member) {
  return trace::IsRecordingSteps() && member.call ? RecordAndCall : member.call;
}

v8::FunctionCallback SetterToInstall(const MemberSpec& member) {
  return trace::IsRecordingSteps() && member.set ? RecordAndSet : member.set;
}

}  // namespace bulkhead::bindings
