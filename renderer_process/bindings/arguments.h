// Calls a C++ function with a script's arguments. The function's signature says how each is converted:
//   T&                 an object of that interface     T*                 the same, or null
//   std::optional<T>   may be left out                 Nullable<T>        may be null
//   a plain struct     a dictionary, which may be left out                std::variant, std::vector   union, sequence
//   web::ScriptRealm&  the current realm; it takes up no argument
// A result may be any of these, or a DomResult of one, whose error is thrown.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "renderer_process/bindings/call_site.h"
#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"

namespace bulkhead::bindings {

template <typename T>
inline constexpr bool kMayBeOmitted = DictionaryType<T>;
template <typename T>
inline constexpr bool kMayBeOmitted<std::optional<T>> = true;

// Holds one converted argument for the length of a call. `Stored` owns what a view would only point at.
template <typename T, typename Stored = T>
struct ValueArgument {
  static constexpr bool kRequired = !kMayBeOmitted<T>;
  bool Read(CallSite& site) { return FromV8(site, site.NextArgument(), value); }
  Stored&& Get() { return std::move(value); }

  Stored value{};
};

template <typename T>
struct Argument : ValueArgument<T> {};
template <>
struct Argument<DomStringView> : ValueArgument<DomStringView, DomString> {};
template <>
struct Argument<std::string_view> : ValueArgument<std::string_view, std::string> {};

template <typename T>
  requires std::is_base_of_v<GcObject, T>
struct Argument<T> {
  static constexpr bool kRequired = true;
  bool Read(CallSite& site) { return ObjectFromV8(site, site.NextArgument(), object); }
  T& Get() { return *object; }

  T* object = nullptr;
};

template <>
struct Argument<web::ScriptRealm> {
  static constexpr bool kRequired = false;
  bool Read(CallSite& site) {
    realm = &site.GetRealm();
    return true;
  }
  web::ScriptRealm& Get() { return *realm; }

  Realm* realm = nullptr;
};

// The vector that takes all remaining arguments of a variadic operation.
template <typename Vector>
struct RestArgument {
  static constexpr bool kRequired = false;
  bool Read(CallSite& site) {
    while (site.HasMoreArguments()) {
      if (!ItemFromV8(site, site.NextArgument(), items.emplace_back())) return false;
    }
    return true;
  }
  Vector&& Get() { return std::move(items); }

  Vector items;
};

template <size_t kIndex, typename T, bool kIsRest>
struct ArgumentSlot : std::conditional_t<kIsRest, RestArgument<T>, Argument<T>> {};

// Functions with the same parameters share one of these, which keeps compile times down.
template <typename... Slots>
struct ArgumentList : Slots... {
  static constexpr int kRequired = (0 + ... + int{Slots::kRequired});

  bool Read(CallSite& site) {
    if (site.Info().Length() < kRequired) return site.ThrowTooFewArguments(kRequired);
    return (Slots::Read(site) && ...);
  }

  template <auto kFunction>
  decltype(auto) Call() {
    return kFunction(Slots::Get()...);
  }
  template <auto kFunction, typename Receiver>
  decltype(auto) Call(Receiver& receiver) {
    // Every member that could change the tree is [CEReactions].
    constexpr bool kOnlyReads = std::is_invocable_v<decltype(kFunction), const Receiver&>;
    [[maybe_unused]] const std::conditional_t<kOnlyReads, bool, dom::ReactionScope> reactions{};
    if constexpr (std::is_member_function_pointer_v<decltype(kFunction)>) {
      return (receiver.*kFunction)(Slots::Get()...);
    } else {
      return kFunction(receiver, Slots::Get()...);
    }
  }
};

template <typename R, typename Self, typename... Parameters>
struct SignatureParts {
  using Result = R;
  using Receiver = std::remove_const_t<Self>;

  template <bool kVariadic, size_t... kIndex>
  static auto ListFor(std::index_sequence<kIndex...>) -> ArgumentList<
      ArgumentSlot<kIndex, std::remove_cvref_t<Parameters>, kVariadic && kIndex + 1 == sizeof...(Parameters)>...>;
  template <bool kVariadic>
  using Arguments = decltype(ListFor<kVariadic>(std::index_sequence_for<Parameters...>()));
};

// A method is a member function, or a free function whose first parameter is the receiver.
template <typename R, typename Self, typename... P>
SignatureParts<R, Self, P...> SplitMethod(R (Self::*)(P...));
template <typename R, typename Self, typename... P>
SignatureParts<R, Self, P...> SplitMethod(R (Self::*)(P...) const);
template <typename R, typename Self, typename... P>
SignatureParts<R, Self, P...> SplitMethod(R (*)(Self&, P...));
template <typename R, typename... P>
SignatureParts<R, void, P...> SplitFunction(R (*)(P...));

template <auto kMethod>
using MethodSignature = decltype(SplitMethod(kMethod));
template <auto kFunction>
using FunctionSignature = decltype(SplitFunction(kFunction));

}  // namespace bulkhead::bindings
