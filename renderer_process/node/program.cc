#include "renderer_process/node/program.h"

#include <libplatform/libplatform.h>
#include <unistd.h>
#include <v8.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/check.h"
#include "base/default_locale.h"
#include "base/encoding.h"
#include "base/files.h"
#include "base/sandbox/seccomp.h"
#include "base/unicode.h"
#include "renderer_process/node/host.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::node {
namespace {

// As in Node, what the loop needs of the system is C++, and the library on top of that is JavaScript.
struct LibraryFile {
  std::string_view name;
  std::string_view source;
};
constexpr LibraryFile kLibrary[] = {
    {
        "./buffer.js",
#include "renderer_process/node/lib/buffer.js.inc"
    },
    {
        "./console.js",
#include "renderer_process/node/lib/console.js.inc"
    },
    {
        "./errors.js",
#include "renderer_process/node/lib/errors.js.inc"
    },
    {
        "./events.js",
#include "renderer_process/node/lib/events.js.inc"
    },
    {
        "./fs.js",
#include "renderer_process/node/lib/fs.js.inc"
    },
    {
        "./inspect.js",
#include "renderer_process/node/lib/inspect.js.inc"
    },
    {
        "./main.js",
#include "renderer_process/node/lib/main.js.inc"
    },
    {
        "./modules.js",
#include "renderer_process/node/lib/modules.js.inc"
    },
    {
        "./net.js",
#include "renderer_process/node/lib/net.js.inc"
    },
    {
        "./process.js",
#include "renderer_process/node/lib/process.js.inc"
    },
    {
        "./recorded.js",
#include "renderer_process/node/lib/recorded.js.inc"
    },
    {
        "./ticks.js",
#include "renderer_process/node/lib/ticks.js.inc"
    },
    {
        "./timers.js",
#include "renderer_process/node/lib/timers.js.inc"
    },
};

v8::MaybeLocal<v8::Function> CompileModule(v8::Local<v8::String> source, v8::Local<v8::String> name,
                                           std::span<v8::Local<v8::String>> parameters) {
  v8::ScriptCompiler::Source code(source, v8::ScriptOrigin(name));
  return v8::ScriptCompiler::CompileFunction(Context(), &code, parameters.size(), parameters.data());
}

void CompileProgramFile(const CallInfo& info) {
  std::array parameters = {Text("exports"), Text("require"), Text("module"), Text("__filename"), Text("__dirname")};
  v8::Local<v8::Function> function;
  if (!CompileModule(info[0].As<v8::String>(), info[1].As<v8::String>(), parameters).ToLocal(&function)) return;
  if (trace::IsRecordingSteps()) recording::RecordScriptStart(function->ScriptId(), info[1], info[0], 1);
  info.GetReturnValue().Set(function);
}

// The library's own require(). Its data holds the binding, and the modules that have been loaded.
void RequireLibraryFile(const CallInfo& info) {
  const v8::Local<v8::Object> loaded = info.Data().As<v8::Object>();
  const auto get = [](v8::Local<v8::Object> object, Value key) { return object->Get(Context(), key).ToLocalChecked(); };
  if (get(loaded, info[0])->IsUndefined()) {
    const std::string name = Utf8(info[0]);
    const LibraryFile* file = std::ranges::find(kLibrary, name, &LibraryFile::name);
    CHECK(file != std::end(kLibrary));
    std::array parameters = {Text("module"), Text("require"), Text("binding")};
    std::array<Value, 3> arguments = {v8::Object::New(Isolate()), get(loaded, Text("require")),
                                      get(loaded, Text("binding"))};
    v8::Local<v8::Function> function;
    if (!CompileModule(Text(file->source), Text("node:" + name.substr(2)), parameters).ToLocal(&function) ||
        function->Call(Context(), arguments[0], arguments.size(), arguments.data()).IsEmpty()) {
      return;
    }
    loaded->Set(Context(), info[0], get(arguments[0].As<v8::Object>(), Text("exports"))).Check();
  }
  info.GetReturnValue().Set(get(loaded, info[0]));
}

v8::Local<v8::Array> ListOf(const std::vector<std::string>& texts) {
  v8::LocalVector<v8::Value> items(Isolate());
  for (const std::string& text : texts) items.push_back(Text(text));
  return v8::Array::New(Isolate(), items.data(), items.size());
}

v8::Local<v8::Object> MakeBinding(const ProgramOptions& options, std::string_view source) {
  const Binding binding;
  binding.Set("isNode10", v8::Boolean::New(Isolate(), options.is_node10));
  binding.Set("isSandboxed", v8::Boolean::New(Isolate(), options.sandboxed));
  binding.Set("source", Text(source));
  binding.Set("argv", ListOf(options.arguments));
  binding.Set("execPath", Text(ExecutableFolder() + "/bulkhead"));
  binding.Set("pid", Number(getpid()));
  std::vector<std::string> variables;
  for (char** entry = environ; *entry; ++entry) variables.emplace_back(*entry);
  binding.Set("environment", ListOf(variables));
  binding.Add("compile", CompileProgramFile);
  binding.Add("exit", [](const CallInfo& info) { _exit(Integer(info[0])); });
  binding.Add("nanoseconds", [](const CallInfo& info) {
    info.GetReturnValue().Set(v8::BigInt::NewFromUnsigned(Isolate(), uv_hrtime()));
  });
  binding.Add("promiseState", [](const CallInfo& info) {
    if (!info[0]->IsPromise()) return;
    const v8::Local<v8::Promise> promise = info[0].As<v8::Promise>();
    std::array<Value, 2> state = {Number(promise->State())};
    state[1] = promise->State() == v8::Promise::kPending ? state[0] : promise->Result();
    info.GetReturnValue().Set(v8::Array::New(Isolate(), state.data(), state.size()));
  });
  AddCallbacks(binding);
  AddPhases(binding);
  AddFiles(binding);
  AddTcp(binding);
  return binding.Object();
}

}  // namespace

void RunProgram(const ProgramOptions& options) {
  const std::expected<std::string, std::string> source = ReadFile(options.arguments.front());
  if (!source) {
    std::fprintf(stderr, "bulkhead: %s: %s\n", options.arguments.front().c_str(), source.error().c_str());
    _exit(1);
  }
  // libuv cannot see work on V8's pool, and would take a program that awaits WebAssembly for finished.
  v8::V8::SetFlagsFromString(("--no-wasm-async-compilation " + options.js_flags).c_str());
  const std::unique_ptr<v8::Platform> platform = v8::platform::NewDefaultPlatform();
  v8::V8::InitializePlatform(platform.get());
  v8::V8::SetEntropySource([](unsigned char* bytes, size_t size) { return getentropy(bytes, size) == 0; });
  UseOneLocaleEverywhere();
  v8::V8::Initialize();
  v8::Isolate::CreateParams parameters;
  parameters.array_buffer_allocator = v8::ArrayBuffer::Allocator::NewDefaultAllocator();
  v8::Isolate* isolate = v8::Isolate::New(parameters);
  const v8::Isolate::Scope in_isolate(isolate);
  const v8::HandleScope handles(isolate);
  const v8::Context::Scope in_context(v8::Context::New(isolate));
  if (trace::IsRecordingSteps()) recording::WatchPromises();

  const Binding loaded;
  loaded.Set("binding", MakeBinding(options, Utf16ToUtf8(Encoding::Utf8().Decode(*source))));
  const v8::Local<v8::Function> require =
      v8::Function::New(Context(), RequireLibraryFile, loaded.Object()).ToLocalChecked();
  loaded.Set("require", require);
  if (options.sandboxed) {
    isolate->DateTimeConfigurationChangeNotification(v8::Isolate::TimeZoneDetection::kRedetect);
    sandbox::SeccompFilter(sandbox::Policy::kProgram).Apply();
  }
  // Only now, or libuv would keep an io_uring from before the sandbox, through which it could still open files.
  StartPhases([&] {
    while (v8::platform::PumpMessageLoop(platform.get(), isolate)) continue;
  });
  Value main = Text("./main.js");
  require->Call(Context(), require, 1, &main).ToLocalChecked();
  NOTREACHED();
}

}  // namespace bulkhead::node
