// A Web IDL interface as constant data. members.h has the functions that make its rows, and interfaces/ the tables.
#pragma once

#include <v8-function-callback.h>
#include <v8-template.h>

#include <cstdint>
#include <initializer_list>
#include <span>

namespace bulkhead::bindings {

using CallInfo = v8::FunctionCallbackInfo<v8::Value>;

class TemplateBuilder;

// Web IDL's extended attributes.
enum MemberFlags : uint8_t {
  kNoFlags = 0,
  kUnforgeable = 1 << 0,  // [LegacyUnforgeable]: on each instance, and not configurable.
  kNullIsEmpty = 1 << 1,  // [LegacyNullToEmptyString]
  kStringifier = 1 << 2,  // toString() gives this attribute.
  kUnscopable = 1 << 3,   // [Unscopable]: hidden from `with`, and so from event handler attributes.
  // For an attribute of the global that never changes. It is read once, when the realm is made, and V8 then treats it
  // as a constant. V8 does not optimize a global's getters in any other way.
  kCached = 1 << 4,
  kCrossOrigin = 1 << 5,  // It may be called on a window of any origin, and checks its receiver itself.
};

constexpr MemberFlags operator|(MemberFlags a, MemberFlags b) {
  return static_cast<MemberFlags>(static_cast<uint8_t>(a) | static_cast<uint8_t>(b));
}

// The kinds of global, as bits. https://webidl.spec.whatwg.org/#Exposed
enum Exposure : uint8_t {
  kWindow = 1 << 0,
  kDedicatedWorker = 1 << 1,
  kSharedWorker = 1 << 2,
  kAudioWorklet = 1 << 3,
  kOtherGlobal = 1 << 4,  // One that no web standard describes.
  kWorkers = kDedicatedWorker | kSharedWorker,
  kWindowAndWorkers = kWindow | kWorkers,
  kEverywhere = 0xFF,
};

struct MemberSpec {
  enum class Kind : uint8_t {
    kConstructor,
    kAttribute,
    kOperation,
    kStaticOperation,
    kConstant,
    kMixin,
    kSpecial,
    kExposure
  };

  Kind kind;
  const char* name = "";
  v8::FunctionCallback call = nullptr;  // The operation, or the attribute's getter.
  v8::FunctionCallback set = nullptr;
  // An operation's length, a constant's value, or whatever a callback that many members share needs to tell them apart.
  int32_t number = 0;
  const char* text = nullptr;  // This and the next are for such callbacks too.
  const char* keywords = nullptr;
  MemberFlags flags = kNoFlags;
  const MemberSpec* mixin = nullptr;            // `number` rows.
  void (*install)(TemplateBuilder&) = nullptr;  // What no row can describe, such as an indexed getter.
};

// Stands for a C++ class, so that an argument can be checked against the type of its parameter.
using ClassId = const char*;
template <typename T>
inline constexpr char kClassTag = 0;
template <typename T>
inline constexpr ClassId kClass = &kClassTag<T>;
// For an interface whose instances have no class of their own, such as HTMLDivElement.
inline constexpr ClassId kParentClass = nullptr;

enum class InterfaceKind : uint8_t {
  kOrdinary,
  kGlobal,     // [Global]: its members are on the global object itself.
  kNamespace,  // An object of static operations, such as console.
  kFactory,    // [LegacyFactoryFunction]: another constructor for its parent, such as Image.
  kHidden,     // Has no name on the global object.
  kIterator,   // Is hidden, and inherits from %IteratorPrototype%.
  kException,  // Inherits from %Error.prototype%.
};

struct Interface {
  const char* name;  // What the instances' InterfaceName() returns.
  const char* parent;
  ClassId class_id;
  std::initializer_list<MemberSpec> members;
  InterfaceKind kind = InterfaceKind::kOrdinary;
};

inline constexpr const char* kNoParent = nullptr;

}  // namespace bulkhead::bindings
