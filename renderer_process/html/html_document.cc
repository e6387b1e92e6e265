#include "renderer_process/html/html_document.h"

#include <utility>

#include "base/url/percent_encoding.h"
#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/content_security.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/html/elements/element_factory.h"
#include "renderer_process/html/elements/markup_element.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/html/parser/html_parser.h"
#include "renderer_process/html/scripts/script_runner.h"

namespace bulkhead::html {
namespace {

bool HasSvgRoot(const dom::Document& document) {
  return IsSvg(document.DocumentElement()) && document.DocumentElement()->LocalName() == "svg"_name;
}

bool HasNameAttribute(const dom::Element& element, const Atom& name) {
  const DomString* value = element.IsHtml() ? element.FindAttribute("name"_name) : nullptr;
  return value && *value == name.View();
}

bool IsNamedElement(const dom::Element& element, const Atom& name) {
  return NamedElement::IsInstance(element) && HasNameAttribute(element, name);
}

bool MatchesName(const dom::CollectionQuery& query, const dom::Element& element) {
  return HasNameAttribute(element, query.name);
}

bool MatchesDocumentName(const dom::CollectionQuery& query, const dom::Element& element) {
  return IsNamedElement(element, query.name);
}

bool MatchesWindowName(const dom::CollectionQuery& query, const dom::Element& element) {
  return element.Id() == query.name || IsNamedElement(element, query.name);
}

bool MatchesLink(const dom::CollectionQuery&, const dom::Element& element) {
  return (element.IsHtml("a"_name) || element.IsHtml("area"_name)) && element.Has("href"_name);
}

bool MatchesAnchor(const dom::CollectionQuery&, const dom::Element& element) {
  return element.IsHtml("a"_name) && element.Has("name"_name);
}

template <auto kMatches>
dom::LiveCollection& CollectionByAttributes(dom::Node& root, Atom name = {}) {
  return dom::DescendantsMatching<kMatches>(root, {.name = std::move(name), .reads_attributes = true});
}

dom::HtmlCollection& CollectionByTag(dom::Node& root, KnownName tag) {
  return dom::DescendantsMatching<dom::IsHtmlNamed>(root, {.name = tag});
}

}  // namespace

HtmlDocument::HtmlDocument(dom::DocumentInit init) : Document(std::move(init)), named_elements_(IsNamedElement) {}

HtmlDocument::~HtmlDocument() = default;

void HtmlDocument::Trace(Visitor* visitor) const {
  Document::Trace(visitor);
  TraceAll(visitor, autofocus_candidates_);
  visitor->Trace(parser_);
  visitor->Trace(script_runner_);
  visitor->Trace(image_cache_);
  visitor->Trace(label_index);
}

dom::Element& HtmlDocument::NewElement(const Atom& local_name, dom::Namespace name_space) {
  return MakeElement(*this, local_name, name_space);
}

dom::Document& HtmlDocument::NewDocument(dom::DocumentInit init) const { return *Make<HtmlDocument>(std::move(init)); }

void HtmlDocument::SetUrl(Url url) {
  Document::SetUrl(std::move(url));
  if (base_url_) UpdateBaseUrl();
}

// https://html.spec.whatwg.org/#document-base-url
void HtmlDocument::UpdateBaseUrl() {
  base_url_.reset();
  for (dom::Element& element : dom::DescendantElementsOf(*this)) {
    if (!element.IsHtml("base"_name) || !element.Has("href"_name)) continue;
    std::optional<Url> url = ParseUrl(element.AttributeValue("href"_name));
    if (url && url->Scheme() != "data" && url->Scheme() != "javascript" && dom::AllowsUrlOf(element, "base-uri", *url))
      base_url_ = std::move(url);
    return;
  }
}

std::string HtmlDocument::Cookie() { return Host() ? Host()->GetCookies() : std::string(); }

void HtmlDocument::SetCookie(DomString cookie) {
  if (Host()) Host()->SetCookie(cookie.ToUtf8());
}

dom::Element* HtmlDocument::Head() const {
  return dom::IsHtml(DocumentElement(), "html"_name) ? dom::FirstHtmlChild(*DocumentElement(), "head"_name) : nullptr;
}

DomResult<void> HtmlDocument::SetBody(dom::Element* body) {
  if (!dom::IsHtml(body, "body"_name) && !dom::IsHtml(body, "frameset"_name)) {
    return Fail(DomError::kHierarchyRequest, "The body must be a body or frameset element.");
  }
  dom::Element* root = DocumentElement();
  if (!root) return Fail(DomError::kHierarchyRequest, "The document has no root element.");
  if (body == Body()) return {};
  return (Body() ? root->ReplaceChild(*body, *Body()) : root->AppendChild(*body)).transform([](Node*) {});
}

dom::Element* HtmlDocument::TitleElement() const {
  if (HasSvgRoot(*this)) {
    for (dom::Element& child : dom::ChildElementsOf(*DocumentElement())) {
      if (IsSvg(&child) && child.LocalName() == "title"_name) return &child;
    }
    return nullptr;
  }
  for (dom::Element& element : dom::DescendantElementsOf(*this)) {
    if (element.IsHtml("title"_name)) return &element;
  }
  return nullptr;
}

DomString HtmlDocument::Title() const {
  const dom::Element* title = TitleElement();
  return title ? StripAndCollapseWhitespace(title->ChildText()) : DomString();
}

void HtmlDocument::SetTitle(DomString title) {
  dom::Element* element = TitleElement();
  if (!element && HasSvgRoot(*this)) {
    element = &NewElement("title"_name, dom::Namespace::kSvg);
    dom::TreeMutation::Insert(*element, *DocumentElement(), DocumentElement()->FirstChild());
  } else if (!element) {
    if (!Head()) return;
    element = &NewElement("title"_name);
    dom::TreeMutation::Insert(*element, *Head(), nullptr);
  }
  element->SetTextContent(std::move(title));
}

// The host hears once for each task, however often the title changes in it.
void HtmlDocument::TitleElementChanged() {
  if (!Host() || std::exchange(title_report_pending_, true)) return;
  PostTask(scheduler::TaskSource::kDomManipulation, [this] {
    title_report_pending_ = false;
    Host()->DidChangeTitle(Title());
  });
}

DomString HtmlDocument::Dir() const {
  if (!dom::IsHtml(DocumentElement(), "html"_name)) return {};
  const DomString direction = ToAsciiLower(DocumentElement()->AttributeValue("dir"_name));
  return direction == "ltr" || direction == "rtl" || direction == "auto" ? direction : DomString();
}

void HtmlDocument::SetDir(DomString direction) {
  if (dom::IsHtml(DocumentElement(), "html"_name))
    DocumentElement()->SetAttributeValue("dir"_name, std::move(direction));
}

dom::HtmlCollection& HtmlDocument::Images() { return CollectionByTag(*this, "img"_name); }
dom::HtmlCollection& HtmlDocument::Embeds() { return CollectionByTag(*this, "embed"_name); }
dom::HtmlCollection& HtmlDocument::Forms() { return CollectionByTag(*this, "form"_name); }
dom::HtmlCollection& HtmlDocument::Scripts() { return CollectionByTag(*this, "script"_name); }
dom::HtmlCollection& HtmlDocument::Links() { return CollectionByAttributes<MatchesLink>(*this); }
dom::HtmlCollection& HtmlDocument::Anchors() { return CollectionByAttributes<MatchesAnchor>(*this); }

dom::NodeList& HtmlDocument::GetElementsByName(Atom name) {
  return CollectionByAttributes<MatchesName>(*this, std::move(name)).AsNodeList();
}

dom::Element* HtmlDocument::CurrentScript() const { return script_runner_ ? script_runner_->CurrentScript() : nullptr; }

void HtmlDocument::AddAutofocusCandidate(dom::Element& element) {
  if (Host() && !has_autofocused_) autofocus_candidates_.emplace_back(&element);
}

void HtmlDocument::FlushAutofocusCandidates() {
  MarkupElement* first = nullptr;
  for (const Member<dom::Element>& candidate : std::exchange(autofocus_candidates_, {})) {
    auto* element = static_cast<MarkupElement*>(candidate.Get());
    if (!first && element->Has("autofocus"_name) && element->IsFocusable()) first = element;
  }
  has_autofocused_ |= first != nullptr;
  if (first && !FocusedElement() && !TargetElement()) first->Focus();
}

void HtmlDocument::FixUpFocus() {
  if (auto* focused = dom::As<MarkupElement>(FocusedElement()); focused && !focused->IsFocusable()) focused->Blur();
}

dom::Element* HtmlDocument::ActiveElement() const {
  if (FocusedElement()) return dom::FocusedElementIn(*this);
  return Body() ? Body() : DocumentElement();
}

ScriptObject* HtmlDocument::WindowNamedItem(Atom name) {
  const uint32_t by_name = named_elements_.Count(name);
  if (CountElementsWithId(name) + by_name <= 1)
    return by_name ? named_elements_.First(name, *this) : GetElementById(name);
  // One element may have been counted twice.
  dom::HtmlCollection& collection = CollectionByAttributes<MatchesWindowName>(*this, std::move(name));
  return collection.Item(1) ? &collection : static_cast<ScriptObject*>(collection.Item(0));
}

ScriptObject* HtmlDocument::NamedItem(Atom name) {
  if (named_elements_.Count(name) <= 1) return named_elements_.First(name, *this);
  return &CollectionByAttributes<MatchesDocumentName>(*this, std::move(name));
}

dom::Element* HtmlDocument::UpdateTargetElement() {
  const auto find = [this](const Atom& name) -> dom::Element* {
    if (dom::Element* element = GetElementById(name); element || name.empty()) return element;
    for (dom::Element& element : dom::DescendantElementsOf(*this)) {
      if (element.IsHtml("a"_name) && HasNameAttribute(element, name)) return &element;
    }
    return nullptr;
  };
  const std::string fragment = GetUrl().Fragment().value_or("");
  dom::Element* target = find(Atom::FromUtf8(fragment));
  if (!target && fragment.contains('%')) target = find(Atom::FromUtf8(PercentDecode(fragment)));
  SetTargetElement(target);
  return target;
}

bool HtmlDocument::ScriptingEnabled() const { return Host() && !(Host()->Sandbox() & kSandboxScripts); }

ScriptRunner& HtmlDocument::GetScriptRunner() {
  if (!script_runner_) script_runner_ = Make<ScriptRunner>(*this);
  return *script_runner_;
}

ImageCache& HtmlDocument::GetImageCache() {
  if (!image_cache_) image_cache_ = Make<ImageCache>(*this);
  return *image_cache_;
}

void HtmlDocument::PostTask(scheduler::TaskSource source, Task task, TimeDelta delay) {
  if (!Host()) return;
  if (!tasks_) tasks_.emplace();
  Task rooted = [document = Persistent<HtmlDocument>(this), task = std::move(task)] mutable { task(); };
  if (delay == TimeDelta::zero()) return tasks_->Post(source, std::move(rooted));
  tasks_->PostDelayed(source, delay, std::move(rooted));
}

// The window's load event comes after it.
void HtmlDocument::FireEventSoon(dom::EventTarget& target, Atom type) {
  if (!Host()) return;
  BeginLoadDelay();
  PostTask(scheduler::TaskSource::kDomManipulation, [this, target = Persistent<dom::EventTarget>(&target), type] {
    target->FireEvent(type);
    EndLoadDelay();
  });
}

}  // namespace bulkhead::html
