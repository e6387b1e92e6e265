#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/web/global_client.h"

namespace bulkhead::web {

struct ErrorEventInit : dom::EventInit {
  uint32_t colno = 0;
  ScriptValue* error = nullptr;
  std::string filename = {};
  uint32_t lineno = 0;
  DomString message = {};
};

// https://html.spec.whatwg.org/multipage/webappapis.html#the-errorevent-interface
class ErrorEvent final : public dom::Event {
 public:
  // The cancelable `error` event for an uncaught exception.
  static ErrorEvent& Describing(const UncaughtError& error, ScriptValue& exception) {
    ErrorEventInit init;
    init.error = &exception;
    init.message = "Script error.";
    init.cancelable = true;
    if (!error.is_muted) {
      init.message = DomString::FromUtf8(error.message);
      init.filename = error.url;
      init.lineno = error.line;
      init.colno = error.column;
    }
    return *Make<ErrorEvent>("error"_name, init);
  }

  ErrorEvent(Atom type, const ErrorEventInit& init)
      : Event(std::move(type), init),
        message_(init.message),
        filename_(init.filename),
        line_(init.lineno),
        column_(init.colno),
        error_(init.error) {}

  std::string_view InterfaceName() const override { return "ErrorEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(error_);
  }

  const DomString& Message() const { return message_; }
  const std::string& Filename() const { return filename_; }
  uint32_t Line() const { return line_; }
  uint32_t Column() const { return column_; }
  std::optional<ScriptValue*> Error() const { return error_ ? std::optional(error_.Get()) : std::nullopt; }

 private:
  DomString message_;
  std::string filename_;
  uint32_t line_;
  uint32_t column_;
  Member<ScriptValue> error_;
};

}  // namespace bulkhead::web
