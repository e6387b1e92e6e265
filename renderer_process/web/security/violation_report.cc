#include "renderer_process/web/security/violation_report.h"

#include <format>

#include "base/http/words.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/web/security/violation_event.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {
namespace {

// https://w3c.github.io/webappsec-csp/#strip-url-for-use-in-reports
std::string StripForReports(const std::string& text) {
  std::optional<Url> url = Url::Parse(text);
  if (!url) return text;
  if (!url->IsHttp() && url->Scheme() != "ws" && url->Scheme() != "wss") return url->Scheme();
  url->SetUsername("");
  url->SetPassword("");
  return std::string(url->HrefWithoutFragment());
}

std::string QuoteForJson(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : DomString::FromUtf8(text).ToUtf8()) {
    const auto byte = static_cast<unsigned char>(c);
    byte < ' ' || c == '"' || c == '\\' ? quoted.append(std::format("\\u{:04x}", byte)) : quoted.append(1, c);
  }
  return quoted + '"';
}

// https://w3c.github.io/webappsec-csp/#deprecated-serialize-violation
std::string SerializeViolation(const ViolationEventInit& fields) {
  std::string place;
  if (!fields.source_file.empty()) {
    place = std::format(R"(,"source-file":{},"line-number":{},"column-number":{})", QuoteForJson(fields.source_file),
                        fields.line_number, fields.column_number);
  }
  return std::format(R"({{"csp-report":{{"document-uri":{},"referrer":{},"blocked-uri":{},"effective-directive":{},)"
                     R"("violated-directive":{},"original-policy":{},"disposition":{},"status-code":{},)"
                     R"("script-sample":{}{}}}}})",
                     QuoteForJson(fields.document_uri), QuoteForJson(fields.referrer), QuoteForJson(fields.blocked_uri),
                     QuoteForJson(fields.effective_directive), QuoteForJson(fields.violated_directive),
                     QuoteForJson(fields.original_policy), QuoteForJson(fields.disposition), fields.status_code,
                     QuoteForJson(fields.sample), place);
}

void PostReports(GlobalScope& global, std::string_view endpoints, const ViolationEventInit& fields) {
  for (const std::string_view endpoint : WordsOf(endpoints)) {
    const std::optional<Url> url = Url::Parse(endpoint, &global.GetUrl());
    if (!url || !url->IsHttp()) continue;
    loader::Request request = {.url = *url,
                               .method = "POST",
                               .body = SerializeViolation(fields),
                               .credentials = loader::CredentialsMode::kSameOrigin,
                               .is_exempt_from_policies = true};
    // Another origin gets only what needs no preflight.
    const bool is_own = Origin::Of(*url).IsSameOrigin(global.GetOrigin());
    request.headers.Append("Content-Type", is_own ? "application/csp-report" : "text/plain");
    global.Client()->Fetcher().SendReport(std::move(request));
  }
}

dom::EventTarget& TargetOfViolation(GlobalScope& global, dom::Element* element) {
  if (!global.IsWindow()) return global;
  dom::Document& document = static_cast<Window&>(global).GetDocument();
  if (element && element->IsConnected() && &element->NodeDocument() == &document) return *element;
  return document;
}

}  // namespace

std::string DescribeViolation(std::string_view resource, std::string_view effective, std::string_view directive) {
  constexpr size_t kMaxUrlLength = 1024;
  std::string deed = std::format("load '{}'", resource.substr(0, kMaxUrlLength));
  if (resource == "inline") deed = effective.starts_with("style") ? "apply inline style" : "execute inline script";
  if (resource == "eval") deed = "evaluate a string as JavaScript";
  if (resource == "wasm-eval") deed = "compile WebAssembly";
  if (effective == "form-action") deed = std::format("send a form to '{}'", resource.substr(0, kMaxUrlLength));
  return std::format("Refused to {}, because it violates the Content Security Policy directive \"{}\".", deed,
                     directive);
}

void ReportViolation(GlobalScope& global, const loader::Violation& violation, const ScriptPlace& place) {
  if (global.IsDetached()) return;
  const ContentSecurityPolicy& policy = violation.policy;
  global.Client()->AddSecurityMessage(
      (policy.ReportsOnly() ? "[Report Only] " : "") +
      DescribeViolation(violation.resource, violation.effective_directive, violation.directive));

  ViolationEventInit fields;
  fields.bubbles = fields.composed = true;
  fields.document_uri = StripForReports(global.GetUrl().Href());
  fields.blocked_uri = StripForReports(violation.resource);
  fields.violated_directive = fields.effective_directive = violation.effective_directive;
  fields.original_policy = policy.Text();
  fields.source_file = StripForReports(place.url);
  fields.sample = violation.sample;
  fields.disposition = policy.ReportsOnly() ? "report" : "enforce";
  fields.line_number = place.line;
  fields.status_code = global.Client()->Fetcher().Policies().Status();
  if (global.IsWindow())
    fields.referrer = static_cast<html::HtmlDocument&>(static_cast<Window&>(global).GetDocument()).Referrer();
  fields.column_number = place.column;
  const ContentSecurityPolicy::Directive* endpoints = policy.Find("report-uri");
  global.Tasks().Post(scheduler::TaskSource::kDomManipulation, [&global, fields = std::move(fields),
                                                                endpoints = endpoints ? endpoints->value : "",
                                                                element = Persistent<dom::Element>(
                                                                    static_cast<dom::Element*>(violation.element))] {
    PostReports(global, endpoints, fields);
    TargetOfViolation(global, element.Get()).FireEvent(*Make<ViolationEvent>("securitypolicyviolation"_name, fields));
  });
}

}  // namespace bulkhead::web
