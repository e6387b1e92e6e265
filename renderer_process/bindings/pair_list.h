#pragma once

#include <v8-container.h>

#include <utility>
#include <vector>

#include "renderer_process/bindings/from_v8.h"

namespace bulkhead::bindings {

// `sequence<sequence<T>> or record<T, T>`, from an object. https://webidl.spec.whatwg.org/#js-record
template <typename T>
bool PairsFromV8(CallSite& site, Value value, std::vector<std::pair<T, T>>& out) {
  if (!value->IsObject()) return site.ThrowNotOfType("sequence or record");
  if (IsSequence(site, value)) {
    return ForEachInSequence(site, value, [&](Value item) {
      std::vector<T> pair;
      if (!FromV8(site, item, pair)) return false;
      if (pair.size() != 2) return site.ThrowTypeError("Each item must be a name and a value.");
      out.emplace_back(std::move(pair[0]), std::move(pair[1]));
      return true;
    });
  }
  v8::Local<v8::Array> keys;
  if (!value.As<v8::Object>()->GetOwnPropertyNames(site.Context(), v8::ONLY_ENUMERABLE).ToLocal(&keys)) return false;
  for (uint32_t index = 0; index < keys->Length(); ++index) {
    Value key;
    Value item;
    auto& [name, text] = out.emplace_back();
    if (!keys->Get(site.Context(), index).ToLocal(&key) || !FromV8(site, key, name) ||
        !value.As<v8::Object>()->Get(site.Context(), key).ToLocal(&item) || !FromV8(site, item, text)) {
      return false;
    }
  }
  return true;
}

}  // namespace bulkhead::bindings
