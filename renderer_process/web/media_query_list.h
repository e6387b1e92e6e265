#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/events/event_target.h"

namespace bulkhead::web {

struct MediaQueryListEventInit : dom::EventInit {
  DomString media = {};
  bool matches = false;
};

class MediaQueryListEvent final : public dom::Event {
 public:
  MediaQueryListEvent(Atom type, const MediaQueryListEventInit& init)
      : Event(std::move(type), init), media_(init.media), matches_(init.matches) {}

  std::string_view InterfaceName() const override { return "MediaQueryListEvent"; }

  const DomString& Media() const { return media_; }
  bool Matches() const { return matches_; }

 private:
  DomString media_;
  bool matches_;
};

// https://drafts.csswg.org/cssom-view/#the-mediaquerylist-interface
class MediaQueryList final : public dom::EventTarget {
 public:
  MediaQueryList(dom::Document& document, DomString media)
      : document_(&document), media_(std::move(media)), matched_(Matches()) {}

  std::string_view InterfaceName() const override { return "MediaQueryList"; }
  void Trace(Visitor* visitor) const override {
    EventTarget::Trace(visitor);
    visitor->Trace(document_);
  }

  const DomString& Media() const { return media_; }
  bool Matches() const { return css::StyleEngine::From(*document_).MatchesMedia(media_); }
  void AddListener(dom::EventListener* listener) { AddEventListener("change"_name, listener); }
  void RemoveListener(dom::EventListener* listener) { RemoveEventListener("change"_name, listener); }

  // Fires `change` if the answer is not what it last was.
  void ReportChange() {
    const bool matches = Matches();
    if (std::exchange(matched_, matches) != matches)
      FireEvent(*Make<MediaQueryListEvent>("change"_name, MediaQueryListEventInit{{}, media_, matches}));
  }

 private:
  Member<dom::Document> document_;
  DomString media_;
  bool matched_;
};

}  // namespace bulkhead::web
