// https://console.spec.whatwg.org/#console-namespace
#include <v8-debug.h>

#include <format>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "renderer_process/bindings/console/formatter.h"
#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/script_observer.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

using web::ConsoleLevel;
using Values = const std::vector<Value>&;

constexpr int kMaxTraceFrames = 10;

web::Console& ConsoleOf(web::ScriptRealm& realm) { return realm.Global().GetConsole(); }

void Notify(web::ScriptRealm& caller, std::string_view type, std::span<const Value> values) {
  auto& realm = static_cast<Realm&>(caller);
  if (ScriptObserver* observer = realm.Observer()) observer->DidCallConsole(realm, type, values);
}

// A method whose arguments the observer gets as they are.
template <auto kFunction>
constexpr MemberSpec Observed(const char* name, const char* type) {
  MemberSpec member = StaticVariadic<kFunction>(name);
  member.text = type;
  member.call = [](const CallInfo& info) {
    std::vector<Value> values(info.Length());
    for (int index = 0; index < info.Length(); ++index) values[index] = info[index];
    Realm& realm = Realm::Current(info.GetIsolate());
    Notify(realm, IsolateData::From(info.GetIsolate()).MemberOf(info).spec.text, values);
    kFunction(realm, values);
  };
  return member;
}

std::optional<std::string> Format(web::ScriptRealm& realm, Values values) {
  return FormatConsoleArguments(static_cast<Realm&>(realm), values);
}

template <ConsoleLevel kLevel>
void Log(web::ScriptRealm& realm, Values values) {
  if (std::optional<std::string> text = Format(realm, values)) ConsoleOf(realm).Print(kLevel, *std::move(text));
}

void Assert(web::ScriptRealm& realm, std::optional<bool> condition, Values values) {
  if (condition.value_or(false)) return;
  Notify(realm, "assert", values);
  if (const std::optional<std::string> text = Format(realm, values)) {
    ConsoleOf(realm).Print(ConsoleLevel::kError, values.empty() ? "Assertion failed" : "Assertion failed: " + *text);
  }
}

void Dir(web::ScriptRealm& realm, Values values) {
  if (!values.empty()) ConsoleOf(realm).Print(ConsoleLevel::kLog, PreviewValue(static_cast<Realm&>(realm), values[0]));
}

void Table(web::ScriptRealm& realm, Values values) {
  if (values.empty() || !values[0]->IsObject()) return Log<ConsoleLevel::kLog>(realm, values);
  const Value columns = values.size() > 1 ? values[1] : Value(v8::Undefined(v8::Isolate::GetCurrent()));
  ConsoleOf(realm).Print(ConsoleLevel::kLog,
                         FormatConsoleTable(static_cast<Realm&>(realm), values[0].As<v8::Object>(), columns));
}

void PrintTrace(web::ScriptRealm& realm, Values values) {
  std::optional<std::string> text = values.empty() ? "console.trace" : Format(realm, values);
  if (!text) return;
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const auto utf8 = [&](v8::Local<v8::String> name) {
    return name.IsEmpty() || name->Length() == 0 ? "<anonymous>" : ToUtf8(isolate, name);
  };
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, kMaxTraceFrames);
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
    *text += std::format("\n    at {} ({}:{}:{})", utf8(frame->GetFunctionName()), utf8(frame->GetScriptName()),
                         frame->GetLineNumber(), frame->GetColumn());
  }
  ConsoleOf(realm).Print(ConsoleLevel::kLog, *std::move(text));
}

void Group(web::ScriptRealm& realm, Values label) {
  if (!label.empty()) Log<ConsoleLevel::kLog>(realm, label);
  ConsoleOf(realm).BeginGroup();
}

void GroupEnd(web::ScriptRealm& realm, Values) { ConsoleOf(realm).EndGroup(); }

// What has been printed cannot be taken back.
void ClearConsole(web::ScriptRealm& realm, Values) { ConsoleOf(realm).EndAllGroups(); }

void PrintLine(web::ScriptRealm& realm, std::string_view type, const std::optional<web::Console::Line>& line,
               std::vector<Value> rest = {}) {
  if (!line) return;
  const bool is_warning = line->level == ConsoleLevel::kWarning;
  if (is_warning) rest.clear();
  const std::optional<std::string> more = Format(realm, rest);
  rest.insert(rest.begin(), ToV8(CallSite(v8::Isolate::GetCurrent()), line->text));
  if (!more || rest.front().IsEmpty()) return;
  Notify(realm, is_warning ? "warning" : type, rest);
  ConsoleOf(realm).Print(line->level, more->empty() ? line->text : line->text + ' ' + *more);
}

template <auto kMethod>
void WithCounter(web::ScriptRealm& realm, const std::optional<std::string>& label) {
  PrintLine(realm, "count", (ConsoleOf(realm).*kMethod)(label.value_or("default")));
}

template <auto kMethod>
void WithTimer(web::ScriptRealm& realm, const std::optional<std::string>& label) {
  PrintLine(realm, "timeEnd", (ConsoleOf(realm).*kMethod)(label.value_or("default")));
}

void TimeLog(web::ScriptRealm& realm, const std::optional<std::string>& label, Values values) {
  PrintLine(realm, "log", ConsoleOf(realm).ReadTimer(label.value_or("default")), values);
}

// clang-format off
constexpr Interface kConsoleInterfaces[] = {
    {"console", kNoParent, kParentClass, {
        Exposed(kEverywhere),
        Observed<Log<ConsoleLevel::kDebug>>("debug", "debug"),
        Observed<Log<ConsoleLevel::kLog>>("log", "log"),
        Observed<Log<ConsoleLevel::kInfo>>("info", "info"),
        Observed<Log<ConsoleLevel::kWarning>>("warn", "warning"),
        Observed<Log<ConsoleLevel::kError>>("error", "error"),
        Observed<Log<ConsoleLevel::kLog>>("dirxml", "dirxml"),
        StaticVariadic<Assert>("assert"),
        Observed<Dir>("dir", "dir"),
        Observed<Table>("table", "table"),
        Observed<PrintTrace>("trace", "trace"),
        Observed<Group>("group", "startGroup"),
        Observed<Group>("groupCollapsed", "startGroupCollapsed"),
        Observed<GroupEnd>("groupEnd", "endGroup"),
        Observed<ClearConsole>("clear", "clear"),
        Static<WithCounter<&web::Console::Count>>("count"),
        Static<WithCounter<&web::Console::ResetCount>>("countReset"),
        Static<WithTimer<&web::Console::StartTimer>>("time"),
        StaticVariadic<TimeLog>("timeLog"),
        Static<WithTimer<&web::Console::EndTimer>>("timeEnd"),
    }, InterfaceKind::kNamespace},
};
// clang-format on

}  // namespace

InterfaceTable ConsoleInterfaces() { return kConsoleInterfaces; }

}  // namespace bulkhead::bindings
