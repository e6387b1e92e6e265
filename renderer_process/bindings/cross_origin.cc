#include "renderer_process/bindings/cross_origin.h"

#include <v8-function.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>

#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/bindings/window_proxy.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/window_access.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

using web::BrowsingContext;

// `object` is a WindowProxy, or the Location of one from another origin.
BrowsingContext* FrameBehind(v8::Isolate* isolate, Value object) {
  if (auto* window = TryUnwrapAs<web::Window>(isolate, object)) return &window->Frame();
  return TryUnwrapAs<BrowsingContext>(isolate, object);
}

BrowsingContext* ReceivingFrame(const CallSite& site) {
  BrowsingContext* frame = FrameBehind(site.Isolate(), site.Info().This());
  if (!frame) CallSite(site.Isolate()).ThrowTypeError("Illegal invocation");
  return frame;
}

void DenyAccess(v8::Isolate* isolate) {
  const std::string origin = Realm::Current(isolate).Global().SerializedOrigin();
  CallSite(isolate).Throw(
      {DomError::kSecurity, "Blocked a frame with origin \"" + origin + "\" from accessing a cross-origin frame."});
}

void NavigateAcrossOrigins(v8::Isolate* isolate, BrowsingContext& frame, Value value, dom::HistoryHandling handling) {
  CallSite site(isolate);
  DomString text;
  if (!FromV8(site, value, text)) return;
  const std::optional<Url> url = EntryWindow().EncodingParseUrl(text);
  if (!url) return void(site.Throw({DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL."}));
  web::NavigateByLocation(frame, IncumbentWindow(), *url, handling);
}

// Each realm has functions of its own, so that none leads into another origin's. `number` is the callback's data.
Value OwnFunction(const CallSite& site, const std::string& name, v8::FunctionCallback callback, int length,
                  int32_t number = 0) {
  IsolateData& data = IsolateData::From(site.Isolate());
  const v8::Local<v8::String> own_name = data.Name(DomString::FromLatin1(name));
  const v8::Local<v8::Private> key = v8::Private::ForApi(site.Isolate(), own_name);
  const v8::Local<v8::Object> cache = site.Context()->GetExtrasBindingObject();
  if (Value known; cache->GetPrivate(site.Context(), key).ToLocal(&known) && known->IsFunction()) return known;
  v8::Local<v8::Function> function;
  if (!v8::Function::New(site.Context(), callback, v8::Integer::New(site.Isolate(), number), length,
                         v8::ConstructorBehavior::kThrow)
           .ToLocal(&function)) {
    return {};
  }
  function->SetName(own_name);
  cache->SetPrivate(site.Context(), key, function);
  return function;
}

void AssignLocation(const CallInfo& info) {
  if (BrowsingContext* frame = ReceivingFrame(CallSite(info))) {
    NavigateAcrossOrigins(info.GetIsolate(), *frame, info[0], dom::HistoryHandling::kPush);
  }
}

// V8 asks this when the tokens differ, and when the script of a window that has been replaced uses its own globals.
bool MayAccess(v8::Local<v8::Context> accessing, v8::Local<v8::Object> object, Value) {
  web::GlobalScope& caller = Realm::From(accessing).Global();
  const web::Window* window = TryUnwrapAs<web::Window>(v8::Isolate::GetCurrent(), object);
  return window && caller.IsWindow() &&
         window->Security().IsSameOriginDomain(static_cast<web::Window&>(caller).Security());
}

void ReplaceLocation(const CallInfo& info) {
  if (BrowsingContext* frame = ReceivingFrame(CallSite(info))) {
    NavigateAcrossOrigins(info.GetIsolate(), *frame, info[0], dom::HistoryHandling::kReplace);
  }
}

// With no window system there is nothing to raise, and the standard lets both do nothing.
void FocusOrBlur(const CallInfo&) {}

// An object with no context of its own, and so with nothing but the handlers below.
Value ForeignLocation(const CallSite& site, BrowsingContext& frame) {
  IsolateData& data = IsolateData::From(site.Isolate());
  v8::TracedReference<v8::Object>& slot = WrapperSlotOf(frame.ForeignLocation(), site.GetRealm().World());
  v8::Local<v8::Object> location = slot.Get(site.Isolate());
  if (location.IsEmpty() &&
      data.Template(InterfaceRegistry::Get().Named("RemoteLocation"))->NewRemoteInstance().ToLocal(&location)) {
    v8::Object::Wrap<kWrapperTag>(site.Isolate(), location, &frame);
    slot.Reset(site.Isolate(), location);
  }
  return location;
}

Value SelfOf(const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame); }

// An attribute or a method.
struct CrossOriginProperty {
  const char* name;
  Value (*get)(const CallSite&, BrowsingContext&) = nullptr;  // Null if it may not be read.
  bool navigates_when_set = false;
  v8::FunctionCallback call = nullptr;
  int length = 0;
};

constexpr CrossOriginProperty CrossOriginMethod(const char* name, v8::FunctionCallback call, int length = 0) {
  return {.name = name, .call = call, .length = length};
}

// clang-format off
constexpr auto kWindowProperties = std::to_array<CrossOriginProperty>({
    {"window", SelfOf},
    {"self", SelfOf},
    {"location", ForeignLocation, true},
    CrossOriginMethod("close", CloseAnyWindow),
    {"closed", [](const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame.IsClosed()); }},
    CrossOriginMethod("focus", FocusOrBlur),
    CrossOriginMethod("blur", FocusOrBlur),
    {"frames", SelfOf},
    {"length", [](const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame.Children().size()); }},
    {"top", [](const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame.TopForScript()); }},
    {"opener", [](const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame.Opener()); }},
    {"parent", [](const CallSite& site, BrowsingContext& frame) { return ToV8(site, frame.ParentForScript()); }},
    CrossOriginMethod("postMessage", PostMessageToWindow, 1),
});
constexpr auto kLocationProperties = std::to_array<CrossOriginProperty>({
    {"href", nullptr, true},
    CrossOriginMethod("replace", ReplaceLocation, 1),
});
// clang-format on

// These read as undefined, so that a window can be the value of a promise, or be tested for its type.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginpropertyfallback-(-p-)
std::array<Value, 4> HarmlessNames(v8::Isolate* isolate) {
  return {IsolateData::From(isolate).Name("then"), v8::Symbol::GetToStringTag(isolate),
          v8::Symbol::GetHasInstance(isolate), v8::Symbol::GetIsConcatSpreadable(isolate)};
}

bool IsHarmlessName(v8::Isolate* isolate, v8::Local<v8::Name> name) {
  return std::ranges::any_of(HarmlessNames(isolate), [name](Value harmless) { return name->StrictEquals(harmless); });
}

// An accessor's, if `value` is empty. Each property is configurable, since it changes when its frame navigates.
Value NewDescriptor(const CallSite& site, Value value, Value get, Value set) {
  v8::Isolate* isolate = site.Isolate();
  IsolateData& data = IsolateData::From(isolate);
  const bool is_accessor = value.IsEmpty();
  if (is_accessor && (get.IsEmpty() || set.IsEmpty())) return {};
  std::array<v8::Local<v8::Name>, 4> names = {data.Name(is_accessor ? "get" : "value"),
                                              data.Name(is_accessor ? "set" : "writable"), data.Name("enumerable"),
                                              data.Name("configurable")};
  std::array<Value, 4> values = {is_accessor ? get : value, is_accessor ? set : Value(v8::False(isolate)),
                                 v8::False(isolate), v8::True(isolate)};
  return v8::Object::New(isolate, v8::Null(isolate), names.data(), values.data(), names.size());
}

template <const auto& kProperties, bool kHasChildren>
struct CrossOriginHandler {
  template <typename Info>
  static BrowsingContext& FrameOf(const Info& info) {
    return *FrameBehind(info.GetIsolate(), info.HolderV2());
  }
  static const CrossOriginProperty* Find(v8::Isolate* isolate, v8::Local<v8::Name> name) {
    for (const CrossOriginProperty& property : kProperties) {
      if (name->StrictEquals(IsolateData::From(isolate).Name(property.name))) return &property;
    }
    return nullptr;
  }
  template <typename Info>
  static BrowsingContext* FindChild(v8::Local<v8::Name> name, const Info& info) {
    if (!kHasChildren || !name->IsString()) return nullptr;
    return FrameOf(info).ChildNamed(ToAtom(info.GetIsolate(), name.As<v8::String>()).String());
  }
  template <typename Info>
  static BrowsingContext* FindChild(uint32_t index, const Info& info) {
    return kHasChildren ? FrameOf(info).ChildAt(index) : nullptr;
  }

  // Empty if there is no such property, or it may not be read.
  template <typename Info>
  static Value ValueOf(v8::Local<v8::Name> name, const Info& info) {
    const CallSite site(info.GetIsolate());
    if (const CrossOriginProperty* property = Find(site.Isolate(), name)) {
      if (property->call) return OwnFunction(site, property->name, property->call, property->length);
      return property->get ? property->get(site, FrameOf(info)) : Value();
    }
    if (BrowsingContext* child = FindChild(name, info)) return ToV8(site, child);
    return IsHarmlessName(site.Isolate(), name) ? Value(v8::Undefined(site.Isolate())) : Value();
  }

  // What is not intercepted here ends in DenyAccess().
  static v8::Intercepted Answer(PropertyInfo<v8::Value> info, Value value) {
    if (value.IsEmpty()) return v8::Intercepted::kNo;
    info.GetReturnValue().Set(value);
    return v8::Intercepted::kYes;
  }

  static v8::Intercepted Get(v8::Local<v8::Name> name, PropertyInfo<v8::Value> info) {
    return Answer(info, ValueOf(name, info));
  }

  static void CallGetter(const CallInfo& info) {
    const CallSite site(info.GetIsolate());
    if (BrowsingContext* frame = ReceivingFrame(CallSite(info)))
      info.GetReturnValue().Set(kProperties[info.Data().As<v8::Int32>()->Value()].get(site, *frame));
  }

  // https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossorigingetownpropertyhelper-(-o,-p-)
  static v8::Intercepted Describe(v8::Local<v8::Name> name, PropertyInfo<v8::Value> info) {
    const CallSite site(info.GetIsolate());
    const CrossOriginProperty* property = Find(site.Isolate(), name);
    if (!property && !FindChild(name, info) && !IsHarmlessName(site.Isolate(), name)) {
      // Here V8 would take a refusal to intercept for an absent property.
      DenyAccess(site.Isolate());
      return v8::Intercepted::kYes;
    }
    if (!property || property->call) return Answer(info, NewDescriptor(site, ValueOf(name, info), {}, {}));
    Value get = v8::Undefined(site.Isolate());
    Value set = get;
    if (property->get)
      get = OwnFunction(site, std::string("get ") + property->name, CallGetter, 0, property - kProperties.data());
    if (property->navigates_when_set) set = OwnFunction(site, std::string("set ") + property->name, AssignLocation, 1);
    return Answer(info, NewDescriptor(site, {}, get, set));
  }
  static v8::Intercepted Set(v8::Local<v8::Name> name, Value value, PropertyInfo<void> info) {
    const CrossOriginProperty* property = Find(info.GetIsolate(), name);
    if (!property || !property->navigates_when_set) return v8::Intercepted::kNo;
    NavigateAcrossOrigins(info.GetIsolate(), FrameOf(info), value, dom::HistoryHandling::kPush);
    return v8::Intercepted::kYes;
  }
  static v8::Intercepted Query(v8::Local<v8::Name> name, PropertyInfo<v8::Integer> info) {
    if (!Find(info.GetIsolate(), name) && !FindChild(name, info) && !IsHarmlessName(info.GetIsolate(), name)) {
      return v8::Intercepted::kNo;
    }
    info.GetReturnValue().Set(int32_t{v8::ReadOnly | v8::DontEnum});
    return v8::Intercepted::kYes;
  }
  static void Enumerate(PropertyInfo<v8::Array> info) {
    v8::LocalVector<v8::Value> names(info.GetIsolate());
    for (const CrossOriginProperty& property : kProperties) {
      names.push_back(IsolateData::From(info.GetIsolate()).Name(property.name));
    }
    for (const Value name : HarmlessNames(info.GetIsolate())) names.push_back(name);
    info.GetReturnValue().Set(v8::Array::New(info.GetIsolate(), names.data(), names.size()));
  }

  static v8::Intercepted GetAt(uint32_t index, PropertyInfo<v8::Value> info) {
    BrowsingContext* child = FindChild(index, info);
    if (child) info.GetReturnValue().Set(ToV8(CallSite(info.GetIsolate()), child));
    return child ? v8::Intercepted::kYes : v8::Intercepted::kNo;
  }
  static v8::Intercepted QueryAt(uint32_t index, PropertyInfo<v8::Integer> info) {
    if (!FindChild(index, info)) return v8::Intercepted::kNo;
    info.GetReturnValue().Set(int32_t{v8::ReadOnly});
    return v8::Intercepted::kYes;
  }
  static void EnumerateIndices(PropertyInfo<v8::Array> info) {
    info.GetReturnValue().Set(IndicesBelow(info.GetIsolate(), kHasChildren ? FrameOf(info).Children().size() : 0));
  }

  static void Install(TemplateBuilder& builder) {
    builder.Data().Isolate()->SetFailedAccessCheckCallbackFunction(
        [](v8::Local<v8::Object>, v8::AccessType, Value) { DenyAccess(v8::Isolate::GetCurrent()); });
    builder.Template()->InstanceTemplate()->SetAccessCheckCallbackAndHandler(
        MayAccess, v8::NamedPropertyHandlerConfiguration(Get, Set, Query, nullptr, Enumerate, nullptr, Describe),
        v8::IndexedPropertyHandlerConfiguration(GetAt, nullptr, QueryAt, nullptr, EnumerateIndices));
  }
};

}  // namespace

void AddCrossOriginWindow(TemplateBuilder& builder) { CrossOriginHandler<kWindowProperties, true>::Install(builder); }

void AddCrossOriginLocation(TemplateBuilder& builder) {
  CrossOriginHandler<kLocationProperties, false>::Install(builder);
}

// The second argument is the target origin, or a dictionary that may have both it and the transfer list.
void PostMessageToWindow(const CallInfo& info) {
  BrowsingContext* frame = ReceivingFrame(CallSite(info));
  CallSite site(info.GetIsolate());
  if (!frame) return;
  if (info.Length() == 0) return void(site.ThrowTypeError("postMessage() needs a message."));
  std::string origin = "/";
  ScriptValue* transfer = info[2]->IsUndefined() ? nullptr : &Hold(site.Isolate(), info[2]);
  if ((info[1]->IsObject() || info[1]->IsNull()) && info.Length() < 3) {
    if (!Dictionary(site, info[1]).Read("targetOrigin", origin).Ok()) return;
    transfer = &Hold(site.Isolate(), info[1]);
  } else if (!info[1]->IsUndefined() && !FromV8(site, info[1], origin)) {
    return;
  }
  if (!info[2]->IsUndefined() && !IsSequence(site, info[2])) return void(site.ThrowNotOfType("sequence"));
  const DomResult<void> posted =
      web::PostMessageTo(*frame, IncumbentWindow(), site.GetRealm(), Hold(site.Isolate(), info[0]), origin, transfer);
  if (!posted) site.Throw(posted.error());
}

void CloseAnyWindow(const CallInfo& info) {
  if (BrowsingContext* frame = ReceivingFrame(CallSite(info))) web::CloseWindow(*frame, IncumbentWindow());
}

}  // namespace bulkhead::bindings
