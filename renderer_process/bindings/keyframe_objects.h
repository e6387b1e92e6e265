// Keyframes to and from JavaScript. Their members are property names, so no dictionary can describe them.
#pragma once

#include <v8-object.h>

#include <string_view>
#include <tuple>
#include <vector>

#include "renderer_process/animation/keyframes.h"
#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/to_v8.h"

namespace bulkhead::bindings {

struct KeyframesArgument {
  std::vector<animation::ScriptKeyframe> keyframes;
};

// https://drafts.csswg.org/web-animations-1/#processing-a-keyframes-argument
bool FromV8(CallSite& site, Value value, KeyframesArgument& out);
Value ToV8(const CallSite& site, const animation::ScriptKeyframe& keyframe);

class PlainObject {
 public:
  explicit PlainObject(const CallSite& site) : site_(site), object_(v8::Object::New(site.Isolate())) {}

  PlainObject& Set(std::string_view name, const auto& value) {
    std::ignore =
        object_->CreateDataProperty(site_.Context(), Utf8ToV8(site_, name).template As<v8::Name>(), ToV8(site_, value));
    return *this;
  }
  Value Get() const { return object_; }

 private:
  const CallSite& site_;
  v8::Local<v8::Object> object_;
};

}  // namespace bulkhead::bindings
