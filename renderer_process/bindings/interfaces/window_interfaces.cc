#include <string>

#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/frame_interfaces.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/web/events/hash_change_event.h"
#include "renderer_process/web/frames/bar_prop.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/location.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/performance.h"
#include "renderer_process/web/plugin_list.h"
#include "renderer_process/web/storage/storage.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::HashChangeEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("newURL", out.new_url)
      .Read("oldURL", out.old_url)
      .Ok();
}

namespace {

using web::Location;
using web::Navigator;
using web::PluginList;
using web::Window;

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#named-access-on-the-window-object
template <typename T>
ScriptObject* FindNamedOnWindow(v8::Local<v8::Name> name, PropertyInfo<T> info) {
  const Realm& realm = Realm::From(info.HolderV2()->GetCreationContextChecked(info.GetIsolate()));
  const Atom atom = ToAtom(info.GetIsolate(), name.As<v8::String>());
  const auto& window = static_cast<Window&>(realm.Global());
  if (ScriptObject* child = window.IsDetached() ? nullptr : window.Frame().ChildNamed(atom.String())) return child;
  return html::HtmlDocument::Of(realm.GetDocument()).WindowNamedItem(atom);
}

void AddNamedAccess(TemplateBuilder& builder) {
  v8::NamedPropertyHandlerConfiguration handlers([](v8::Local<v8::Name> name, PropertyInfo<v8::Value> info) {
    ScriptObject* item = FindNamedOnWindow(name, info);
    if (item) SetResult(CallSite(info.GetIsolate()), info.GetReturnValue(), item);
    return item ? v8::Intercepted::kYes : v8::Intercepted::kNo;
  });
  handlers.query = [](v8::Local<v8::Name> name, PropertyInfo<v8::Integer> info) {
    if (!FindNamedOnWindow(name, info)) return v8::Intercepted::kNo;
    info.GetReturnValue().Set(int32_t{v8::DontEnum});
    return v8::Intercepted::kYes;
  };
  handlers.flags =
      static_cast<v8::PropertyHandlerFlags>(std::to_underlying(v8::PropertyHandlerFlags::kOnlyInterceptStrings) |
                                            std::to_underlying(v8::PropertyHandlerFlags::kNonMasking));
  builder.Template()->PrototypeTemplate()->SetHandler(handlers);
}

Window& Self(Window& window) { return window; }

std::optional<dom::Event*> CurrentEvent(Window& window) {
  return window.CurrentEvent() ? std::optional(window.CurrentEvent()) : std::nullopt;
}

// https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs
std::optional<std::string> RunDialog(Window& window, web::DialogType type, const std::optional<std::string>& message,
                                     const std::optional<std::string>& default_text = {}) {
  return window.IsDetached() ? std::nullopt
                             : window.Client()->RunDialog(type, message.value_or(""), default_text.value_or(""));
}
void Alert(Window& window, const std::optional<std::string>& message) {
  RunDialog(window, web::DialogType::kAlert, message);
}
bool Confirm(Window& window, const std::optional<std::string>& message) {
  return RunDialog(window, web::DialogType::kConfirm, message).has_value();
}
Nullable<DomString> Prompt(Window& window, const std::optional<std::string>& message,
                           const std::optional<std::string>& default_text) {
  const std::optional<std::string> text = RunDialog(window, web::DialogType::kPrompt, message, default_text);
  return text ? Nullable<DomString>(DomString::FromUtf8(*text)) : Nullable<DomString>();
}

web::BarProp& NewBarProp(Window& window) { return *Make<web::BarProp>(window); }

constexpr MemberSpec Bar(const char* name) {
  MemberSpec member = SameObject<NewBarProp>(name);
  member.set = ReplaceAttribute;
  return member;
}

PluginList& NewPluginArray(Navigator&) { return *Make<PluginList>("PluginArray"); }
PluginList& NewMimeTypeArray(Navigator&) { return *Make<PluginList>("MimeTypeArray"); }
bool IsPdfViewerListed(Navigator&) { return false; }

constexpr MemberSpec kPluginListMembers[] = {
    Readonly<&PluginList::Length>("length"),
    Method<&PluginList::Item>("item"),
    Method<&PluginList::NamedItem>("namedItem"),
    Special(AddArrayIterator),
};

web::UserActivation& ActivationOf(Navigator&, web::ScriptRealm& realm) {
  return static_cast<Window&>(realm.Global()).GetUserActivation();
}

Window* DefaultView(dom::Document& document) { return Window::Of(document); }
Location* DocumentLocation(dom::Document& document) {
  Window* window = Window::Of(document);
  return window ? &window->GetLocation() : nullptr;
}

constexpr MemberSpec kDocumentViewMembers[] = {
    Readonly<DefaultView>("defaultView"),
    Forwarding<DocumentLocation>("location", "href"),
};

// clang-format off
constexpr Interface kWindowInterfaces[] = {
    {"WindowProperties", "EventTarget", kParentClass, {Special(AddNamedAccess)}, InterfaceKind::kHidden},
    {"Window", "WindowProperties", kClass<Window>, {
        Readonly<Self>("window", kUnforgeable | kCached),
        Replaceable<Self>("self", kCached),
        Replaceable<&web::GlobalScope::GetPerformance>("performance", kCached),
        Readonly<&Window::GetDocument>("document", kUnforgeable | kCached),
        Forwarding<&Window::GetLocation>("location", "href", kUnforgeable),
        Readonly<&Window::GetNavigator>("navigator"),
        Replaceable<&Window::GetNavigator>("clientInformation"),
        Readonly<&Window::LocalStorage>("localStorage"),
        Readonly<&Window::SessionStorage>("sessionStorage"),
        Replaceable<Self>("frames"),
        Replaceable<CurrentEvent>("event"),
        Attribute<&Window::Status, &Window::SetStatus>("status"),
        Bar("locationbar"),
        Bar("menubar"),
        Bar("personalbar"),
        Bar("scrollbars"),
        Bar("statusbar"),
        Bar("toolbar"),
        Method<Alert>("alert"),
        Method<Confirm>("confirm"),
        Method<Prompt>("prompt"),
        Method<&Window::RequestAnimationFrame>("requestAnimationFrame"),
        Method<&Window::CancelAnimationFrame>("cancelAnimationFrame"),
        Special(AddWindowFrameMembers),
        Special(AddGlobalScopeMembers),
        Special(AddIdleCallbacks),
        Special(AddWindowCssom),
        Special(AddWindowCssomView),

Special(AddWindowSelection),
Special(AddCustomElements),
        Special(AddGlobalEventHandlers),
        Special(AddWindowEventHandlers),
    }, InterfaceKind::kGlobal},
    {"BarProp", kNoParent, kClass<web::BarProp>, {Readonly<&web::BarProp::IsVisible>("visible")}},
    {"PluginArray", kNoParent, kClass<PluginList>, {Includes(kPluginListMembers), Method<&PluginList::Refresh>("refresh")}},
    {"MimeTypeArray", kNoParent, kClass<PluginList>, {Includes(kPluginListMembers)}},
    {"HashChangeEvent", "Event", kClass<web::HashChangeEvent>, {
        EventConstructor<web::HashChangeEvent, web::HashChangeEventInit>(),
        Readonly<&web::HashChangeEvent::OldUrl>("oldURL"),
        Readonly<&web::HashChangeEvent::NewUrl>("newURL"),
    }},
    {"Navigator", kNoParent, kClass<Navigator>, {
        Readonly<&Navigator::UserAgent>("userAgent"),
        Readonly<&Navigator::AppCodeName>("appCodeName"),
        Readonly<&Navigator::AppName>("appName"),
        Readonly<&Navigator::AppVersion>("appVersion"),
        Readonly<&Navigator::Platform>("platform"),
        Readonly<&Navigator::Product>("product"),
        Readonly<&Navigator::ProductSub>("productSub"),
        Readonly<&Navigator::Vendor>("vendor"),
        Readonly<&Navigator::VendorSub>("vendorSub"),
        Readonly<&Navigator::Language>("language"),
        Frozen<&Navigator::Languages>("languages"),
        Readonly<&Navigator::OnLine>("onLine"),
        Readonly<&Navigator::CookieEnabled>("cookieEnabled"),
        Readonly<&Navigator::HardwareConcurrency>("hardwareConcurrency"),
        Readonly<&Navigator::MaxTouchPoints>("maxTouchPoints"),
        SameObject<NewPluginArray>("plugins"),
        SameObject<NewMimeTypeArray>("mimeTypes"),
        Readonly<IsPdfViewerListed>("pdfViewerEnabled"),
        Readonly<ActivationOf>("userActivation"),
        Special(AddNavigatorDevices),
        Special(AddBeacon),
        Method<&Navigator::JavaEnabled>("javaEnabled"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable WindowInterfaces() { return kWindowInterfaces; }

void AddDocumentView(TemplateBuilder& builder) { builder.Add(Includes(kDocumentViewMembers)); }

}  // namespace bulkhead::bindings
