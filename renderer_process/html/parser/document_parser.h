#pragma once

#include <cstddef>

#include "renderer_process/html/scripts/script_loader.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::html {

class HtmlDocument;

// What the HTML and XML parsers share: each takes a document's text as it arrives, and stops for scripts.
class DocumentParser : public GcObject {
 public:
  void Trace(Visitor* visitor) const override { visitor->Trace(blocking_script_); }

  virtual void Append(DomStringView text) = 0;
  virtual void Finish() = 0;
  // https://html.spec.whatwg.org/#abort-a-parser
  virtual void Abort() = 0;
  virtual HtmlDocument& GetDocument() const = 0;
  virtual size_t ScriptNestingLevel() const = 0;

  // https://html.spec.whatwg.org/#pending-parsing-blocking-script
  void BlockOn(ScriptLoader& script) { blocking_script_ = &script; }
  bool IsBlocked() const { return blocking_script_ != nullptr; }
  // Goes on if the script that blocks it has arrived, and no style sheet holds that back.
  virtual void Resume() = 0;

 protected:
  Member<ScriptLoader> blocking_script_;
};

}  // namespace bulkhead::html
