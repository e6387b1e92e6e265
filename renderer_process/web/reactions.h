#pragma once

// Steps that wait for a promise. The collector cannot see into a lambda, so the objects that the steps need are given
// beside them, and come back as their first arguments. The promise's value follows, if the steps take it.
//
//   promise.Then(React(&Stream::DidWrite, stream), React(&Stream::DidFail, stream));

#include <functional>
#include <tuple>
#include <type_traits>

#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

template <typename Steps, typename... Held>
class ReactionWith final : public Reaction {
 public:
  explicit ReactionWith(Steps steps, Held&... held) : steps_(steps), held_(&held...) {}

  void Trace(Visitor* visitor) const override {
    Reaction::Trace(visitor);
    std::apply([&](const auto&... held) { (visitor->Trace(held), ...); }, held_);
  }

  Completion Run(ScriptValue& value) override {
    const auto call = [&](auto&... held) {
      if constexpr (std::is_invocable_v<Steps, Held&..., ScriptValue&>) {
        return std::invoke(steps_, *held..., value);
      } else {
        return std::invoke(steps_, *held...);
      }
    };
    if constexpr (std::is_void_v<decltype(std::apply(call, held_))>) {
      std::apply(call, held_);
      return nullptr;
    } else {
      return std::apply(call, held_);
    }
  }

 private:
  Steps steps_;
  std::tuple<Member<Held>...> held_;
};

// `steps` return nothing, or a Completion.
template <typename Steps, typename... Held>
Reaction* React(Steps steps, Held&... held) {
  return Make<ReactionWith<Steps, Held...>>(steps, held...);
}

inline Promise& RejectedPromise(ScriptRealm& realm, ScriptValue& reason) {
  Promise& promise = realm.NewPromise();
  promise.Reject(reason);
  return promise;
}

// A null value stands for undefined.
inline Promise& ToPromise(ScriptRealm& realm, const Completion& completion = nullptr) {
  if (!completion) return RejectedPromise(realm, *completion.error());
  return realm.ToPromise(*completion ? **completion : realm.Undefined());
}

inline void Fulfil(Promise& promise) { promise.Resolve(promise.GetRealm().Undefined()); }

inline ScriptValue& NewTypeError(ScriptRealm& realm, std::string_view message) {
  return realm.NewError({DomError::kTypeError, message});
}

// For a bound function that has called script: passes on what that has thrown.
inline void RethrowIfFailed(ScriptRealm& realm, const Completion& completion) {
  if (!completion) realm.Throw(*completion.error());
}

}  // namespace bulkhead::web
