#pragma once

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::dom {
class Element;
}

namespace bulkhead::bindings {

// A function, or an object with a handleEvent() method.
bool ObjectFromV8(CallSite& site, Value value, dom::EventListener*& out);

bool FromV8(CallSite& site, Value value, dom::EventInit& out);

// `new T(type, init)`
template <typename T, typename Init>
constexpr MemberSpec EventConstructor() {
  return Constructor<New<T, Atom, const Init&>>();
}

// Null after reporting a syntax error.
// https://html.spec.whatwg.org/multipage/webappapis.html#getting-the-current-value-of-the-event-handler
dom::EventListener* CompileEventHandler(Realm& realm, dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                        const DomString& source);

void GetEventHandler(const CallInfo& info);
void SetEventHandler(const CallInfo& info);

// An attribute such as "onclick".
constexpr MemberSpec EventHandler(const char* name) {
  return {.kind = MemberSpec::Kind::kAttribute, .name = name, .call = GetEventHandler, .set = SetEventHandler};
}

// One that belongs to the window even when it is read from an element, as `document.body.onload` does.
constexpr MemberSpec WindowEventHandler(const char* name) {
  MemberSpec member = EventHandler(name);
  member.number = 1;
  return member;
}

// Pass these to Special(). The last is for <body> and <frameset>, and the second for Window.
void AddGlobalEventHandlers(TemplateBuilder& builder);
void AddWindowEventHandlers(TemplateBuilder& builder);
void AddBodyEventHandlers(TemplateBuilder& builder);

}  // namespace bulkhead::bindings
