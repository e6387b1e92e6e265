// How frames reach each other and move through their history.
#include "renderer_process/bindings/interfaces/frame_interfaces.h"

#include <string>

#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/cross_origin.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/interfaces/url_parts.h"
#include "renderer_process/bindings/window_proxy.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/frames/frame_controller.h"
#include "renderer_process/web/frames/history.h"
#include "renderer_process/web/frames/user_activation.h"
#include "renderer_process/web/frames/window_access.h"
#include "renderer_process/web/location.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::PopStateEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("hasUAVisualTransition", out.has_ua_visual_transition)
      .Read("state", out.state)
      .Ok();
}

namespace {

using dom::HistoryHandling;

bool IsOfCallersOrigin(const dom::Document& document, web::ScriptRealm& caller) {
  const web::Window* window = web::Window::Of(document);
  return window && window->Security().IsSameOriginDomain(static_cast<web::Window&>(caller.Global()).Security());
}

dom::Document* ContentDocument(html::NavigableContainer& element, web::ScriptRealm& caller) {
  dom::Document* document = element.LocalContentDocument();
  return document && IsOfCallersOrigin(*document, caller) ? document : nullptr;
}

// A window that has been replaced is in no frame any more.
web::BrowsingContext* ShownFrame(web::Window& window) { return window.IsDetached() ? nullptr : &window.Frame(); }
bool IsWindowClosed(web::Window& window) { return !ShownFrame(window) || window.Frame().IsClosed(); }
uint32_t ChildCount(web::Window& window) { return ShownFrame(window) ? window.Frame().Children().size() : 0; }
web::BrowsingContext* ChildAt(web::Window& window, uint32_t index) {
  return ShownFrame(window) ? window.Frame().ChildAt(index) : nullptr;
}
template <auto kRelative>
web::BrowsingContext* Relative(web::Window& window) {
  return ShownFrame(window) ? (window.Frame().*kRelative)() : nullptr;
}

dom::Element* FrameElement(web::Window& window, web::ScriptRealm& caller) {
  dom::Element* owner = ShownFrame(window) ? window.Frame().Owner() : nullptr;
  return owner && IsOfCallersOrigin(owner->NodeDocument(), caller) ? owner : nullptr;
}

// Null disowns the opener. Anything else is just a global variable of that name.
constexpr MemberSpec OpenerAttribute() {
  MemberSpec member = Readonly<Relative<&web::BrowsingContext::Opener>>("opener");
  member.set = [](const CallInfo& info) {
    if (!info[0]->IsNull()) return ReplaceAttribute(info);
    if (auto* controller = Unwrap<web::Window>(info.GetIsolate(), info.This()).Controller()) controller->DisownOpener();
  };
  return member;
}

DomString WindowName(web::Window& window) { return ShownFrame(window) ? window.Frame().Name() : DomString(); }
void SetWindowName(web::Window& window, const DomString& name) {
  if (ShownFrame(window)) window.Frame().SetName(name);
  if (web::FrameController* controller = window.Controller()) controller->Rename(name);
}

void StopWindow(web::Window& window) {
  if (web::FrameController* controller = window.Controller()) controller->StopLoading();
}

// It takes the keys within its tab, but raises no tab.
void FocusWindow(web::Window& window) {
  if (dom::DocumentHost* host = window.GetDocument().Host()) host->DidFocus();
}

// The standard has it do nothing.
void BlurWindow(web::Window&) {}

// The standard lets a browser answer with a message.
void PrintWindow(web::Window& window) {
  window.GetConsole().Print(web::ConsoleLevel::kWarning,
                            "window.print() was ignored: --print-to-pdf and Page.printToPDF print a page.");
}

bool IsOriginKeyed(web::Window& window) { return window.Security().is_origin_keyed; }

DomResult<web::BrowsingContext*> OpenFromScript(web::Window& window, const std::optional<DomString>& url,
                                                const std::optional<DomString>& target,
                                                const std::optional<Nullable<DomString>>& features) {
  return web::OpenWindow(window, EntryWindow(), url.value_or(DomString()), target.value_or(DomString()),
                         web::WindowFeatures::Parse(features && *features ? (*features)->ToUtf8() : ""));
}

void AddChildrenByIndex(TemplateBuilder& builder) {
  using Handler = IndexedHandler<ChildCount, ChildAt>;
  const auto define = [](uint32_t index, const v8::PropertyDescriptor&, PropertyInfo<void> info) {
    return RefuseIndexedAssignment(index, {}, info);
  };
  builder.Template()->InstanceTemplate()->SetHandler(v8::IndexedPropertyHandlerConfiguration(
      Handler::Get, RefuseIndexedAssignment, Handler::Query, Handler::Delete, Handler::Enumerate, define, nullptr));
}

DomResult<dom::Document*> OpenDocument(html::HtmlDocument& document) {
  return document.Open(&EntryWindow().GetDocument());
}

// With three arguments, document.open() is window.open().
DomResult<web::BrowsingContext*> OpenFromDocument(dom::Document& document, const DomString& url,
                                                  const DomString& target, const DomString& features) {
  web::Window* window = web::Window::Of(document);
  if (!window) return Fail(DomError::kInvalidAccess, "The document has no window.");
  return OpenFromScript(*window, url, target, Nullable<DomString>(features));
}

DomResult<void> WriteToDocument(html::HtmlDocument& document, const std::vector<DomString>& text) {
  return document.Write(text, &EntryWindow().GetDocument());
}

DomResult<void> WriteLineToDocument(html::HtmlDocument& document, std::vector<DomString> text) {
  text.emplace_back("\n");
  return WriteToDocument(document, text);
}

std::string DocumentDomain(dom::Document& document) {
  if (const web::Window* window = web::Window::Of(document)) return window->Security().Domain();
  return document.GetUrl().IsHttp() ? std::string(document.GetUrl().Hostname()) : "";
}

DomResult<void> SetDocumentDomain(dom::Document& document, std::string_view domain) {
  web::Window* window = web::Window::Of(document);
  if (!window || document.Host()->Sandbox() & kSandboxNavigation)
    return Fail(DomError::kSecurity, "A document that is sandboxed, or is in no frame, cannot set its domain.");
  return window->Security().SetDomain(domain).transform([window] {
    if (!window->Security().HasSetDomain()) return;
    for (web::ScriptRealm* realm : window->Realms()) static_cast<Realm*>(realm)->DropSecurityToken();
  });
}

// So that no script can make a Location pass for another address.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-location-interface
void FixLocationConversions(TemplateBuilder& builder) {
  constexpr auto kFixed = static_cast<v8::PropertyAttribute>(v8::ReadOnly | v8::DontEnum | v8::DontDelete);
  v8::Isolate* isolate = builder.Data().Isolate();
  const v8::Local<v8::ObjectTemplate> instance = builder.Template()->InstanceTemplate();
  instance->SetIntrinsicDataProperty(builder.Data().Name("valueOf"), v8::kObjProto_valueOf, kFixed);
  instance->Set(v8::Symbol::GetToPrimitive(isolate), v8::Undefined(isolate), kFixed);
  instance->SetImmutableProto();
}

template <HistoryHandling kHandling>
DomResult<void> NavigateLocation(web::Location& location, const DomString& text) {
  if (!location.HasDocument()) return {};
  const std::optional<Url> url = EntryWindow().EncodingParseUrl(text);
  if (!url) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid URL.");
  location.Navigate(IncumbentWindow(), *url, kHandling);
  return {};
}

template <auto kSet>
void SetLocationPart(web::Location& location, std::string_view value) {
  Url url = location.GetUrl();
  (url.*kSet)(value);
  location.Navigate(IncumbentWindow(), url, HistoryHandling::kPush);
}
DomResult<void> SetLocationProtocol(web::Location& location, std::string_view protocol) {
  return location.SetProtocol(IncumbentWindow(), protocol);
}

void SetLocationHash(web::Location& location, std::string_view hash) { location.SetHash(IncumbentWindow(), hash); }

template <auto kGet, auto kSet>
constexpr MemberSpec LocationPart(const char* name) {
  return Attribute<GetUrlPart<web::Location, kGet>, SetLocationPart<kSet>>(name, kUnforgeable);
}

// clang-format off
constexpr MemberSpec kWindowFrameMembers[] = {
    Attribute<WindowName, SetWindowName>("name"),
    Readonly<&web::Window::GetHistory>("history"),
    Readonly<IsWindowClosed>("closed"),
    Replaceable<ChildCount>("length"),
    Readonly<Relative<&web::BrowsingContext::TopForScript>>("top", kUnforgeable),
    Replaceable<Relative<&web::BrowsingContext::ParentForScript>>("parent"),
    OpenerAttribute(),
    Readonly<FrameElement>("frameElement"),
    Method<OpenFromScript>("open"),
    Method<StopWindow>("stop"),
    Method<FocusWindow>("focus"),
    Method<BlurWindow>("blur"),
    Method<PrintWindow>("print"),
    Readonly<IsOriginKeyed>("originAgentCluster"),
    {.kind = MemberSpec::Kind::kOperation, .name = "close", .call = CloseAnyWindow, .flags = kCrossOrigin},
    {.kind = MemberSpec::Kind::kOperation, .name = "postMessage", .call = PostMessageToWindow, .number = 1,
     .flags = kCrossOrigin},
    Special(AddChildrenByIndex),
    Special(AddCrossOriginWindow),
};

constexpr MemberSpec kDocumentFrameMembers[] = {
    Attribute<DocumentDomain, SetDocumentDomain>("domain"),
    Overloaded<OpenDocument, OpenFromDocument>("open"),
    Method<&html::HtmlDocument::Close>("close"),
    Variadic<WriteToDocument>("write"),
    Variadic<WriteLineToDocument>("writeln"),
};

constexpr MemberSpec kFrameOwnerMembers[] = {
    Readonly<ContentDocument>("contentDocument"),
    Readonly<&html::NavigableContainer::ContentFrame>("contentWindow"),
};

constexpr Interface kFrameInterfaces[] = {
    {"RemoteWindow", kNoParent, kClass<web::BrowsingContext>, {Special(AddCrossOriginWindow)}, InterfaceKind::kHidden},
    {"RemoteLocation", kNoParent, kParentClass, {Special(AddCrossOriginLocation)}, InterfaceKind::kHidden},
    {"Location", kNoParent, kClass<web::Location>, {
        Attribute<GetUrlPart<web::Location, &Url::Href>, NavigateLocation<HistoryHandling::kPush>>(
            "href", kUnforgeable | kStringifier),
        Readonly<GetUrlOrigin<web::Location>>("origin", kUnforgeable),
        Attribute<GetUrlPart<web::Location, &Url::Protocol>, SetLocationProtocol>("protocol", kUnforgeable),
        LocationPart<&Url::Host, &Url::SetHost>("host"),
        LocationPart<&Url::Hostname, &Url::SetHostname>("hostname"),
        LocationPart<&Url::Port, &Url::SetPort>("port"),
        LocationPart<&Url::Pathname, &Url::SetPathname>("pathname"),
        LocationPart<&Url::Search, &Url::SetSearch>("search"),
        Attribute<GetUrlPart<web::Location, &Url::Hash>, SetLocationHash>("hash", kUnforgeable),
        Method<NavigateLocation<HistoryHandling::kPush>>("assign", kUnforgeable),
        Method<NavigateLocation<HistoryHandling::kReplace>>("replace", kUnforgeable),
        Method<&web::Location::Reload>("reload", kUnforgeable),
        Special(FixLocationConversions),
    }},
    {"History", kNoParent, kClass<web::History>, {
        Readonly<&web::History::Length>("length"),
        Attribute<&web::History::ScrollRestoration, &web::History::SetScrollRestoration>("scrollRestoration"),
        Readonly<&web::History::State>("state"),
        Method<&web::History::Go>("go"),
        Method<&web::History::Back>("back"),
        Method<&web::History::Forward>("forward"),
        Method<&web::History::AddState<HistoryHandling::kPush>>("pushState"),
        Method<&web::History::AddState<HistoryHandling::kReplace>>("replaceState"),
    }},
    {"PopStateEvent", "Event", kClass<web::PopStateEvent>, {
        EventConstructor<web::PopStateEvent, web::PopStateEventInit>(),
        Readonly<&web::PopStateEvent::State>("state"),
        Readonly<&web::PopStateEvent::HasUaVisualTransition>("hasUAVisualTransition"),
    }},
    {"UserActivation", kNoParent, kClass<web::UserActivation>, {
        Readonly<&web::UserActivation::HasBeenActive>("hasBeenActive"),
        Readonly<&web::UserActivation::IsActive>("isActive"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable FrameInterfaces() { return kFrameInterfaces; }

void AddWindowFrameMembers(TemplateBuilder& builder) { builder.Add(Includes(kWindowFrameMembers)); }
void AddFrameOwnerMembers(TemplateBuilder& builder) { builder.Add(Includes(kFrameOwnerMembers)); }

void AddDocumentFrameMembers(TemplateBuilder& builder) { builder.Add(Includes(kDocumentFrameMembers)); }

}  // namespace bulkhead::bindings
