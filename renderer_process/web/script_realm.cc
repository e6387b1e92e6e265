#include "renderer_process/web/script_realm.h"

#include "renderer_process/html/html_document.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {

ScriptRealm::ScriptRealm(GlobalScope& global) : global_(&global) {}

void ScriptRealm::Trace(Visitor* visitor) const { visitor->Trace(global_); }

dom::Document& ScriptRealm::GetDocument() const { return static_cast<Window&>(*global_).GetDocument(); }

}  // namespace bulkhead::web
