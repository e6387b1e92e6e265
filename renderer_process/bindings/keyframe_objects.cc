#include "renderer_process/bindings/keyframe_objects.h"

#include <v8-container.h>

#include <algorithm>
#include <map>

namespace bulkhead::bindings {
namespace {

using animation::ScriptKeyframe;

// Calls `visit(property, value)` for each member that names a CSS property.
bool ForEachKeyframeProperty(CallSite& site, Value object, const auto& visit) {
  v8::Local<v8::Array> keys;
  if (!object.As<v8::Object>()->GetOwnPropertyNames(site.Context()).ToLocal(&keys)) return false;
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    Value key;
    Value value;
    std::string member;
    if (!keys->Get(site.Context(), index).ToLocal(&key) || !FromV8(site, key, member)) return false;
    const std::string property = animation::PropertyNameOfMember(member);
    if (property.empty()) continue;
    if (!object.As<v8::Object>()->Get(site.Context(), key).ToLocal(&value) || !visit(property, value)) return false;
  }
  return true;
}

template <typename T>
bool OneOrMoreFromV8(CallSite& site, Value value, std::vector<T>& out) {
  return value->IsObject() && IsSequence(site, value) ? FromV8(site, value, out)
                                                      : FromV8(site, value, out.emplace_back());
}

bool ListedKeyframeFromV8(CallSite& site, Value value, ScriptKeyframe& out) {
  Nullable<double> offset;
  if (!Dictionary(site, value).Read("easing", out.easing).Read("offset", offset).Ok()) return false;
  out.offset = offset;
  return !value->IsObject() || ForEachKeyframeProperty(site, value, [&](const std::string& property, Value text) {
    return FromV8(site, text, out.values.emplace_back(property, "").second);
  });
}

// As in `{opacity: [0, 1]}`, where each property spreads its own values evenly.
bool IndexedKeyframesFromV8(CallSite& site, Value value, std::vector<ScriptKeyframe>& out) {
  std::optional<Value> easing_member;
  std::optional<Value> offset_member;
  std::vector<std::string> easings;
  std::vector<Nullable<double>> offsets;
  std::map<double, ScriptKeyframe> by_offset;
  const auto add = [&](const std::string& property, Value member) {
    std::vector<std::string> texts;
    if (!OneOrMoreFromV8(site, member, texts)) return false;
    for (size_t i = 0; i < texts.size(); ++i) {
      by_offset[texts.size() == 1 ? 1 : 1.0 * i / (texts.size() - 1)].values.emplace_back(property,
                                                                                          std::move(texts[i]));
    }
    return true;
  };
  if (!Dictionary(site, value).Read("easing", easing_member).Read("offset", offset_member).Ok() ||
      (easing_member && !OneOrMoreFromV8(site, *easing_member, easings)) ||
      (offset_member && !OneOrMoreFromV8(site, *offset_member, offsets)) ||
      !ForEachKeyframeProperty(site, value, add)) {
    return false;
  }
  for (auto& [offset, keyframe] : by_offset) {
    if (offsets.empty()) keyframe.computed_offset = offset;
    if (out.size() < offsets.size()) keyframe.offset = offsets[out.size()];
    if (!easings.empty()) keyframe.easing = easings[out.size() % easings.size()];
    out.push_back(std::move(keyframe));
  }
  return true;
}

}  // namespace

bool FromV8(CallSite& site, Value value, KeyframesArgument& out) {
  if (value->IsNullOrUndefined()) return true;
  if (!value->IsObject()) return site.ThrowNotOfType("object");
  if (!IsSequence(site, value)) return IndexedKeyframesFromV8(site, value, out.keyframes);
  return ForEachInSequence(site, value,
                           [&](Value item) { return ListedKeyframeFromV8(site, item, out.keyframes.emplace_back()); });
}

Value ToV8(const CallSite& site, const animation::ScriptKeyframe& keyframe) {
  PlainObject object(site);
  object.Set("offset", Nullable<double>(keyframe.offset))
      .Set("easing", keyframe.easing)
      .Set("composite", std::string("auto"));
  for (const auto& [property, text] : keyframe.values) object.Set(animation::MemberOfPropertyName(property), text);
  return object.Set("computedOffset", keyframe.computed_offset).Get();
}

}  // namespace bulkhead::bindings
