// EventTarget, exceptions and the events that report them.
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/v8_promise.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/abort_signal.h"
#include "renderer_process/web/dom_exception.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/events/promise_rejection_event.h"

namespace bulkhead::bindings {

struct AddListenerOptions : dom::ListenerOptions {
  std::optional<bool> wants_passive = {};
  std::optional<web::AbortSignal*> signal = {};
};

// Anything but an object stands for `capture`. https://dom.spec.whatwg.org/#concept-flatten-options
bool FromV8(CallSite& site, Value value, dom::ListenerOptions& out) {
  return value->IsObject() ? Dictionary(site, value).Read("capture", out.capture).Ok()
                           : FromV8(site, value, out.capture);
}

bool FromV8(CallSite& site, Value value, AddListenerOptions& out) {
  return FromV8(site, value, static_cast<dom::ListenerOptions&>(out)) &&
         (!value->IsObject() || Dictionary(site, value)
                                    .Read("once", out.once)
                                    .Read("passive", out.wants_passive)
                                    .Read("signal", out.signal)
                                    .Ok());
}

bool FromV8(CallSite& site, Value value, web::ErrorEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("colno", out.colno)
      .Read("error", out.error)
      .Read("filename", out.filename)
      .Read("lineno", out.lineno)
      .Read("message", out.message)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::PromiseRejectionEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Require("promise", out.promise)
      .Read("reason", out.reason)
      .Ok();
}

namespace {

// So that pages which listen everywhere still scroll at once. https://dom.spec.whatwg.org/#default-passive-value
bool IsPassiveByDefault(dom::EventTarget& target, const Atom& type) {
  if (!dom::CanBlockScrolling(type)) return false;
  if (!target.IsNode()) return target.InterfaceName() == "Window";
  const dom::Document& document = static_cast<dom::Node&>(target).NodeDocument();
  return &target == &document || &target == document.DocumentElement() || &target == document.Body();
}

DomResult<void> AddListener(dom::EventTarget& target, Atom type, dom::EventListener* listener,
                            AddListenerOptions options) {
  web::AbortSignal* signal = options.signal.value_or(nullptr);
  if (options.signal && !signal) return Fail(DomError::kTypeError, "The signal is not an AbortSignal.");
  if (!listener || (signal && signal->Aborted())) return {};
  options.passive = options.wants_passive.value_or(IsPassiveByDefault(target, type));
  target.AddEventListener(type, listener, options);
  if (signal) signal->RemoveListenerOnAbort(target, type, *listener);
  return {};
}

void RemoveListener(dom::EventTarget& target, Atom type, dom::EventListener* listener,
                    const dom::ListenerOptions& options) {
  target.RemoveEventListener(type, listener, options.capture);
}

// clang-format off
constexpr Interface kEventTargetInterfaces[] = {
    {"EventTarget", kNoParent, kClass<dom::EventTarget>, {
        Exposed(kEverywhere),
        Constructor<New<dom::EventTarget>>(),
        Method<AddListener>("addEventListener"),
        Method<RemoveListener>("removeEventListener"),
        Method<&dom::EventTarget::DispatchEvent>("dispatchEvent"),
    }},
    {"ErrorEvent", "Event", kClass<web::ErrorEvent>, {
        Exposed(kEverywhere),
        EventConstructor<web::ErrorEvent, web::ErrorEventInit>(),
        Readonly<&web::ErrorEvent::Message>("message"),
        Readonly<&web::ErrorEvent::Filename>("filename"),
        Readonly<&web::ErrorEvent::Line>("lineno"),
        Readonly<&web::ErrorEvent::Column>("colno"),
        Readonly<&web::ErrorEvent::Error>("error"),
    }},
    {"PromiseRejectionEvent", "Event", kClass<web::PromiseRejectionEvent>, {
        Exposed(kEverywhere),
        EventConstructor<web::PromiseRejectionEvent, web::PromiseRejectionEventInit>(),
        Readonly<&web::PromiseRejectionEvent::GetPromise>("promise"),
        Readonly<&web::PromiseRejectionEvent::Reason>("reason"),
    }},
    {"DOMException", kNoParent, kClass<web::DomException>, {
        Exposed(kEverywhere),
        Constructor<New<web::DomException, const std::optional<DomString>&, const std::optional<DomString>&>>(),
        Readonly<&web::DomException::Name>("name"),
        Readonly<&web::DomException::Message>("message"),
        Readonly<&web::DomException::Code>("code"),
        Constant("INDEX_SIZE_ERR", DomError::kIndexSize),
        Constant("DOMSTRING_SIZE_ERR", 2),
        Constant("HIERARCHY_REQUEST_ERR", DomError::kHierarchyRequest),
        Constant("WRONG_DOCUMENT_ERR", DomError::kWrongDocument),
        Constant("INVALID_CHARACTER_ERR", DomError::kInvalidCharacter),
        Constant("NO_DATA_ALLOWED_ERR", 6),
        Constant("NO_MODIFICATION_ALLOWED_ERR", DomError::kNoModificationAllowed),
        Constant("NOT_FOUND_ERR", DomError::kNotFound),
        Constant("NOT_SUPPORTED_ERR", DomError::kNotSupported),
        Constant("INUSE_ATTRIBUTE_ERR", DomError::kInUseAttribute),
        Constant("INVALID_STATE_ERR", DomError::kInvalidState),
        Constant("SYNTAX_ERR", DomError::kSyntax),
        Constant("INVALID_MODIFICATION_ERR", DomError::kInvalidModification),
        Constant("NAMESPACE_ERR", DomError::kNamespace),
        Constant("INVALID_ACCESS_ERR", DomError::kInvalidAccess),
        Constant("VALIDATION_ERR", 16),
        Constant("TYPE_MISMATCH_ERR", 17),
        Constant("SECURITY_ERR", DomError::kSecurity),
        Constant("NETWORK_ERR", DomError::kNetwork),
        Constant("ABORT_ERR", DomError::kAbort),
        Constant("URL_MISMATCH_ERR", 21),
        Constant("QUOTA_EXCEEDED_ERR", DomError::kQuotaExceeded),
        Constant("TIMEOUT_ERR", DomError::kTimeout),
        Constant("INVALID_NODE_TYPE_ERR", DomError::kInvalidNodeType),
        Constant("DATA_CLONE_ERR", DomError::kDataClone),
    }, InterfaceKind::kException},
    {"Reaction", kNoParent, kClass<web::Reaction>, {Special(MakeReactionsCallable)}, InterfaceKind::kHidden},
    {"AbortController", kNoParent, kClass<web::AbortController>, {
        Exposed(kEverywhere),
        Constructor<New<web::AbortController>>(),
        Readonly<&web::AbortController::Signal>("signal"),
        Method<&web::AbortController::Abort>("abort"),
    }},
    {"AbortSignal", "EventTarget", kClass<web::AbortSignal>, {
        Exposed(kEverywhere),
        Static<&web::AbortSignal::AlreadyAborted>("abort"),
        Static<&web::AbortSignal::Timeout>("timeout"),
        Static<&web::AbortSignal::Any>("any"),
        Readonly<&web::AbortSignal::Aborted>("aborted"),
        Readonly<&web::AbortSignal::Reason>("reason"),
        Method<&web::AbortSignal::ThrowIfAborted>("throwIfAborted"),
        EventHandler("onabort"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable EventTargetInterfaces() { return kEventTargetInterfaces; }

}  // namespace bulkhead::bindings
