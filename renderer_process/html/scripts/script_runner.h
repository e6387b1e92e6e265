#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/dom/module_host.h"

namespace bulkhead::html {

class HtmlDocument;
class ScriptLoader;

// Runs one document's scripts, and keeps those that must wait for their turn.
class ScriptRunner final : public GcObject {
 public:
  explicit ScriptRunner(HtmlDocument& document);

  void Trace(Visitor* visitor) const override;

  void Run(dom::Element& element, const dom::ClassicScript& script, bool external);
  void Run(dom::ModuleScript& module);
  dom::Element* CurrentScript() const { return current_script_.Get(); }
  // An external script may run at any moment, so its document.write() must not replace the page.
  // https://html.spec.whatwg.org/#ignore-destructive-writes-counter
  bool IgnoresDestructiveWrites() const { return external_scripts_running_ > 0; }

  // https://html.spec.whatwg.org/#list-of-scripts-that-will-execute-in-order-as-soon-as-possible
  void KeepWhileLoading(ScriptLoader& script) { loading_.emplace_back(&script); }
  void DidLoad(ScriptLoader& script) { std::erase(loading_, &script); }

  void QueueInOrder(ScriptLoader& script) { in_order_.emplace_back(&script); }
  void RunInOrderScripts();

  // https://html.spec.whatwg.org/#list-of-scripts-that-will-execute-when-the-document-has-finished-parsing
  void Defer(ScriptLoader& script) { deferred_.emplace_back(&script); }
  // False if some must still wait.
  bool RunDeferredScripts();
  void DropDeferredScripts() { deferred_.clear(); }

 private:
  Member<HtmlDocument> document_;
  Member<dom::Element> current_script_;
  std::vector<Member<ScriptLoader>> loading_;
  std::deque<Member<ScriptLoader>> in_order_;
  std::deque<Member<ScriptLoader>> deferred_;
  uint32_t external_scripts_running_ = 0;
};

}  // namespace bulkhead::html
