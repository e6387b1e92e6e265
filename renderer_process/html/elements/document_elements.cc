#include "renderer_process/html/elements/document_elements.h"

#include <chrono>
#include <optional>
#include <string>

#include "base/ascii.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/event_handler_names.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/loader/fetcher.h"

namespace bulkhead::html {
namespace {

// What follows the delay in "5; url='next.html'". https://html.spec.whatwg.org/#shared-declarative-refresh-steps
std::string_view UrlOfRefresh(std::string_view text) {
  text = TrimAsciiWhitespace(text);
  if (text.starts_with(';') || text.starts_with(',')) text = TrimAsciiWhitespace(text.substr(1));
  if (StartsWithIgnoringAsciiCase(text, "url")) {
    const std::string_view after_name = TrimAsciiWhitespace(text.substr(3));
    if (after_name.starts_with('=')) text = TrimAsciiWhitespace(after_name.substr(1));
  }
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(1, text.find(text.front(), 1) - 1);
  return text;
}

}  // namespace

void HtmlBodyElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  // It colours every link.
  if (name == "link"_name) NodeDocument().NotifyStateChanged(*this);
  dom::EventTarget* window = NodeDocument().Host() ? NodeDocument().Host()->GetWindow() : nullptr;
  if (UpdateEventHandler(window, kWindowEventHandlers, name, value)) return;
  if (UpdateEventHandler(window, kWindowReflectingBodyEventHandlers, name, value)) return;
  HtmlElement::AttributeChanged(name, old_value, value);
}

// Rendering has waited for it.
void HtmlBodyElement::InsertedIntoDocument() {
  if (dom::DocumentHost* host = NodeDocument().Host()) host->ScheduleFrame();
}

void HtmlTitleElement::ReportChange() { HtmlDocument::Of(*this).TitleElementChanged(); }

void HtmlBaseElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "href"_name && IsConnected()) ReportChange();
}

void HtmlBaseElement::ReportChange() { HtmlDocument::Of(*this).UpdateBaseUrl(); }

void HtmlMetaElement::DidConnect() {
  if (NodeDocument().Host())
    ApplyReferrerMeta(NodeDocument().Host()->GetFetcher(), FindAttribute("name"_name), FindAttribute("content"_name));
  const DomString pragma = AttributeValue("http-equiv"_name);
  if (pragma.empty()) return;
  const std::string content = AttributeValue("content"_name).ToUtf8();
  if (EqualsIgnoringAsciiCase(pragma, "refresh")) ApplyRefresh(HtmlDocument::Of(*this), content);
  if (EqualsIgnoringAsciiCase(pragma, "content-security-policy") && NodeDocument().Host() &&
      dom::IsHtml(ParentElement(), "head"_name)) {
    NodeDocument().Host()->AddMetaPolicy(content);
  }
}

void ApplyRefresh(HtmlDocument& document, std::string_view content) {
  std::string_view rest = TrimAsciiWhitespace(content);
  const std::string_view delay = TakeUntil(rest, ";, \t\n\f\r");
  if (delay.empty() || delay.find_first_not_of("0123456789.") != std::string_view::npos) return;
  const std::optional<uint32_t> seconds =
      delay.starts_with('.') ? 0 : ParseNonNegativeInteger(DomStringView::Latin1(delay));

  const std::string_view target = UrlOfRefresh(rest);
  const std::optional<Url> url = target.empty() ? document.GetUrl() : document.ParseUrl(DomString::FromUtf8(target));
  if (seconds && url && url->Scheme() != "javascript") document.ScheduleRefresh(std::chrono::seconds(*seconds), *url);
}

void ApplyReferrerMeta(loader::Fetcher& fetcher, const DomString* name, const DomString* content) {
  if (!name || !content || !EqualsIgnoringAsciiCase(*name, "referrer")) return;
  if (const std::optional<ReferrerPolicy> policy = ParseMetaReferrerPolicy(content->ToUtf8()))
    fetcher.SetReferrerPolicy(*policy);
}

}  // namespace bulkhead::html
