#include "renderer_process/html/elements/html_iframe_element.h"

#include <utility>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::html {

void HtmlIframeElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  NavigableContainer::AttributeChanged(name, old_value, value);
  dom::DocumentHost* host = NodeDocument().Host();
  if (!host || !ContentFrame()) return;
  if (name == "srcdoc"_name || (name == "src"_name && !Has("srcdoc"_name))) Load(WantedContent());
  if (name == "sandbox"_name) host->UpdateChildFrame(*ContentFrame(), {.sandbox = Sandbox()});
}

// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#process-the-iframe-attributes
void HtmlIframeElement::DidConnect() {
  dom::DocumentHost* host = NodeDocument().Host();
  if (!host || ContentFrame()) return;
  dom::NavigationParams params = WantedContent();
  const bool stays_blank = params.url.IsAboutBlank();
  CreateContentFrame({.name = AttributeValue("name"_name), .sandbox = Sandbox()},
                     !stays_blank && params.url.Scheme() != "javascript");
  if (!ContentFrame()) return;
  params.is_first_of_frame = true;
  if (params.url != Url()) Load(std::move(params));
  if (stays_blank) FireInitialLoad();
}

SandboxFlags HtmlIframeElement::Sandbox() const {
  const DomString* tokens = FindAttribute("sandbox"_name);
  return tokens && IsHtml("iframe"_name) ? ParseSandboxingDirective(tokens->ToUtf8()) : 0;
}

dom::NavigationParams HtmlIframeElement::WantedContent() const {
  dom::NavigationParams params;
  params.referrer_policy = ParseReferrerPolicy(AttributeValue("referrerpolicy"_name).ToUtf8());
  if (const DomString* markup = FindAttribute("srcdoc"_name); markup && IsHtml("iframe"_name)) {
    params.url = *Url::Parse("about:srcdoc");
    params.body = {"text/html;charset=utf-8", markup->ToUtf8()};
  } else if (const DomString source = AttributeValue("src"_name); !TrimAsciiWhitespace(source).empty()) {
    params.url = NodeDocument().ParseUrl(source).value_or(Url());
  }
  return params;
}

void HtmlIframeElement::FireInitialLoad() {
  if (!parser_inserted_) return void(FireEvent("load"_name));
  // Departs from the standard, which would run the listeners in the middle of the tree builder's step. It is still
  // before the parser's next script.
  scheduler::EventLoop::Current().QueueMicrotask([self = Persistent(this)] {
    if (self->ContentFrame()) self->FireEvent("load"_name);
  });
}

}  // namespace bulkhead::html
