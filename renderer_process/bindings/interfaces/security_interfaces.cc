// https://w3c.github.io/webappsec-csp/#violation-events
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/security/violation_event.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::ViolationEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("blockedURI", out.blocked_uri)
      .Read("columnNumber", out.column_number)
      .Read("disposition", out.disposition)
      .Read("documentURI", out.document_uri)
      .Read("effectiveDirective", out.effective_directive)
      .Read("lineNumber", out.line_number)
      .Read("originalPolicy", out.original_policy)
      .Read("referrer", out.referrer)
      .Read("sample", out.sample)
      .Read("sourceFile", out.source_file)
      .Read("statusCode", out.status_code)
      .Read("violatedDirective", out.violated_directive)
      .Ok();
}

namespace {

using web::ViolationEvent;
using web::ViolationEventInit;

template <typename T, T ViolationEventInit::* kField>
T ViolationField(const ViolationEvent& event) {
  return event.Fields().*kField;
}

template <std::string ViolationEventInit::* kField>
constexpr MemberSpec ViolationText(const char* name) {
  return Readonly<ViolationField<std::string, kField>>(name);
}

// clang-format off
constexpr Interface kSecurityInterfaces[] = {
    {"SecurityPolicyViolationEvent", "Event", kClass<ViolationEvent>, {
        Exposed(kWindowAndWorkers),
        EventConstructor<ViolationEvent, ViolationEventInit>(),
        ViolationText<&ViolationEventInit::document_uri>("documentURI"),
        ViolationText<&ViolationEventInit::referrer>("referrer"),
        ViolationText<&ViolationEventInit::blocked_uri>("blockedURI"),
        ViolationText<&ViolationEventInit::effective_directive>("effectiveDirective"),
        ViolationText<&ViolationEventInit::violated_directive>("violatedDirective"),
        ViolationText<&ViolationEventInit::original_policy>("originalPolicy"),
        ViolationText<&ViolationEventInit::source_file>("sourceFile"),
        ViolationText<&ViolationEventInit::sample>("sample"),
        ViolationText<&ViolationEventInit::disposition>("disposition"),
        Readonly<ViolationField<uint16_t, &ViolationEventInit::status_code>>("statusCode"),
        Readonly<ViolationField<uint32_t, &ViolationEventInit::line_number>>("lineNumber"),
        Readonly<ViolationField<uint32_t, &ViolationEventInit::column_number>>("columnNumber"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable SecurityInterfaces() { return kSecurityInterfaces; }

}  // namespace bulkhead::bindings
