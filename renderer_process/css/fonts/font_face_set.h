#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "renderer_process/css/fonts/font_face.h"
#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-font-loading/#fontfacesetloadevent
class FontFaceSetLoadEvent final : public dom::Event {
 public:
  FontFaceSetLoadEvent(Atom type, std::vector<Member<FontFace>> faces)
      : Event(std::move(type)), faces_(std::move(faces)) {}
  std::string_view InterfaceName() const override { return "FontFaceSetLoadEvent"; }
  void Trace(Visitor* visitor) const override;

  const std::vector<Member<FontFace>>& Faces() const { return faces_; }

 private:
  std::vector<Member<FontFace>> faces_;
};

// document.fonts: the faces of the @font-face rules, and then those that script has added. A face that is loading
// delays the load event. https://drafts.csswg.org/css-font-loading/#FontFaceSet-interface
class FontFaceSet final : public dom::EventTarget {
 public:
  static FontFaceSet& From(dom::Document& document);
  // Null if the document has had no use for one.
  static FontFaceSet* Find(const dom::Document& document);

  explicit FontFaceSet(dom::Document& document);
  std::string_view InterfaceName() const override { return "FontFaceSet"; }
  void Trace(Visitor* visitor) const override;

  // For the style engine. Faces whose rules stay keep their state.
  void SetRules(std::span<const std::shared_ptr<const AtRule>> rules);
  // Lays the document out if that could start a load. Layout alone knows which faces the text needs.
  void LoadFacesInUse();

  // These bring the rules up to date first.
  std::vector<FontFace*> Faces();
  DomResult<std::vector<FontFace*>> FacesFor(const std::string& font, const DomString& text);
  bool Has(FontFace& face);

  DomResult<FontFaceSet*> Add(FontFace& face);
  bool Delete(FontFace& face);
  void Clear();
  bool IsLoading() const { return !loading_.empty(); }
  // It is told once, when the document has loaded and none of the faces that it uses is loading.
  void WhenReady(FontObserver& observer);
  // For the `ready` promise.
  Member<GcObject>& ScriptState() { return script_state_; }

  // For the faces.
  void WillLoad(FontFace& face);
  void DidLoad(FontFace& face);
  void FacesChanged();
  void Post(Task task) { tasks_.Post(scheduler::TaskSource::kFontLoading, std::move(task)); }

  // Its readyState is "complete".
  void DidLoadDocument();

 private:
  struct Entry {
    std::shared_ptr<const AtRule> rule;  // Null if script has added it.
    Member<FontFace> face;
  };

  bool Holds(const FontFace& face) const;
  void CheckReadySoon();

  Member<dom::Document> document_;
  std::vector<Entry> entries_;
  std::vector<Member<FontFace>> loading_;
  std::vector<Member<FontFace>> settled_;  // Since the last `loadingdone` event.
  std::vector<Member<FontObserver>> waiting_;
  Member<GcObject> script_state_;
  scheduler::TaskGroup tasks_;
  bool document_has_loaded_ = false;
};

}  // namespace bulkhead::css
