#include "renderer_process/html/elements/html_plugin_element.h"

#include <cstdlib>
#include <utility>

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/form_control.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

bool HtmlPluginElement::IsPluginDocument(const dom::Document& document) {
  const auto* embed = dom::As<HtmlPluginElement>(document.Body() ? document.Body()->FirstChild() : nullptr);
  return embed && embed->PluginSurfaceId();
}

uint32_t HtmlPluginElement::PluginSurfaceId() const {
  return std::strtoul(AttributeValue(Atom(DomString("internalid"))).ToUtf8().c_str(), nullptr, 10);
}

void HtmlPluginElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  NavigableContainer::AttributeChanged(name, old_value, value);
  NoteListedElement(*this);
  if (!IsConnected() || (name != UrlAttribute() && name != "type"_name)) return;
  DestroyContentFrame();
  LoadResource();
  LoadResourcesInside();
}

void HtmlPluginElement::Adopted() { NoteListedElement(*this); }

std::optional<Url> HtmlPluginElement::WantedUrl() const {
  // The children of these are for browsers that cannot show them.
  for (const dom::Element* above = ParentElement(); above; above = above->ParentElement()) {
    const auto* object = dom::As<HtmlPluginElement>(above);
    if ((object && object->ContentFrameId()) || above->IsHtml("video"_name) || above->IsHtml("audio"_name)) {
      return std::nullopt;
    }
  }
  const DomString source = AttributeValue(UrlAttribute());
  std::optional<Url> url = TrimAsciiWhitespace(source).empty() ? std::nullopt : NodeDocument().ParseUrl(source);
  return url && url->Scheme() != "javascript" && !url->IsAboutBlank() ? url : std::nullopt;
}

void HtmlPluginElement::LoadResource() {
  std::optional<Url> url = IsConnected() && NodeDocument().Host() ? WantedUrl() : std::nullopt;
  if (!url) {
    DestroyContentFrame();
  } else if (!ContentFrame()) {
    CreateContentFrame({.name = AttributeValue("name"_name), .is_for_plugin_element = true}, /*will_navigate=*/true);
    if (ContentFrame()) Load({.url = *std::move(url), .history = dom::HistoryHandling::kReplace});
  }
  NodeDocument().NotifyContentChanged(*this);
}

void HtmlPluginElement::LoadResourcesInside() {
  for (dom::Node* node = FirstChild(); node; node = dom::NextInTree(*node, this)) {
    if (auto* inner = dom::As<HtmlPluginElement>(node)) inner->LoadResource();
  }
}

void HtmlPluginElement::DidFinishLoading(bool has_resource) {
  // An image gives its box a natural size.
  NodeDocument().NotifyContentChanged(*this);
  if (has_resource || IsHtml("embed"_name)) return void(FireEvent("load"_name));
  DestroyContentFrame();
  LoadResourcesInside();
  FireEvent("error"_name);
}

}  // namespace bulkhead::html
