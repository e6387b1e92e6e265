#pragma once

#include <expected>
#include <vector>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/dom/module_host.h"

namespace bulkhead::bindings {

enum class ModuleType : uint8_t { kJavaScript, kJson, kCss };

// What the module map files a module under.
struct ModuleKey {
  Url url;
  ModuleType type = ModuleType::kJavaScript;
};

// What the imports of a script inherit from it. https://html.spec.whatwg.org/#get-the-descendant-script-fetch-options
loader::Request RequestForImportsOf(const dom::ClassicScript& script);

// One module as V8 has compiled it, and its edges in the graph.
class ModuleRecord final : public dom::ModuleScript {
 public:
  struct Import {
    ModuleKey key;
    Member<ModuleRecord> record = nullptr;  // Null until it has arrived.
  };

  ModuleRecord(Realm& realm, const dom::ClassicScript& source);
  void Trace(Visitor* visitor) const override;

  // Makes a record, which keeps a syntax error for later.
  // https://html.spec.whatwg.org/#creating-a-javascript-module-script
  static ModuleRecord& Compile(Realm& realm, const dom::ClassicScript& source, ModuleType type);

  // `attributes` has a key and a value at each multiple of `stride`.
  static DomResult<ModuleKey> KeyOfImport(Realm& realm, v8::Local<v8::String> specifier,
                                          v8::Local<v8::FixedArray> attributes, int stride, const Url& base_url);

  const Url& BaseUrl() const { return *for_imports_.referrer; }
  // How its imports are fetched.
  const loader::Request& RequestForImports() const { return for_imports_; }
  v8::Local<v8::Module> Module() const { return module_.Get(realm_->Isolate()); }
  // In the order of the source. A module with a syntax error has none.
  std::vector<Import>& Imports() { return imports_; }
  bool IsLinked() const { return is_linked_; }

  // Once all the graph has arrived: binds its imports to their exports, or finds the error that prevents it.
  void Link();
  ScriptValue* ErrorToRethrow() const override { return parse_error_ ? parse_error_.Get() : graph_error_.Get(); }
  void Run() override;
  // Inside a ScriptScope. The promise is empty if script is being terminated.
  v8::MaybeLocal<v8::Promise> Evaluate();

 private:
  bool CompileJavaScript(const dom::ClassicScript& source);
  bool CompileJson(const dom::ClassicScript& source);
  bool CompileCss(const dom::ClassicScript& source);
  void ExportByDefault(ScriptValue& value);
  ScriptValue* FirstParseError();

  Member<Realm> realm_;
  loader::Request for_imports_;
  v8::TracedReference<v8::Module> module_;
  std::vector<Import> imports_;
  Member<ScriptValue> default_export_;  // Of a module that is no JavaScript.
  Member<ScriptValue> parse_error_;
  Member<ScriptValue> graph_error_;
  bool is_linked_ = false;
};

}  // namespace bulkhead::bindings
