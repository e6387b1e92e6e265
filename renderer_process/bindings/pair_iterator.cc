#include "renderer_process/bindings/pair_iterator.h"

#include <v8-function.h>

#include <tuple>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/template_builder.h"

namespace bulkhead::bindings {
namespace {

// https://webidl.spec.whatwg.org/#js-default-iterator-object
class PairIterator final : public ScriptObject {
 public:
  PairIterator(ScriptObject& source, PairReader read, PairOperation kind)
      : source_(&source), read_(read), kind_(kind) {}

  std::string_view InterfaceName() const override { return "Pair Iterator"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(source_);
  }

  Value Next() {
    const CallSite site(v8::Isolate::GetCurrent());
    const std::optional<std::pair<Value, Value>> pair = read_(site, *source_, index_);
    Value value = v8::Undefined(site.Isolate());
    if (pair) {
      ++index_;
      v8::LocalVector<v8::Value> both(site.Isolate(), {pair->first, pair->second});
      value = kind_ == PairOperation::kEntries ? ArrayToV8(site, both) : both[kind_ == PairOperation::kKeys ? 0 : 1];
    }
    if (value.IsEmpty()) return {};
    IsolateData& data = IsolateData::From(site.Isolate());
    const v8::Local<v8::Object> result = v8::Object::New(site.Isolate());
    std::ignore = result->CreateDataProperty(site.Context(), data.Name("value"), value);
    std::ignore = result->CreateDataProperty(site.Context(), data.Name("done"), ToV8(site, !pair));
    return result;
  }

 private:
  Member<ScriptObject> source_;
  PairReader read_;
  PairOperation kind_;
  size_t index_ = 0;
};

constexpr Interface kIteratorInterfaces[] = {
    {"Pair Iterator", kNoParent, kClass<PairIterator>, {Method<&PairIterator::Next>("next")}, InterfaceKind::kIterator},
};

}  // namespace

InterfaceTable IteratorInterfaces() { return kIteratorInterfaces; }

void RunPairOperation(const CallInfo& info, PairReader read, PairOperation operation) {
  CallSite site(info);
  ScriptObject& source = Unwrap(site.Isolate(), info.This());
  if (operation != PairOperation::kForEach) {
    return SetResult(site, info.GetReturnValue(), *Make<PairIterator>(source, read, operation));
  }
  if (!site.NextArgument()->IsFunction()) return void(site.ThrowNotOfType("Function"));
  for (size_t index = 0; const auto pair = read(site, source, index); ++index) {
    if (pair->first.IsEmpty() || pair->second.IsEmpty()) return;
    std::array<Value, 3> arguments = {pair->second, pair->first, info.This()};
    if (info[0].As<v8::Function>()->Call(site.Context(), info[1], arguments.size(), arguments.data()).IsEmpty()) return;
  }
}

void AddPairOperations(TemplateBuilder& builder, const std::array<v8::FunctionCallback, 4>& callbacks, bool is_set) {
  constexpr MemberSpec::Kind kOperation = MemberSpec::Kind::kOperation;
  const auto entries = builder.NewFunction({.kind = kOperation, .name = "entries", .call = callbacks[0]});
  const auto values = builder.NewFunction({.kind = kOperation, .name = "values", .call = callbacks[2]});
  const v8::Local<v8::ObjectTemplate> prototype = builder.Template()->PrototypeTemplate();
  prototype->Set(builder.Data().Name("entries"), entries);
  prototype->Set(v8::Symbol::GetIterator(builder.Data().Isolate()), is_set ? values : entries, v8::DontEnum);
  builder.Add({.kind = kOperation, .name = "keys", .call = callbacks[1]});
  prototype->Set(builder.Data().Name("values"), values);
  builder.Add({.kind = kOperation, .name = "forEach", .call = callbacks[3], .number = 1});
}

}  // namespace bulkhead::bindings
