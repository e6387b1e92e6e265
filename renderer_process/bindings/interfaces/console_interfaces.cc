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
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {
namespace {

using web::ConsoleLevel;
using Values = const std::vector<Value>&;

constexpr int kMaxTraceFrames = 10;

web::Console& ConsoleOf(web::ScriptRealm& realm) { return realm.Global().GetConsole(); }

std::optional<std::string> Format(web::ScriptRealm& realm, Values values) {
  return FormatConsoleArguments(static_cast<Realm&>(realm), values);
}

template <ConsoleLevel kLevel>
void Log(web::ScriptRealm& realm, Values values) {
  if (std::optional<std::string> text = Format(realm, values)) ConsoleOf(realm).Print(kLevel, *std::move(text));
}

void Assert(web::ScriptRealm& realm, std::optional<bool> condition, Values values) {
  if (condition.value_or(false)) return;
  if (const std::optional<std::string> text = Format(realm, values)) {
    ConsoleOf(realm).Print(ConsoleLevel::kError, values.empty() ? "Assertion failed" : "Assertion failed: " + *text);
  }
}

void Dir(web::ScriptRealm& realm, std::optional<Value> value) {
  if (value) ConsoleOf(realm).Print(ConsoleLevel::kLog, PreviewValue(static_cast<Realm&>(realm), *value));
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

void GroupEnd(web::ScriptRealm& realm) { ConsoleOf(realm).EndGroup(); }

// What has been printed cannot be taken back.
void ClearConsole(web::ScriptRealm& realm) { ConsoleOf(realm).EndAllGroups(); }

template <auto kMethod>
void WithLabel(web::ScriptRealm& realm, const std::optional<std::string>& label) {
  (ConsoleOf(realm).*kMethod)(label.value_or("default"));
}

void TimeLog(web::ScriptRealm& realm, const std::optional<std::string>& label, Values values) {
  if (const std::optional<std::string> text = Format(realm, values)) {
    ConsoleOf(realm).LogTimer(label.value_or("default"), *text);
  }
}

// clang-format off
constexpr Interface kConsoleInterfaces[] = {
    {"console", kNoParent, kParentClass, {
        StaticVariadic<Log<ConsoleLevel::kDebug>>("debug"),
        StaticVariadic<Log<ConsoleLevel::kLog>>("log"),
        StaticVariadic<Log<ConsoleLevel::kInfo>>("info"),
        StaticVariadic<Log<ConsoleLevel::kWarning>>("warn"),
        StaticVariadic<Log<ConsoleLevel::kError>>("error"),
        StaticVariadic<Log<ConsoleLevel::kLog>>("dirxml"),
        StaticVariadic<Assert>("assert"),
        Static<Dir>("dir"),
        StaticVariadic<Table>("table"),
        StaticVariadic<PrintTrace>("trace"),
        StaticVariadic<Group>("group"),
        StaticVariadic<Group>("groupCollapsed"),
        Static<GroupEnd>("groupEnd"),
        Static<ClearConsole>("clear"),
        Static<WithLabel<&web::Console::Count>>("count"),
        Static<WithLabel<&web::Console::ResetCount>>("countReset"),
        Static<WithLabel<&web::Console::StartTimer>>("time"),
        StaticVariadic<TimeLog>("timeLog"),
        Static<WithLabel<&web::Console::EndTimer>>("timeEnd"),
    }, InterfaceKind::kNamespace},
};
// clang-format on

}  // namespace

InterfaceTable ConsoleInterfaces() { return kConsoleInterfaces; }

}  // namespace bulkhead::bindings
