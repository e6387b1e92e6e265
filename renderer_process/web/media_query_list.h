#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::web {

// A tab's viewport and preferences never change, so there is no `change` event to fire.
// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
class MediaQueryList final : public dom::EventTarget {
 public:
  MediaQueryList(dom::Document& document, DomString media) : document_(&document), media_(std::move(media)) {}

  std::string_view InterfaceName() const override { return "MediaQueryList"; }
  void Trace(Visitor* visitor) const override {
    EventTarget::Trace(visitor);
    visitor->Trace(document_);
  }

  const DomString& Media() const { return media_; }
  bool Matches() const { return css::StyleEngine::From(*document_).MatchesMedia(media_); }
  void AddListener(dom::EventListener* listener) { AddEventListener("change"_name, listener); }
  void RemoveListener(dom::EventListener* listener) { RemoveEventListener("change"_name, listener); }

 private:
  Member<dom::Document> document_;
  DomString media_;
};

}  // namespace bulkhead::web
