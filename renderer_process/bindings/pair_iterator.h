// `iterable<K, V>`: https://webidl.spec.whatwg.org/#js-iterable
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <utility>

#include "renderer_process/bindings/members.h"

namespace bulkhead::bindings {

// The key and the value at an index, or nothing past the end.
using PairReader = std::optional<std::pair<Value, Value>> (*)(const CallSite& site, ScriptObject& object, size_t index);

enum class PairOperation : uint8_t { kEntries, kKeys, kValues, kForEach };
void RunPairOperation(const CallInfo& info, PairReader read, PairOperation operation);
void AddPairOperations(TemplateBuilder& builder, const std::array<v8::FunctionCallback, 4>& callbacks, bool is_set);

template <auto kList>
struct PairHandler {
  static std::optional<std::pair<Value, Value>> Read(const CallSite& site, ScriptObject& object, size_t index) {
    const auto& entries = std::invoke(kList, static_cast<MethodSignature<kList>::Receiver&>(object));
    if (index >= entries.size()) return std::nullopt;
    return std::pair(ToV8(site, entries[index].first), ToV8(site, entries[index].second));
  }
  template <PairOperation kOperation>
  static void Run(const CallInfo& info) {
    RunPairOperation(info, Read, kOperation);
  }
  template <bool kIsSet>
  static void Install(TemplateBuilder& builder) {
    using enum PairOperation;
    AddPairOperations(builder, {Run<kEntries>, Run<kKeys>, Run<kValues>, Run<kForEach>}, kIsSet);
  }
};

// `kList` gives a reference to a vector of pairs. It is asked again at each step, since script may change it.
template <auto kList>
constexpr MemberSpec PairIterable() {
  return Special(PairHandler<kList>::template Install<false>);
}

// The same, but a plain loop over it gets the values.
template <auto kList>
constexpr MemberSpec SetLike() {
  return Special(PairHandler<kList>::template Install<true>);
}

}  // namespace bulkhead::bindings
