#pragma once

#include <cstdint>
#include <optional>

#include "renderer_process/html/elements/navigable_container.h"

namespace bulkhead::html {

// <embed> and <object>. Either loads its resource in a frame, where the browser shows it as a page or with a plugin.
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-embed-element
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element
class HtmlPluginElement final : public NavigableContainer {
 public:
  using NavigableContainer::NavigableContainer;

  static bool IsInstance(const dom::Node& node) {
    return dom::IsHtml(&node, "embed"_name) || dom::IsHtml(&node, "object"_name);
  }
  // Whether it is the page that the browser has written around a plugin.
  static bool IsPluginDocument(const dom::Document& document);

  // In such a page, the plugin's surface. Elsewhere it is 0, or one that the GPU process will not draw here.
  uint32_t PluginSurfaceId() const;
  // Without a resource, an <object> shows its children.
  void DidFinishLoading(bool has_resource);

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override;
  void Adopted() override;
  void DidConnect() override { LoadResource(); }

  Atom UrlAttribute() const { return IsHtml("object"_name) ? "data"_name : "src"_name; }
  std::optional<Url> WantedUrl() const;
  void LoadResource();
  void LoadResourcesInside();
};

}  // namespace bulkhead::html
