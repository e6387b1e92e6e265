#include "renderer_process/css/fonts/font_face_set.h"

#include <unordered_map>

#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::css {

void FontFaceSetLoadEvent::Trace(Visitor* visitor) const {
  Event::Trace(visitor);
  TraceAll(visitor, faces_);
}

FontFaceSet& FontFaceSet::From(dom::Document& document) {
  if (!Find(document)) document.SetPart(dom::DocumentSlot::kFonts, Make<FontFaceSet>(document));
  return *Find(document);
}

FontFaceSet* FontFaceSet::Find(const dom::Document& document) {
  return static_cast<FontFaceSet*>(document.Part(dom::DocumentSlot::kFonts));
}

FontFaceSet::FontFaceSet(dom::Document& document) : document_(&document) {}

void FontFaceSet::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(document_);
  for (const Entry& entry : entries_) visitor->Trace(entry.face);
  TraceAll(visitor, loading_);
  TraceAll(visitor, settled_);
  TraceAll(visitor, waiting_);
  visitor->Trace(script_state_);
}

void FontFaceSet::SetRules(std::span<const AtRulePtr> rules) {
  // By their text, since a sheet that script edits is parsed anew.
  const auto key_of = [](const AtRule& rule) {
    return (rule.context.base_url ? rule.context.base_url->Href() : "") + ' ' + rule.body;
  };
  std::unordered_map<std::string, FontFace*> known;
  for (const Entry& entry : entries_) {
    if (entry.rule) known.emplace(key_of(*entry.rule), entry.face);
  }
  RootedVector<FontFace> roots;
  std::vector<Entry> entries;
  for (const AtRulePtr& rule : rules) {
    if (rule->name != "font-face") continue;
    const auto found = known.extract(key_of(*rule));
    FontFace* face = found ? found.mapped() : FontFace::FromRule(*document_, *rule);
    if (!face) continue;
    roots.push_back(face);
    entries.push_back({rule, face});
  }
  std::ranges::copy_if(entries_, std::back_inserter(entries), [](const Entry& entry) { return !entry.rule; });
  const bool is_same = std::ranges::equal(entries, entries_, {}, &Entry::face, &Entry::face);
  entries_ = std::move(entries);
  if (!is_same) FacesChanged();
}

void FontFaceSet::FacesChanged() {
  std::vector<text::WebFacePtr> faces;
  faces.reserve(entries_.size());
  for (const Entry& entry : entries_) faces.push_back(entry.face->Face());
  StyleEngine::From(*document_).SetWebFaces(std::move(faces));
}

void FontFaceSet::LoadFacesInUse() {
  StyleEngine& engine = StyleEngine::From(*document_);
  engine.UpdateFontRules();
  const bool has_unloaded = std::ranges::any_of(
      entries_, [](const Entry& entry) { return entry.face->GetStatus() == FontFace::Status::kUnloaded; });
  if (has_unloaded && engine.Client() && document_->DocumentElement())
    engine.Client()->UsedBoxOf(*document_->DocumentElement());
}

std::vector<FontFace*> FontFaceSet::Faces() {
  StyleEngine::From(*document_).UpdateFontRules();
  std::vector<FontFace*> faces;
  faces.reserve(entries_.size());
  for (const Entry& entry : entries_) faces.push_back(entry.face);
  return faces;
}

// https://drafts.csswg.org/css-font-loading/#find-the-matching-font-faces
DomResult<std::vector<FontFace*>> FontFaceSet::FacesFor(const std::string& font, const DomString& text) {
  const StylePtr style = ParseFontShorthand(font, InitialStyle());
  if (!style) return Fail(DomError::kSyntax, "Could not resolve '" + font + "' as a font.");
  const std::vector<FontFace*> all = Faces();
  const std::u16string units = text.ToUtf16();
  const auto is_needed = [&](const text::WebFace& face) {
    for (size_t at = 0; at < units.size();) {
      if (face.Covers(text::NextCodePoint(units, at))) return true;
    }
    return false;
  };
  std::vector<FontFace*> found;
  const text::WebFonts& fonts = StyleEngine::From(*document_).GetWebFonts();
  for (const FontFamily& family : style->font_family) {
    for (const text::WebFacePtr& match :
         fonts.Match(family.name, style->font_weight, style->font_stretch, style->font_style != FontStyle::kNormal)) {
      if (is_needed(*match)) found.push_back(*std::ranges::find(all, match, &FontFace::Face));
    }
  }
  return found;
}

bool FontFaceSet::Holds(const FontFace& face) const {
  return std::ranges::any_of(entries_, [&](const Entry& entry) { return entry.face == &face; });
}

bool FontFaceSet::Has(FontFace& face) { return std::ranges::contains(Faces(), &face); }

DomResult<FontFaceSet*> FontFaceSet::Add(FontFace& face) {
  if (Has(face)) return this;
  entries_.push_back({nullptr, &face});
  if (face.GetStatus() == FontFace::Status::kLoading) WillLoad(face);
  FacesChanged();
  return this;
}

bool FontFaceSet::Delete(FontFace& face) {
  if (std::erase_if(entries_, [&](const Entry& entry) { return entry.face == &face && !entry.rule; }) == 0)
    return false;
  FacesChanged();
  return true;
}

void FontFaceSet::Clear() {
  if (std::erase_if(entries_, [](const Entry& entry) { return !entry.rule; }) > 0) FacesChanged();
}

// https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loading
void FontFaceSet::WillLoad(FontFace& face) {
  if (!Holds(face) || std::ranges::contains(loading_, &face, &Member<FontFace>::Get)) return;
  if (loading_.empty() && settled_.empty()) {
    document_->BeginLoadDelay();
    Post([self = Persistent(this)] {
      self->FireEvent(*Make<FontFaceSetLoadEvent>("loading"_name, std::vector<Member<FontFace>>()));
    });
  }
  loading_.emplace_back(&face);
}

void FontFaceSet::DidLoad(FontFace& face) {
  if (std::erase(loading_, &face) == 0) return;
  settled_.emplace_back(&face);
  if (loading_.empty()) CheckReadySoon();
}

void FontFaceSet::WhenReady(FontObserver& observer) {
  waiting_.emplace_back(&observer);
  CheckReadySoon();
}

void FontFaceSet::DidLoadDocument() {
  if (!std::exchange(document_has_loaded_, true) && !waiting_.empty()) CheckReadySoon();
}

// https://drafts.csswg.org/css-font-loading/#switch-the-fontfaceset-to-loaded
void FontFaceSet::CheckReadySoon() {
  Post([this, self = Persistent(this)] {
    // With the faces that have arrived, the text may turn out to need more.
    if (!IsLoading()) LoadFacesInUse();
    if (IsLoading()) return;
    RootedVector<FontFace> loaded;
    RootedVector<FontFace> failed;
    for (FontFace* face : std::exchange(settled_, {}))
      (face->GetStatus() == FontFace::Status::kLoaded ? loaded : failed).push_back(face);
    if (!loaded.empty() || !failed.empty()) {
      document_->EndLoadDelay();
      FireEvent(*Make<FontFaceSetLoadEvent>("loadingdone"_name, loaded.Items()));
      if (!failed.empty()) FireEvent(*Make<FontFaceSetLoadEvent>("loadingerror"_name, failed.Items()));
    }
    if (!document_has_loaded_) return;
    RootedVector<FontObserver> waiting;
    waiting.Items().swap(waiting_);
    for (FontObserver* observer : waiting) observer->OnSettled();
  });
}

}  // namespace bulkhead::css
