#include "renderer_process/bindings/isolate_data.h"

#include <v8-primitive.h>

#include "renderer_process/bindings/microtasks.h"
#include "renderer_process/bindings/modules/modules.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/template_builder.h"

namespace bulkhead::bindings {

IsolateData::IsolateData(v8::Isolate* isolate)
    : isolate_(isolate),
      microtasks_(std::make_unique<Microtasks>(isolate)),
      off_heap_(isolate),
      templates_(InterfaceRegistry::Get().All().size()) {
  isolate->SetData(0, this);
  EnableModules(isolate);
}

IsolateData::~IsolateData() { isolate_->SetData(0, nullptr); }

bool IsolateData::Exists() {
  v8::Isolate* isolate = v8::Isolate::TryGetCurrent();
  return isolate && isolate->GetData(0);
}

v8::Local<v8::String> IsolateData::Name(const char* literal) {
  const auto intern = [&](v8::Global<v8::String>& string) {
    string.Reset(isolate_,
                 v8::String::NewFromUtf8(isolate_, literal, v8::NewStringType::kInternalized).ToLocalChecked());
  };
  return literals_.Get(literal, intern).Get(isolate_);
}

v8::Local<v8::String> IsolateData::Name(const DomString& text) {
  if (text.empty()) return v8::String::Empty(isolate_);
  const auto intern = [&](CachedName& name) {
    name.text = text;
    name.string.Reset(isolate_, NewString(isolate_, text).ToLocalChecked()->InternalizeString(isolate_));
  };
  return names_.Get(text.Identity(), intern).string.Get(isolate_);
}

v8::Local<v8::FunctionTemplate> IsolateData::Template(const RegisteredInterface& interface) {
  v8::Eternal<v8::FunctionTemplate>& cached = templates_[interface.index];
  if (cached.IsEmpty()) {
    const v8::HandleScope handles(isolate_);
    cached.Set(isolate_, TemplateBuilder::Build(*this, interface));
  }
  return cached.Get(isolate_);
}

v8::Local<v8::Value> IsolateData::RegisterMember(const Interface& interface, const MemberSpec& member) {
  members_.push_back({&interface, member});
  return v8::Integer::New(isolate_, static_cast<int32_t>(members_.size() - 1));
}

IsolatedWorld* IsolateData::GetWorld(WorldId id) {
  if (id == WorldId::kMain) return nullptr;
  Persistent<IsolatedWorld>& world = worlds_[id];
  if (!world) world = Make<IsolatedWorld>();
  return world.Get();
}

}  // namespace bulkhead::bindings
